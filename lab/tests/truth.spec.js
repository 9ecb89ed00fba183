// What the lab prints and draws is so.

import { expect, test } from "./fixture.js";
import { expectNative, native, nativePicture } from "./native.js";
import { colorAt, shareDiffering } from "./pixels.js";

/** About 130,000 operations a sample, of a field that is smooth from one pixel to the next. */
const HEAVY =
  "fbm(fbm(perlin(6 * x, 6 * y, x + y), octaves=32, lacunarity=1.01), octaves=32, lacunarity=1.005)";

test.beforeEach(({ lab }) => lab.visit());

function expectValueOfPlace(recipe, { x, y, z = 0, t = 0, height }) {
  const value = Number(native("sample", "-e", recipe, `--at=${[x, y, z, t]}`));
  expect(height).toBe(Number(value.toPrecision(5)));
}

test("the readout's place, value and pixel are one point", async ({ lab }) => {
  const recipe = "height = perlin(x, y, t)";
  await lab.write(recipe);
  for (const span of [8, 5000]) {
    await lab.relink({ camera: { x: 4, y: 4, span }, time: 0.123456 });
    const picture = await lab.picture();
    const step = span / Math.min(picture.width, picture.height);
    for (const [right, down] of [
      [90, 50],
      [301, 177],
    ]) {
      const reading = await lab.readingAt(right, down);
      expectValueOfPlace(recipe, reading);
      expect(reading.x).toBeCloseTo(4 + (right + 0.5 - picture.width / 2) * step, 3);
      expect(reading.y).toBeCloseTo(4 - (down + 0.5 - picture.height / 2) * step, 3);
      const grey = colorAt(picture, right, down)[0];
      expect(Math.abs(grey - 127.5 * (reading.height + 1))).toBeLessThan(0.6);
    }
  }
});

test("the readout finds the place on each shape", async ({ lab }) => {
  const recipe = `height = 0.3 * perlin(0.6 * x, 0.6 * y, 0.6 * z)\npaint = select(height > 0, "#f00", "#0f0")`;
  await lab.write(recipe);
  for (const shape of ["terrain", "sphere", "voxels", "grass"]) {
    await lab.choose("Shape", shape);
    const picture = await lab.picture();
    const signs = [];
    for (const aside of [-45, -15, 15, 45]) {
      const pixel = [(picture.width >> 1) + aside, (picture.height >> 1) + (aside % 30)];
      const reading = await lab.readingAt(...pixel);
      expectValueOfPlace(`${recipe}\nheight`, reading);
      const [red, green] = colorAt(picture, ...pixel);
      if (shape === "voxels") expect(reading.height).toBeGreaterThan(0);
      else if (shape !== "grass" && Math.abs(reading.height) > 0.01) {
        signs.push([red > green, reading.height > 0]);
      }
    }
    for (const [isRed, isPositive] of signs) expect(isRed).toBe(isPositive);
  }
});

test("a heavy recipe is not blamed for the lab's thinned grid", async ({ lab, page }) => {
  await lab.write(HEAVY);
  await lab.measured();
  await expect(page.getByRole("note").filter({ hasText: "sampling rate" })).toHaveCount(0);
  await lab.write(HEAVY.replaceAll("6 *", "600 *"));
  await expect(page.getByRole("note")).toContainText("above the sampling rate");
});

test("a profile says why a curve is missing", async ({ lab }) => {
  await lab.write(HEAVY.replace("perlin(6 * x, 6 * y, x + y)", "sin(perlin(x * y, y, x + y, x))"));
  await expect(lab.region("Profile")).toContainText("limit of operations");
  await lab.write("diff(perlin(x, y), x)");
  await expect(lab.region("Profile")).toContainText("made of derivatives");
});

test("a picture and a histogram say when they are out of date", async ({ lab, page }) => {
  const expectOutdated = async (count) => {
    for (const part of [lab.region("Picture"), page.getByRole("complementary")]) {
      await expect(part.getByText("Out of date")).toHaveCount(count);
    }
  };
  await lab.measured();
  const release = await lab.holdWorkers();
  await lab.write("value(x, y)");
  await expectOutdated(1);
  await release();
  await expectOutdated(0);
  await lab.write("perln(x, y)");
  await expectOutdated(1);
});

for (const [recipe, range] of [
  ["white(x, 1.7 * y + x)", [-1, 1]],
  ["fract(43758.5453 * sin(dot(vec(x, y), vec(12.9898, 78.233))))", [0, 1]],
]) {
  test(`the picture and the PNG of ${recipe} are the field`, async ({ lab }) => {
    await lab.write(recipe);
    expectNative(await lab.picture(), recipe, { range });
    expectNative(await lab.png(), recipe, { range });
  });
}

test("the whole tile of a shape is a flat picture", async ({ lab }) => {
  await lab.write("perlin(x, y)");
  await lab.choose("Shape", "terrain");
  await lab.button("Repeat").click();
  await lab.drawn();
  const camera = { x: 4 - 4 / 256, y: 4 - 4 / 256, span: 8 };
  const saved = await lab.png();
  const tile = nativePicture(saved, "tile(perlin(x, y), x=8, y=8)", { camera });
  expect(shareDiffering(saved, tile, 1)).toBe(0);
});

test("a flat picture's warning quotes the stage and the range in use", async ({ lab, page }) => {
  const note = page.getByRole("note");
  await lab.write("level = 0.5 + 0.001 * sin(x)");
  await expect(note).toContainText("runs 0.499 … 0.501, but black is 0 and white is 1");
  await lab.write("n = sin(x)\nhigh = n + 100");
  await expect(note).toContainText(
    "high looks flat: it runs 99 … 101, but black is 0 and white is 200",
  );
  await lab.button("Fit the range").click();
  await expect(note).toHaveCount(0);
});

test("a panel's title follows its stage", async ({ lab, page }) => {
  const choose = (name) => lab.region("Stages").getByRole("button", { name }).click();
  const title = page.locator(".chip.title > span").first();
  await lab.openScene("Static against noise");
  await choose(/^noise/);
  await expect(title).toHaveText("noise");
  await choose(/^random/);
  await expect(title).toHaveText("Static");
  await lab.write("ripples = sin(x)");
  await expect(title).toHaveText("ripples");
});
