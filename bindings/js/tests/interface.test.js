import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { Worker } from "node:worker_threads";
import { gzipSync } from "node:zlib";

import { Field, NoisefieldError, init } from "noisefield";

const bytes = readFileSync(new URL(import.meta.resolve("noisefield/noisefield.wasm")));

assert.throws(() => Field.parse("x"), /await init\(\)/);
await init(bytes);

const grid = { size: [8, 8], step: 0.3 };

const gzipped = gzipSync(bytes, { level: 9 }).length;

// The goal, which the manual says is missed. Each run reports it, and the next test stops growth.
test("the module is under 700 KiB gzipped", { todo: true }, () => {
  assert.ok(gzipped < 700 * 1024, `it has ${gzipped} bytes`);
});

test("the module is no larger than the manual says", () => {
  assert.ok(gzipped < 875 * 1024, `it has ${gzipped} bytes`);
});

test("a page loads the module whatever its server calls it, and is told if it is missing", async (t) => {
  const { readOwn } = await import("../dist/read.js");
  t.mock.method(process, "getBuiltinModule", () => undefined);
  const fetch = t.mock.method(globalThis, "fetch");
  for (const type of ["application/wasm", "application/octet-stream"]) {
    fetch.mock.mockImplementation(
      async () => new Response(bytes, { headers: { "content-type": type } }),
    );
    assert.ok(bytes.equals(new Uint8Array(await readOwn())), type);
  }
  fetch.mock.mockImplementation(async () => new Response("<html>", { status: 404 }));
  await assert.rejects(readOwn, /status 404/);
});

test("an error's span counts as JavaScript does, past letters of any width", () => {
  const recipe = "# größe 🌊\n2 * perln(x, y)";
  const from = recipe.indexOf("perln");
  assert.throws(() => Field.parse(recipe), {
    name: "NoisefieldError",
    kind: "recipe",
    message: "unknown function `perln`",
    help: "did you mean `perlin`?",
    span: { from, to: from + 5 },
  });
});

test("a field describes itself", () => {
  const { info } = Field.parse("param k = 2 in 1..4\nn = perlin(k * x, t)\nrgb(n, n, 1)").withParam(
    "k",
    3,
  );
  assert.deepEqual(info.params, [
    { name: "k", value: 3, default: 2, range: [1, 4], shapesCode: false, span: { from: 6, to: 7 } },
  ]);
  assert.deepEqual(
    info.stages.map(({ name, channels }) => [name, channels]),
    [
      ["n", 1],
      ["output", 3],
    ],
  );
  assert.deepEqual(info.uses, { x: true, y: false, z: false, t: true });
  assert.deepEqual([info.isColor, info.defaultRange], [true, [0, 1]]);
});

test("infinity and NaN come through as numbers", () => {
  assert.deepEqual(Field.parse("1 / x").bounds({ x: [-1, 1] }), [-Infinity, Infinity]);
  const [stage] = Field.parse("sqrt(-1 - x)").inspect(grid).stages;
  assert.deepEqual([stage.mean, stage.notFinite], [NaN, 64]);
});

test("a tiled field repeats, and a derived one sees the output", () => {
  const field = Field.parse("fbm(perlin(x, y), lacunarity=2.17)");
  const tiled = field.tiled({ x: 4 });
  assert.equal(tiled.sample(0.25, 1.5), tiled.sample(4.25, 1.5));
  assert.notEqual(tiled.sample(0.25, 1.5), tiled.sample(0.25, 5.5));
  assert.equal(field.derive("-output").sample(0.3, 1.7), -field.sample(0.3, 1.7));
});

test("octaves are the terms of their fractal", () => {
  const options = 'octaves=3, normalize="none", decorrelate=false';
  const field = Field.parse(
    `a = ridged(value(x), octaves=2); b = 1 + fbm(perlin(x, y), ${options}); a + b`,
  );
  assert.deepEqual(
    field.fractals().map(({ stage, octaves }) => [stage, octaves]),
    [
      ["a", 2],
      ["b", 3],
    ],
  );
  const noise = Field.parse("perlin(x, y)");
  const terms = field.octaves(1).sampleMany([0.3, 1.7], 2);
  for (const [octave, scale] of [1, 2, 4].entries()) {
    assert.ok(Math.abs(terms[octave] - noise.sample(0.3 * scale, 1.7 * scale) / scale) < 1e-6);
  }
});

test("results outlive later calls, also those that grow the memory", () => {
  const field = Field.parse("perlin(x, y)");
  const [first, out] = [field.fill(grid), new Float32Array(64)];
  const large = field.withSeed(1).fill({ size: [2048, 2048], step: 0.3 });
  assert.equal(large.at(-1), field.withSeed(1).sample(2047 * 0.3, 2047 * 0.3));
  assert.equal(field.fill(grid, out), out);
  assert.deepEqual(first, out);
  assert.equal(field.fill({ size: [0, 5], step: 1 }).length, 0);
});

test("wrong calls are refused by name, and leave the module working", () => {
  const field = Field.parse("param k = 1 in 0..2; perlin(k * x, y)");
  const freed = field.withSeed(1);
  freed.free();
  freed.free();
  const before = field.fill(grid);
  for (const [call, message] of [
    [() => Field.parse(undefined), /recipe must be a string/],
    [() => Field.parse(`${"(".repeat(5000)}x${")".repeat(5000)}`), /200/],
    [() => Field.parse("x".repeat(2 ** 20 + 1)), /1 MiB/],
    [() => field.withSeed(0.5), /seed must be a whole number/],
    [() => field.withSeed(2 ** 53), /seed must be a whole number/],
    [() => field.withSeed(2n ** 64n), /seed must be a whole number/],
    [() => field.withParam("k", 3), /must be in 0\.\.2/],
    [() => field.withParam("k", "1"), /must be a number/],
    [() => field.withParam("j", 1), /no param `j`/],
    [() => field.outputs(), /at least one stage/],
    [() => field.outputs("height"), /no stage `height`/],
    [() => field.outputs(["output"]), /a string of its own/],
    [() => field.outputs("output\noutput"), /a string of its own/],
    [() => field.outputs("output", ""), /a string of its own/],
    [() => field.tiled({ x: -1 }), /above 0/],
    [() => field.tiled([8, 8]), /keys x, y, z and t/],
    [() => field.octaves(0), /0 fractals/],
    [() => field.octaves(-1), /no fractal/],
    [() => field.fill(), /a grid is an object/],
    [() => field.fill({ size: [8, 8] }), /step must be a finite number/],
    [() => field.fill({ ...grid, offset: [1, 1] }), /but no offset/],
    [() => field.fill({ size: [-1], step: 1 }), /size must be whole/],
    [() => field.fill({ ...grid, start: [0.5] }), /start must be whole/],
    [() => field.fill({ ...grid, start: [2 ** 53 - 1] }), /within ±2⁵³/],
    [() => field.fill({ size: [1e6, 1e6], step: 1 }), /limit of 2²⁸/],
    [() => field.inspect({ size: [1e6, 1e6], step: 1 }), /limit of 2²⁸/],
    [() => field.fill(grid, new Float32Array(3)), /Float32Array of 64/],
    [() => field.sampleMany([1, 2, 3], 2), /2 numbers for each/],
    [() => field.sampleMany([1], 5), /1 to 4 coordinates/],
    [() => field.bounds({ x: 1 }), /must be a number/],
    [() => field.shader("metal"), /wgsl, glsl/],
    [() => field.shader("wgsl", { name: "a b" }), /cannot name/],
    [() => freed.sample(0), /freed/],
  ]) {
    assert.throws(
      call,
      (error) => error instanceof NoisefieldError && message.test(error.message),
      `${call}`,
    );
  }
  assert.deepEqual(field.fill(grid), before);
});

test("the deepest recipe that is allowed fits the module's stack", () => {
  assert.equal(Field.parse(`${"abs(".repeat(199)}x${")".repeat(199)}`).sample(-2), 2);
});

test("a worker gets the same value", async () => {
  const code = `
    const { parentPort, workerData } = require("node:worker_threads");
    import(workerData).then(async ({ init, Field }) => {
      await init();
      parentPort.postMessage(Field.parse("simplex(x, y)").sample(0.3, 1.7));
    });`;
  const worker = new Worker(code, { eval: true, workerData: import.meta.resolve("noisefield") });
  assert.deepEqual(await once(worker, "message"), [Field.parse("simplex(x, y)").sample(0.3, 1.7)]);
});

test("the packed package has its module and types, and the manual's examples run", () => {
  const [{ files }] = JSON.parse(execFileSync("npm", ["pack", "--dry-run", "--json"]));
  for (const file of ["noisefield.wasm", "index.d.ts", "development.js", "embedded.js"]) {
    assert.ok(
      files.some(({ path }) => path === `dist/${file}`),
      file,
    );
  }
  const page = readFileSync(new URL("../../../docs/javascript.md", import.meta.url), "utf8");
  const input = [...page.matchAll(/```js\n(.*?)```/gs)].map((block) => block[1]).join("");
  const printed = execFileSync(process.execPath, ["--input-type=module"], {
    input,
    encoding: "utf8",
  });
  assert.equal(printed, "true\nperln: did you mean `perlin`?\n");
});
