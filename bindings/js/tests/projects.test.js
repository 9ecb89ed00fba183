// Images, areas, vector params, long seeds and Godot's resources.

import assert from "node:assert/strict";
import { test } from "node:test";

import { Field, importGodot, init } from "noisefield";

import { nativeSamples } from "./native.js";

await init();

const POINTS = [
  [0.3, 0.7],
  [5.5, 3.25],
  [-1, 40],
];
const sampled = (field) => field.sampleMany(POINTS.flat(), 2);
const MASKED = 'image mask = "mask.png"; mask(x, y)';

test("an image's first row is lowest, unless it is flipped", () => {
  const mask = { width: 1, height: 2, data: Uint8Array.of(51, 255) };
  const lowest = (image) => Field.parse(MASKED, { images: { mask: image } }).sample(0.5, 0.25);
  assert.equal(lowest(mask), Math.fround(0.2));
  assert.equal(lowest({ ...mask, flipY: true }), 1);
  assert.equal(lowest({ ...mask, data: Float32Array.of(-7, 0) }), -7);
  assert.throws(() => lowest({ ...mask, width: 3 }), /`mask` needs a width/);
  assert.throws(() => Field.parse(MASKED), /`mask`/);
});

test("a shader comes with its textures", () => {
  const mask = { width: 2, height: 1, data: Float32Array.of(3, 4) };
  const { source, textures } = Field.parse(MASKED, { images: { mask } }).shaderWithTextures("wgsl");
  assert.equal(textures.length, 1);
  assert.ok(source.includes(textures[0].name));
  assert.deepEqual(textures[0].data, mask.data);
});

test("rasters have the command's bits", () => {
  const recipe = "area x=0..8, y=2..6, size=65; h = erode(fbm(perlin(x, y))); vec(h, flow(h))";
  const field = Field.parse(recipe).withSeed(3);
  assert.deepEqual(sampled(field), nativeSamples(recipe, POINTS, ["--seed", 3]));
  assert.deepEqual(field.info.area.size.slice(0, 2), [65, 33]);
});

test("vectors and colours are params", () => {
  const field = Field.parse('param town = vec(1, 2); param tint = "#000"; vec(town, tint.gb)');
  const changed = field.withParam("town", [3, 4]).withParam("tint", "#00ff33");
  assert.deepEqual(changed.sampleMany([0], 1), Float32Array.of(3, 4, 1, 0.2));
  assert.throws(() => field.withParam("town", [1, 2, 3]), /town/);
});

test("a long seed is the command's", () => {
  for (const seed of [-1, 2 ** 32, -4172144997902289642n, 2n ** 64n - 2n ** 40n]) {
    const expected = nativeSamples("perlin(x, y)", POINTS, [`--seed=${seed}`]);
    assert.deepEqual(sampled(Field.parse("perlin(x, y)").withSeed(seed)), expected);
  }
});

test("a Godot resource becomes a recipe", () => {
  const { recipe } = importGodot('[gd_resource type="FastNoiseLite" format=3]\n\n[resource]\n');
  const same = 'fastnoiselite(x, y, type="opensimplex2s", fractal="fbm", octaves=5)';
  assert.deepEqual(sampled(Field.parse(recipe)), nativeSamples(same, POINTS));
  assert.throws(() => importGodot("[gd_scene format=3]"), /FastNoiseLite/);
});
