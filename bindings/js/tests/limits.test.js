// The language's limits, on the module's own stack.

import assert from "node:assert/strict";
import { test } from "node:test";

import { Field, init } from "noisefield";

await init();

const nested = (depth) => `${"abs(".repeat(depth)}x${")".repeat(depth)}`;

function calls(depth, body) {
  const define = (_, n) => `def f${n}(a) = ${n ? body.replaceAll("f", `f${n - 1}`) : "a + 1"}`;
  return [...Array.from({ length: depth }, define), `f${depth - 1}(x)`].join("\n");
}

test("a recipe past a limit is refused by name", () => {
  assert.throws(() => Field.parse(nested(100_000)), /200 deep/);
  assert.throws(() => Field.parse(calls(201, "f(a) + 1")), /200 deep/);
  assert.throws(() => Field.parse(calls(60, "f(f(a))")), /100,000 operations/);
  assert.throws(() => Field.parse(`x${" ".repeat(2 ** 20)}`), /1 MiB/);
});

test("a recipe just inside a limit works", () => {
  for (const [recipe, added] of [
    [nested(200), 0],
    [calls(200, "f(a) + 1"), 200],
    [`x${" + 1".repeat(100_000)}`, 100_000],
  ]) {
    const values = Field.parse(recipe).fill({ size: [2, 1], step: 1 });
    assert.deepEqual([...values], [added, added + 1]);
  }
});
