import assert from "node:assert/strict";
import { test } from "node:test";

import { Field, SHADER_TARGETS, functions, init, presets } from "noisefield";

import { native, nativeSamples } from "./native.js";

await init();

const SEED = 3141592653;

function pointsOf({ size: [width, height = 1, depth = 1], step, origin, start, time }) {
  return Array.from({ length: width * height * depth }, (_, index) => {
    const indices = [
      index % width,
      Math.floor(index / width) % height,
      Math.floor(index / width / height),
    ];
    return [...indices.map((i, axis) => origin[axis] + ((start[axis] ?? 0) + i) * step), time];
  });
}

/** Tells 0 from −0, and takes all NaNs for equal. */
function assertSameBits(actual, expected, what) {
  assert.equal(actual.length, expected.length, what);
  const index = actual.findIndex((value, index) => !Object.is(value, expected[index]));
  assert.equal(index, -1, `${what}: number ${index} is ${actual[index]}, not ${expected[index]}`);
}

// Odd sides leave part of a vector over. A fine step takes the paths that share work in a cell.
const GRIDS = [
  { size: [37, 23], step: 0.21, origin: [0.1, 0.3, 4.2], start: [-3, 5], time: 1.75 },
  { size: [67, 9, 3], step: 1 / 96, origin: [3.7, -0.05, -2], start: [0, 0, 7], time: -0.4 },
];

function assertNativeBits(recipe) {
  const field = Field.parse(recipe).withSeed(SEED);
  for (const grid of GRIDS) {
    const points = pointsOf(grid);
    const expected = nativeSamples(recipe, points, ["--seed", SEED]);
    assertSameBits(field.fill(grid), expected, `fill of ${recipe}`);
    assertSameBits(field.sampleMany(points.flat(), 4), expected, `sampleMany of ${recipe}`);
    // A single sample has code of its own.
    const firsts = expected.filter((_, index) => index % field.channels === 0);
    const singles = points.slice(0, 40).map((point) => field.sample(...point));
    assertSameBits(singles, firsts.slice(0, 40), `sample of ${recipe}`);
  }
}

test("the package has the command's presets", () => {
  const listed = native(["presets"])
    .trim()
    .split("\n")
    .map((line) => line.split(" ")[0]);
  assert.deepEqual(
    presets().map(({ name }) => name),
    listed,
  );
});

for (const { name, recipe } of presets()) {
  test(`the preset ${name} has the native bits`, () => assertNativeBits(recipe));
}

test("every function's example has the native bits", () => {
  assert.ok(functions().some(({ name }) => name === "simplex"));
  for (const { example } of functions()) assertNativeBits(example);
});

test("every source has the native bits in every dimension, with its slopes", () => {
  for (const inputs of ["x", "x, y", "x, y, z", "x, y, z, t"]) {
    for (const source of ["white", "value", "perlin", "cubic", "simplex", "cellular"]) {
      assertNativeBits(`${source}(${inputs})`);
      assertNativeBits(`n = ${source}(${inputs}); vec(n, gradient(n, x, y))`);
    }
  }
});

// WebAssembly interprets some of these, which the command has compiled.
test("every kernel has the native bits, with and without periods and slopes", () => {
  const results = ["f1", "f2", "f2-f1", "edge", "smooth", "id", "center"];
  const calls = [
    ...["x", "x, y", "x, y, z", "x, y, z, t"].flatMap((inputs) => [
      ...["value", "perlin", "cubic"].map((source) => `${source}(${inputs}`),
      ...[true, false].map((smooth) => `simplex(${inputs}, smooth=${smooth}`),
      ...results.map((result) => `cellular(${inputs}, result="${result}"`),
    ]),
    'cellular(x, y, z, t, metric="manhattan", jitter=fract(x)',
    ...["x", "x, y", "x, y, z"].map((inputs) => `value(${inputs}, hash="xxhash"`),
    ...["value", "perlin"].map((source) => `${source}(x, y, hash="sine"`),
    "gabor(x, y",
    "gabor(x, y, z",
  ];
  for (const call of calls) {
    const first = call.includes("center") && !call.includes("(x, r") ? ".x" : "";
    const [plain, periodic] = [`${call})${first}`, `${call}, period=3)${first}`];
    assertNativeBits(`a = ${plain}; b = ${periodic}; vec(a + b, a, b, diff(reseed(a, 1), x))`);
  }
  assertNativeBits(
    "precision double; p = vec(x + 1e10, y, z, t); vec(white(p), cubic(p), cellular(p))",
  );
  assertNativeBits("p = vec(log(x), 1e12 * y, z, t); vec(white(p), cubic(p), cellular(p))");
});

test("far places, NaN and 64-bit positions have the native bits", () => {
  assertNativeBits("vec(perlin(1e12 * x, y), simplex(log(x), y), min(sqrt(x), y), max(0, -0 * x))");
  assertNativeBits("precision double; fbm(perlin(x + 1e10, y))");
});

test("params, stages and a negative seed mean what they do to the command", () => {
  const recipe =
    "param n = 3 in 1..8; param k = 1; a = fbm(value(k * x, y), octaves=n); b = a * t; 0";
  const field = Field.parse(recipe)
    .withSeed(-7)
    .withParam("n", 4.5)
    .withParam("k", 0.3)
    .outputs("b", "a");
  const options = ["--seed", -7, "--set", "n=4.5", "--set", "k=0.3", "--stage", "b,a", "--time", 2];
  const points = [
    [0.3, 1.7],
    [-8.1, 0.2],
  ];
  assertSameBits(
    field.sampleMany(points.flat(), 2, { time: 2 }),
    nativeSamples(recipe, points, options),
    recipe,
  );
});

test("shaders are the command's, letter for letter", () => {
  const { recipe } = presets().find(({ name }) => name === "fbm");
  for (const [index, target] of SHADER_TARGETS.entries()) {
    const exact = index % 2 === 1;
    const options = [index < 4 ? "--lang" : "--template", target, ...(exact ? ["--exact"] : [])];
    const expected = native(["shader", "-e", recipe, "--name", "hills", ...options]);
    assert.equal(Field.parse(recipe).shader(target, { name: "hills", exact }), expected);
  }
});

test("a shader holds as much of the recipe as is asked, and by default what it needs", () => {
  const recipe = "param spare = 1; unused = spare * y; perlin(x) # private";
  const field = Field.parse(recipe);
  for (const record of ["needed", "full", "none"]) {
    const expected = native(["shader", "-e", recipe, "--lang", "glsl", "--record", record]);
    assert.equal(field.shader("glsl", { record }), expected);
  }
  assert.doesNotMatch(field.shader("glsl"), /spare|unused|private/);
  assert.throws(() => field.shader("glsl", { record: "some" }), /needed, full, none/);
});

test("each stage has its declared or default range", () => {
  const field = Field.parse("mask = x > 0; height = 500 * y; height in -200..800");
  assert.deepEqual(
    field.info.stages.map(({ range }) => range),
    [null, [-200, 800]],
  );
  assert.deepEqual(field.info.defaultRange, [-200, 800]);
  assert.deepEqual(field.outputs("mask", "height").info.channelRanges, [
    [0, 1],
    [-200, 800],
  ]);
});

test("inspect and bounds report what the command does", () => {
  const recipe = "height = perlin(x, y); shade = smoothstep(2, 3, height)";
  const expected = JSON.parse(
    native(["inspect", "-e", recipe, "--size", 64, "--step", 0.125, "--json"]),
  );
  const field = Field.parse(recipe);
  const { stages, warnings } = field.inspect({ size: [64, 64], step: 0.125 });
  const measures = ({ name, bounds, min, max, histogram }) => [
    name,
    [...bounds, min, max].map(Math.fround),
    histogram,
  ];
  assert.deepEqual(stages.map(measures), expected.stages.map(measures));
  assert.deepEqual(
    warnings.map(({ message }) => message),
    expected.warnings,
  );
  assert.equal(recipe.slice(warnings[0].span.from, warnings[0].span.to), "shade");
  assert.deepEqual(
    field.outputs("height").bounds({ x: [0, 7.875], y: [0, 7.875] }),
    stages[0].bounds,
  );
});

test("scattered points are those of the command", () => {
  const recipe = "height = perlin(x, y); forest = height + 0.5";
  const field = Field.parse(recipe).withSeed(SEED);
  const region = { spacing: 0.05, x: [-1, 5], y: [2, 3] };
  const { values, count, columns } = field.scatter({
    ...region,
    density: "forest",
    stages: ["height"],
  });
  const options = "--spacing 0.05 --origin -1,2 --extent 6,1 --density forest --stage height";
  const table = native(["scatter", "-e", recipe, "--seed", SEED, ...options.split(" ")]);
  const [, ...lines] = table.trim().split("\n");
  assert.deepEqual([count, columns], [lines.length, 4]);
  assertSameBits(values, lines.join().split(",").map(Number), "the points");
  assert.equal(field.scatter({ ...region, x: [0, 0] }).values.length, 0);
  assert.throws(() => field.scatter({ spacing: 1 }), /region's x and y/);
  assert.throws(() => field.scatter({ ...region, density: "forrest" }), /forrest/);
});
