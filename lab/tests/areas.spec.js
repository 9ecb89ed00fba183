// Recipes with an `area`, and the rasters that are computed over it.

import { writeFileSync } from "node:fs";

import { expect, test } from "./fixture.js";
import { HOME, designIn } from "./lab.js";
import { expectNative, native } from "./native.js";

const AREA = "area x=1000..3000, y=-500..1500, size=65";
const VIEW = { x: 2000, y: 500, span: 2000 };
const RECIPE = `${AREA}
param strength = 1 in 0..3
param level = 0 in -50..50
land = erode(300 * perlin(x / 700, y / 700), strength=strength)
height = land - quantile(land, 0.3) + level
height in -200..400`;

const cameraOf = async (lab) => designIn(await lab.textFrom("Share")).camera;

test.beforeEach(({ lab }) => lab.visit());

test("an area is the view at first, and home", async ({ lab, page }) => {
  // Over x and y from 0 to 8, its range would be another.
  const recipe = `${AREA}\nx / 10`;
  await lab.write(recipe);
  expectNative(await lab.picture(), recipe, { camera: VIEW, range: [-500, 500] });

  // Neither an edit nor a reload takes the view back.
  await lab.setNumber("Units across the view", 300);
  await lab.write(`${AREA}\ny / 10`);
  await page.reload();
  await lab.drawn();
  expect(await cameraOf(lab)).toEqual({ ...VIEW, span: 300 });
  await lab.button("Home").click();
  expect(await cameraOf(lab)).toEqual(VIEW);

  await lab.write("perlin(x, y)");
  await lab.drawn();
  expect(await cameraOf(lab)).toEqual(HOME);
});

test("rasters follow the seed and their params, with a sign of work", async ({ lab, page }) => {
  const options = [];
  const expectField = async () =>
    expectNative(await lab.picture(), RECIPE, { camera: VIEW, range: [-200, 400], options });
  const sign = page.getByRole("progressbar", { name: "Computing rasters" });
  await lab.write(RECIPE);
  await expectField();
  await expect(page.getByText("drawn on the CPU")).toHaveCount(0);

  for (const [name, value, option] of [
    ["seed", 7, "--seed=7"],
    ["strength", 2.5, "--set=strength=2.5"],
  ]) {
    const release = await lab.holdWorkers();
    await lab.setNumber(name, value);
    await expect(sign).toBeVisible();
    await release();
    options.push(option);
    await expectField();
    await expect(sign).toHaveCount(0);
  }

  // A param that feeds no raster needs no worker.
  const release = await lab.holdWorkers();
  await lab.setNumber("level", 30);
  options.push("--set=level=30");
  await expectField();
  await release();

  await lab.measured();
  await expect(lab.region("Stages").getByRole("button").locator("strong")).toHaveText([
    "land",
    "height",
  ]);
  const { x, y, height } = await lab.readingAt(200, 100);
  const value = Number(native("sample", "-e", RECIPE, options, `--at=${x},${y}`));
  expect(height).toBe(Number(value.toPrecision(5)));
});

test("an export waits for the rasters of the present seed", async ({ lab, page }) => {
  await lab.write(RECIPE);
  await lab.drawn();
  const release = await lab.holdWorkers();
  await lab.setNumber("seed", 7);
  const line = await lab.textFrom("Export", async () => {
    await expect(page.getByRole("dialog")).toContainText("Waiting for the recipe");
    await release();
    await page.getByRole("radio", { name: "Command" }).check();
  });
  expect(line).toContain("--seed 7 ");
});

test("a raster that would take very long gives way to the next edit", async ({ lab, page }) => {
  await lab.measured();
  const started = page.waitForEvent("worker");
  await lab.write("area x=0..8, y=0..8, size=4097\nerode(fbm(perlin(x, y), octaves=24))");
  await expect(page.getByRole("progressbar")).toBeVisible();
  const stopped = (await started).waitForEvent("close");
  await lab.write("value(x, y)");
  await stopped;
  expectNative(await lab.picture(), "value(x, y)");
});

test("a repeat takes the area's size", async ({ lab }) => {
  const recipe = "area x=0..20, y=0..20, size=33\nheight = blur(perlin(x / 4, y / 4), 1)";
  await lab.write(recipe);
  await lab.drawn();
  await lab.button("Repeat").click();
  await lab.drawn();
  const middle = 10 - 10 / 256;
  expectNative(await lab.png(), `${recipe}\ntile(height, x=20, y=20)`, {
    camera: { x: middle, y: middle, span: 20 },
  });
});

test("a shader leaves with its textures, as the command writes them", async ({ lab, page }) => {
  const path = (name) => test.info().outputPath(name);
  const pixelsOf = (file) =>
    native("sample", "-e", `image it = "${file}"; it(x, y)`, "--at=0.1,0.2", "--at=0.7,0.95");
  await lab.write(RECIPE);
  await lab.drawn();
  await lab.button("Export").click();
  await page.getByRole("radio", { name: "Shader" }).check();
  for (const [target, option] of [
    ["wgsl", "--lang"],
    ["three", "--template"],
  ]) {
    await lab.choose("Language or host", target);
    await expect(page.getByRole("textbox", { name: "Shader source" })).toHaveValue(
      native("shader", "-e", RECIPE, option, target),
    );
    const { bytes } = await lab.downloaded("field_texture0.exr");
    writeFileSync(path("saved.exr"), bytes);
    native("shader", "-e", RECIPE, option, target, "-o", path(`${target}.txt`));
    expect(pixelsOf(path("saved.exr"))).toBe(pixelsOf(path(`${target}_texture0.exr`)));
  }
});
