import { existsSync, readFileSync } from "node:fs";

import { SCENES } from "../src/gallery/scenes.ts";
import { expect, test } from "./fixture.js";
import { HOME } from "./lab.js";
import { expectNative, native, nativePicture } from "./native.js";
import { reds, roughness, shareDiffering, spread } from "./pixels.js";

function recipeNamed(name) {
  const own = new URL(`../src/gallery/recipes/${name}.noise`, import.meta.url);
  return existsSync(own) ? readFileSync(own, "utf8") : native("presets", name);
}

/** The stages that are never negative, or pass −1..1. */
const RANGES = { random: [0, 1], noise: [0, 1], by_simplex: [-2, 2] };
/** Their colours jump: at a coast, or at the border of a crystal. */
const WITH_JUMPS = ["landscape", "world", "planet", "ice"];

function expectPanel(
  picture,
  { recipe, stage, settings = {} },
  { camera = HOME, time = 0, colormap } = {},
) {
  const options = [
    ["--time", time],
    stage ? ["--stage", stage] : [],
    Object.entries(settings).map(([name, value]) => ["--set", `${name}=${value}`]),
  ].flat(2);
  const text = recipeNamed(recipe);
  if (colormap) {
    const expected = nativePicture(picture, text, {
      camera,
      options: [...options, "--colormap", colormap],
    });
    // A sample of the fade "nearest" may fall on its jump.
    expect(shareDiffering(picture, expected, 1)).toBeLessThanOrEqual(
      stage === "nearest" ? 0.02 : 0,
    );
  } else {
    expectNative(picture, text, {
      camera,
      options,
      range: RANGES[stage],
      jumps: WITH_JUMPS.includes(recipe) ? 0.002 : 0,
    });
  }
}

async function flatten(lab, index) {
  await lab.panels.nth(index).focus();
  await lab.choose("Shape", "flat");
}

/** What each mistake must do, given the two panels as they open. */
const MISTAKES = {
  async landscape(lab, [cure, mistake]) {
    await lab.setNumber("time", 0.05);
    const later = await lab.pictures();
    expect(shareDiffering(cure, later[0])).toBe(0);
    expect(shareDiffering(mistake, later[1], 8)).toBeGreaterThan(0.05);
    await lab.setNumber("time", 0);
  },
  async grass(lab, [cure, mistake]) {
    // Only the cure has noise in it, and both have time.
    await lab.setNumber("seed", 1);
    const reseeded = await lab.pictures();
    expect(shareDiffering(cure, reseeded[0], 8)).toBeGreaterThan(0.1);
    expect(shareDiffering(mistake, reseeded[1])).toBe(0);
    await lab.relink({ seed: 0, time: 2.5 });
    const later = await lab.pictures();
    expect(shareDiffering(cure, later[0], 8)).toBeGreaterThan(0.1);
    expect(shareDiffering(mistake, later[1], 8)).toBeGreaterThan(0.1);
    return { time: 2.5 };
  },
  async clouds(lab, pictures) {
    const [cure, mistake] = pictures.map((picture) => spread(reds(picture)).std);
    expect(mistake).toBeLessThan(cure / 2);
    await lab.panels.last().focus();
    await expect(lab.region("Picture")).toContainText("See the warning");
    await lab.panels.first().focus();
    await expect(lab.region("Picture")).not.toContainText("See the warning");
  },
  async voxels(_, [cure, mistake]) {
    for (const picture of [cure, mistake]) expect(spread(reds(picture)).std).toBeGreaterThan(15);
  },
  async ice(lab) {
    await lab.panels.first().focus();
    for (let press = 0; press < 6; press++) await lab.page.keyboard.press("+");
    const [cure, mistake] = (await lab.pictures()).map(roughness);
    expect(cure).toBeGreaterThan(5 * mistake);
    return { camera: { ...HOME, span: 8 / 1.25 ** 6 } };
  },
};

for (const scene of SCENES) {
  test(`the scene ${scene.name} shows its fields`, async ({ lab, page }) => {
    await lab.visit();
    await lab.openScene(scene.title);
    await expect(lab.region("Scene")).toContainText(scene.text);
    expect(scene.text.match(/[.?!]( |$)/g)).toHaveLength(2);

    let [panels, state] = [scene.panels, scene.start];
    if (scene.mistake) {
      await page.getByRole("switch", { name: "Show the usual mistake" }).check();
      await expect(page.locator(".chip.title").last()).toHaveText(`Mistake${scene.mistake.label}`);
      panels = [...panels, scene.mistake];
      state = { ...state, ...(await MISTAKES[scene.name](lab, await lab.pictures())) };
    }
    await lab.measured();
    // Static is the one scene whose cure is a fault.
    const notes = scene.name === "static" ? [/sampl/] : [];
    await expect(page.locator(".editor .note")).toHaveText(notes);

    // A shape is not blank, and the field that it is made of is the native one.
    for (const [index, picture] of (await lab.pictures()).entries()) {
      if (!panels[index].shape) continue;
      expect(roughness(picture)).toBeGreaterThan(0.5);
      await flatten(lab, index);
    }
    const pictures = await lab.pictures();
    expect(pictures).toHaveLength(panels.length);
    pictures.forEach((picture, index) => expectPanel(picture, panels[index], state));

    if (!scene.mistake) return;
    await page.getByRole("switch").uncheck();
    await expect(lab.panels).toHaveCount(scene.panels.length);
  });
}

test("the gallery has a picture for every card, and opens the other presets", async ({
  lab,
  page,
}) => {
  await lab.visit();
  await lab.button("Gallery").click();
  const widths = await page
    .locator("dialog img")
    .evaluateAll((images) =>
      Promise.all(images.map((image) => image.decode().then(() => image.naturalWidth))),
    );
  expect(widths.length).toBeGreaterThan(SCENES.length);
  expect(Math.min(...widths)).toBeGreaterThan(0);
  await lab.button("caustics").click();
  expectNative(await lab.picture(), native("presets", "caustics"));
});

test("clouds lie above fire, and all panels follow the clock", async ({ lab }) => {
  await lab.visit("four-panels");
  const [clouds, fire] = await Promise.all(
    [2, 3].map((index) => lab.panels.nth(index).boundingBox()),
  );
  expect([fire.x, fire.y > clouds.y]).toEqual([clouds.x, true]);
  const before = await lab.pictures();
  await lab.setNumber("time", 5);
  for (const [index, after] of (await lab.pictures()).entries()) {
    expect(shareDiffering(before[index], after, 4)).toBeGreaterThan(0.05);
  }
});
