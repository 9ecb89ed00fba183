// Controls that are pushed a little stay of use.

import { expect, test } from "./fixture.js";
import { HOME, designIn } from "./lab.js";
import { expectNative, native, pixelsOff } from "./native.js";
import { boxOf, reds, shareDiffering } from "./pixels.js";

const isRed = ([red, green, blue]) => red > Math.max(green, blue) + 30;
const cameraOf = async (lab) => designIn(await lab.textFrom("Share")).camera;

test("a repeat of caves is kept from a software driver", async ({ lab, page }) => {
  await lab.visit("caves");
  await lab.button("Repeat").click();
  await expect(page.getByText("drawn on the CPU")).toBeVisible();
  const picture = await lab.picture();
  const tiled = `${native("presets", "caves")}\ntile(color, x=8, y=8)`;
  const off = pixelsOff(picture, tiled, { camera: { ...HOME, span: 24 } });
  // Those are the marks at the tiles' corners.
  expect(off.length / (picture.width * picture.height)).toBeLessThan(0.03);
});

test("wood cannot repeat, and is still a good recipe", async ({ lab, page }) => {
  await lab.visit("wood");
  await lab.button("Repeat").click();
  await expect(lab.region("Picture")).toContainText("This stage cannot repeat");
  await expect(page.getByRole("note").first()).toContainText("cannot tile along y");
  await expect(page.getByRole("alert")).toHaveCount(0);
  await lab.write("x / 16");
  expectNative(await lab.picture(), "x / 16", { camera: { ...HOME, span: 24 } });
});

test("a repeat gives the view back", async ({ lab }) => {
  await lab.visit();
  for (const key of ["ArrowLeft", "+"]) await lab.panels.press(key);
  const before = await cameraOf(lab);
  await lab.button("Repeat").click();
  await lab.setNumber("Tile size", 4);
  await lab.button("Repeat").click();
  expect(await cameraOf(lab)).toEqual(before);
});

test("the view goes to a typed place, and home", async ({ lab }) => {
  await lab.visit();
  await lab.write("value(x, y)");
  await lab.setNumber("x of the view's middle", 1234.5);
  await lab.setNumber("y of the view's middle", -20);
  await lab.setNumber("Units across the view", 3);
  await expect(lab.number("x of the view's middle")).toHaveValue("1234.5");
  expectNative(await lab.picture(), "value(x, y)", { camera: { x: 1234.5, y: -20, span: 3 } });
  await lab.button("Home").click();
  expect(await cameraOf(lab)).toEqual(HOME);
  for (const key of ["+", "Home"]) await lab.panels.press(key);
  expect(await cameraOf(lab)).toEqual(HOME);
});

test("the lattice is the same far out in 64 bits", async ({ lab }) => {
  await lab.visit();
  await lab.write("precision double\n0.5 * sin(2 * pi * fract(x))");
  await lab.button("Lattice").click();
  const near = await lab.picture();
  await lab.relink({ camera: { x: 1e10 + 4, y: -1e10 + 4, span: 8 } });
  expect(shareDiffering(near, await lab.picture(), 2)).toBe(0);
});

test("a fitted range is its panel's, and ends with its recipe", async ({ lab, page }) => {
  await lab.visit();
  await lab.write("value(x, y)");
  await lab.button("Compare").click();
  await lab.write("5 + value(x, y)");
  await lab.measured();
  await lab.button("Fit the range").click();
  expectNative((await lab.pictures())[0], "value(x, y)");
  await lab.editor.press("ControlOrMeta+End");
  await page.keyboard.insertText(" - 5");
  expectNative((await lab.pictures())[1], "value(x, y)");
});

test("slopes fit their range, also after a slider has moved", async ({ lab, page }) => {
  await lab.visit();
  await page.getByRole("radio", { name: "slope" }).check();
  for (const scale of [0.5, 4]) {
    await lab.setNumber("scale", scale);
    const levels = reds(await lab.picture());
    const shareOf = (test) => levels.filter(test).length / levels.length;
    expect(shareOf((level) => level === 255)).toBeLessThan(0.02);
    expect(shareOf((level) => level > 64)).toBeGreaterThan(0.05);
  }
});

test("a terrain and a sphere stay in the frame, whatever their heights", async ({ lab, page }) => {
  await lab.visit();
  await lab.write(
    "param level = 0; param size = 1\nheight = level + size * perlin(x, y, z)\nrgb(1, 0, 0)",
  );
  for (const shape of ["terrain", "sphere"]) {
    await lab.choose("Shape", shape);
    for (const [level, size] of [
      [10, 1],
      [0, 10],
    ]) {
      await lab.setNumber("level", level);
      await lab.setNumber("size", size);
      const picture = await lab.picture();
      const { top, bottom, height } = boxOf(picture, isRed);
      expect(top).toBeGreaterThan(0);
      expect(bottom).toBeLessThan(picture.height);
      expect(height).toBeGreaterThan(picture.height / 3);
      await expect(page.getByText("so that they fit")).toHaveCount(size > 1 ? 1 : 0);
    }
  }
});

for (const blends of [true, false]) {
  test(`a terrain has no steps close up, ${blends ? "with" : "without"} blending of floats`, async ({
    lab,
    page,
  }) => {
    await page.addInitScript((blends) => {
      const { prototype } = WebGL2RenderingContext;
      const { getExtension } = prototype;
      prototype.getExtension = function (name) {
        return blends || name !== "OES_texture_float_linear" ? getExtension.call(this, name) : null;
      };
    }, blends);
    await lab.visit();
    await lab.choose("Shape", "terrain");
    // A slope looks the same at any scale.
    await lab.write("0.4 * (x - 4) + 9");
    await lab.relink({ camera: { ...HOME, span: 4 } });
    const far = await lab.picture();
    await lab.relink({ camera: { ...HOME, span: 0.05 } });
    expect(shareDiffering(far, await lab.picture(), 4)).toBeLessThan(0.001);
  });
}

test("lift draws voxels out along y", async ({ lab }) => {
  await lab.visit();
  await lab.choose("Shape", "voxels");
  await lab.write("1.01 - length(vec(x - 4, (y - 4) / 2, z))");
  const tall = await lab.picture();
  await lab.write("1.01 - length(vec(x - 4, y - 4, z))");
  expect(shareDiffering(tall, await lab.picture())).toBeGreaterThan(0.005);
  await lab.setNumber("lift", 2);
  expect(shareDiffering(tall, await lab.picture())).toBe(0);
});
