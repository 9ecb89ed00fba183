import { expect, test } from "./fixture.js";
import { HOME } from "./lab.js";
import { expectNative, nativePicture, pixelsOff } from "./native.js";
import { colorAt, shareDiffering } from "./pixels.js";

const RECIPE = `param scale = 0.5 in 0.1..4
param octaves = 3 in 1..6
p = scale * vec(x, y)
height = fbm(perlin(p, 0.3 * t), octaves=octaves)`;

test.beforeEach(async ({ lab }) => {
  await lab.visit();
  await lab.write(RECIPE);
});

test("sliders, seed and time set what they name", async ({ lab, page }) => {
  const plain = await lab.picture();
  expectNative(plain, RECIPE);
  // The comparison itself can fail: it tells an error of 10⁻³ from none.
  expect(pixelsOff(plain, `${RECIPE} + 0.001`).length).toBeGreaterThan(1000);

  await page.getByRole("slider", { name: "scale" }).press("ArrowRight");
  await page.getByRole("slider", { name: "octaves" }).press("End");
  await lab.setNumber("seed", -7);
  await page.getByRole("slider", { name: "time" }).fill("2");
  const options = ["--set", "scale=0.51", "--set", "octaves=6", "--time", 2];
  expectNative(await lab.picture(), RECIPE, { options: [...options, "--seed", -7] });

  const valueOf = async (name) => Number(await page.getByRole("spinbutton", { name }).inputValue());
  await lab.button("Random seed").click();
  expect(await valueOf("seed")).not.toBe(-7);
  expectNative(await lab.picture(), RECIPE, {
    options: [...options, "--seed", await valueOf("seed")],
  });

  await lab.button("Play").click();
  await expect.poll(() => valueOf("time")).toBeGreaterThan(2);
  await lab.button("Pause").click();
  await lab.setNumber("scale", 99);
  expect(await valueOf("scale")).toBe(4);

  // A default that is typed takes over from its slider.
  await lab.write(RECIPE.replace("0.5", "0.75"));
  await expect.poll(() => valueOf("scale")).toBe(0.75);
});

test("the picture follows a drag, the wheel and the keys", async ({ lab, page }) => {
  const { x, y, width, height } = await lab.panels.boundingBox();
  const step = HOME.span / Math.min(width, height);
  await page.mouse.move(x + 100, y + 100);
  await page.mouse.down();
  await page.mouse.move(x + 140, y + 70, { steps: 3 });
  await page.mouse.up();
  let camera = { ...HOME, x: 4 - 40 * step, y: 4 - 30 * step };
  expectNative(await lab.picture(), RECIPE, { camera });

  // The place under the pointer stays.
  await page.mouse.wheel(0, -300);
  const kept = 1.0015 ** -300;
  const [right, up] = [140 - width / 2, height / 2 - 70].map(
    (pixels) => pixels * step * (1 - kept),
  );
  camera = { x: camera.x + right, y: camera.y + up, span: 8 * kept };
  await expect(page.locator(".ruler")).toHaveText("1");
  expectNative(await lab.picture(), RECIPE, { camera });

  for (const key of ["ArrowUp", "ArrowRight", "-"]) await page.keyboard.press(key);
  const moved = 32 * step * kept;
  camera = { x: camera.x + moved, y: camera.y + moved, span: 1.25 * camera.span };
  expectNative(await lab.picture(), RECIPE, { camera });
});

test("views, ranges and colour maps are the command's", async ({ lab, page }) => {
  for (const [view, range] of [
    ["slope", [0, 2]],
    ["normal", [-1, 1]],
    ["relief", [0, 1]],
  ]) {
    await page.getByRole("radio", { name: view }).check();
    expectNative(await lab.picture(), RECIPE, { range, options: ["--view", view] });
  }
  const expectAsRendered = async (...options) => {
    const picture = await lab.picture();
    // These maps are curves, whose stops the command cuts off to bytes and the lab rounds.
    const levels = ["cividis", "turbo", "coolwarm"].includes(options.at(-1)) ? 2 : 1;
    expect(
      shareDiffering(picture, nativePicture(picture, RECIPE, { options }), levels),
      options.join(" "),
    ).toBe(0);
  };
  await lab.choose("Colour map", "terrain");
  await expectAsRendered("--view", "relief", "--colormap", "terrain");

  await page.getByRole("radio", { name: "height" }).check();
  await lab.setNumber("Value of black", -0.4);
  await lab.setNumber("Value of white", 0.3);
  const maps = await page
    .getByRole("combobox", { name: "Colour map" })
    .evaluate((menu) => [...menu.options].map(({ value }) => value));
  for (const colormap of maps.slice(1)) {
    await lab.choose("Colour map", colormap);
    await expectAsRendered("--range", "-0.4,0.3", "--colormap", colormap);
  }
});

test("the lattice lies where the stage p is whole", async ({ lab }) => {
  const plain = await lab.picture();
  await lab.button("Lattice").click();
  const marked = await lab.picture();
  const { width, height } = plain;
  const step = HOME.span / Math.min(width, height);
  const isMarked = (x, y) => {
    const pixel = [Math.floor(width / 2 + (x - 4) / step), Math.floor(height / 2 - (y - 4) / step)];
    return String(colorAt(plain, ...pixel)) !== String(colorAt(marked, ...pixel));
  };
  // At a scale of 0.5, cells are 2 units wide.
  const places = [
    [2, 2],
    [4, 5],
    [3, 6],
    [3, 3],
    [5, 4.5],
  ];
  expect(places.map((place) => isMarked(...place))).toEqual([true, true, true, false, false]);
});

test("a repeat shows three tiles, or says what cannot repeat", async ({ lab, page }) => {
  await lab.button("Repeat").click();
  await lab.setNumber("Tile size", 4);
  const tiled = `${RECIPE}\ntile(height, x=4, y=4)`;
  const [picture, camera] = [await lab.picture(), { x: 2, y: 2, span: 12 }];
  const pixelsATile = Math.min(picture.width, picture.height) / 3;
  const toEdge = (fromMiddle) => Math.abs((Math.abs(fromMiddle) % pixelsATile) - pixelsATile / 2);
  const isByCorner = ([x, y]) =>
    toEdge(x + 0.5 - picture.width / 2) < 11 && toEdge(y + 0.5 - picture.height / 2) < 11;
  // The tiles' corners are marked, and all else is the field.
  const marked = pixelsOff(picture, tiled, { camera });
  expect(marked.length).toBeGreaterThan(0);
  expect(marked.filter((pixel) => !isByCorner(pixel))).toEqual([]);

  await lab.write("x + perlin(x, y)");
  await expect(page.getByRole("note")).toContainText("cannot tile along x");
});

test("two fields lie side by side, each with its own recipe", async ({ lab }) => {
  await lab.button("Compare").click();
  await lab.write("simplex(x, y)");
  const [first, second] = await lab.pictures();
  expectNative(first, RECIPE);
  expectNative(second, "simplex(x, y)");

  await lab.panels.first().click();
  await expect(lab.editor).toContainText("octaves=octaves");
  await lab.button("Close scratch").click();
  await expect(lab.editor).toHaveText("simplex(x, y)");
  expectNative(await lab.picture(), "simplex(x, y)");
});

test("64-bit positions are drawn on the CPU", async ({ lab, page }) => {
  const far = "precision double\nperlin(x + 1e10, y)";
  await lab.write(far);
  expectNative(await lab.picture(), far);
  await expect(page.getByText("drawn on the CPU")).toBeVisible();
});
