// The package gives the digests of the frozen corpus.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { crc32 } from "node:zlib";

import { Field, init, presets } from "noisefield";

await init();

function table(name, separator) {
  const text = readFileSync(new URL(`../../../frozen/${name}`, import.meta.url), "utf8");
  return text
    .trimEnd()
    .split("\n")
    .slice(1)
    .map((line) => line.split(separator));
}

const POINTS = table("points.csv", ",").flat().map(Number);
const NUMBERS = table("grid.csv", ",").flat().map(Number);
const [size, step, origin, start] = [0, 3, 6, 9].map((first) => NUMBERS.slice(first, first + 3));
const GRID = { size, step, origin, start, time: NUMBERS[12] };

const digest = (values) => crc32(values).toString(16).padStart(8, "0");
const items = (cell) => (cell === "-" ? [] : cell.split(","));

function fieldOf(seed, params, stages, recipe) {
  const preset = presets().find(({ name }) => recipe === `preset ${name}`);
  let field = Field.parse(preset?.recipe ?? recipe.replaceAll("\\n", "\n")).withSeed(Number(seed));
  for (const [name, value] of items(params).map((param) => param.split("="))) {
    field = field.withParam(name, Number(value));
  }
  return stages === "-" ? field : field.outputs(...items(stages));
}

test("every row of the frozen corpus has its digests", () => {
  const rows = table("recipes.tsv", "\t");
  assert.ok(rows.length > 0);
  for (const [onGrid, atPoints, ...rest] of rows) {
    const field = fieldOf(...rest);
    const values = field.sampleMany(POINTS, 4);
    assert.deepEqual([digest(field.fill(GRID)), digest(values)], [onGrid, atPoints], rest.at(-1));
    for (let point = 0; 4 * point < POINTS.length; point++) {
      const single = field.sample(...POINTS.slice(4 * point, 4 * point + 4));
      assert.equal(single, values[point * field.channels], rest.at(-1));
    }
  }
});
