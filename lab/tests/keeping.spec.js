// Links, reloads, and what must not break the page.

import { expect, test } from "./fixture.js";
import { Lab, designIn, fragmentOf } from "./lab.js";
import { expectNative } from "./native.js";
import { shareDiffering } from "./pixels.js";

const RECIPE = "param scale = 1 in 0.5..2\nn = simplex(scale * x, y, t)\nabs(n)";

test("a link holds the whole state, and opening it loses no edits", async ({
  lab,
  page,
  browser,
  address,
}) => {
  await lab.visit();
  await lab.write(RECIPE);
  await lab.setNumber("scale", 1.5);
  await lab.setNumber("seed", 9);
  await lab.setNumber("time", 3);
  await lab.choose("Colour map", "turbo");
  await page.getByRole("radio", { name: "slope" }).check();
  await lab.button("Lattice").click();
  await lab.button("Compare").click();
  await lab.choose("Shape", "voxels");
  await lab.panels.last().press("ArrowLeft");
  await lab.panels.last().press("+");
  const link = await lab.textFrom("Share");
  const sent = await lab.pictures();

  const friend = new Lab(await browser.newPage({ viewport: page.viewportSize() }), address);
  await friend.visit();
  await friend.write("value(x, y)");
  await friend.page.goto("about:blank");
  await friend.page.goto(link);
  const received = await friend.pictures();
  expect(received.map((picture, index) => shareDiffering(picture, sent[index]))).toEqual([0, 0]);
  // The friend has a design of that name already.
  expect(designIn(await friend.textFrom("Share"))).toEqual({
    ...designIn(link),
    name: "Your own 2",
  });

  await friend.write("cubic(x, y)");
  await friend.page.reload();
  await expect(friend.editor).toHaveText("cubic(x, y)");
  await friend.openDesign("Your own");
  await expect(friend.editor).toHaveText("value(x, y)");
  await friend.page.close();
});

test("a bad link gives a message and a working page", async ({ lab, page, address }) => {
  await lab.visit();
  const link = await lab.textFrom("Share");
  const design = designIn(link);
  await page.goto("about:blank");
  await page.goto(link.slice(0, -40));
  await expect(page.getByRole("alert")).toContainText("cut off");
  await lab.write("value(x, y)");
  expectNative(await lab.picture(), "value(x, y)");

  for (const [fragment, message] of [
    [fragmentOf(design).slice(0, -2), "cut off"],
    ["#v1", "cut off"],
    ["#scene/none", "no scene"],
    ["#design/none", "kept in another browser"],
    ["#file", "follows no file"],
    ["#v1.%%%", "damaged"],
    [fragmentOf(design, "v3"), "format v3"],
    [fragmentOf({ ...design, recipes: [] }), "damaged"],
    [fragmentOf({ ...design, camera: { x: 0, y: 0, span: 0 } }), "damaged"],
    [fragmentOf({ ...design, scene: " ".repeat(9 << 20) }), "limit of 8 MiB"],
  ]) {
    await lab.button("Dismiss").click();
    await page.goto(address + fragment);
    await expect(page.getByRole("alert")).toContainText(message);
  }
  await expect(lab.editor).toHaveText("value(x, y)");
});

test("HTML in a recipe or a link stays text", async ({ lab, page }) => {
  const html = "<img id=injected src=none onerror=alert(1)>";
  await lab.visit();
  const [panel] = designIn(await lab.textFrom("Share")).panels;
  await lab.relink({
    name: html,
    scene: html,
    recipes: [
      {
        name: html,
        text: `# ${html}\nparam constructor = 1\nperlin(constructor * x, y)`,
        settings: {},
      },
    ],
    panels: [
      { ...panel, stage: html },
      { ...panel, id: 1, label: html },
    ],
  });
  await expect(page.locator(".chip.title > span")).toHaveText([html, html]);
  expectNative(await lab.picture(), "perlin(x, y)");
  expect(await lab.designs()).toEqual([html]);
  const line = await lab.textFrom("Export", () =>
    page.getByRole("radio", { name: "Command" }).check(),
  );
  expect(line).toContain(" -o img_id_injected_src_none_onerror_alert_1_.png ");

  await lab.write('perlin(x, y, fade="<i id=injected>")');
  await expect(page.getByRole("alert")).toContainText("<i id=injected>");
  await expect(page.locator("#injected")).toHaveCount(0);
});

test("edits outlive a reload and a visit to another scene, and a reset keeps them too", async ({
  lab,
  page,
}) => {
  await lab.visit();
  const untouched = await lab.picture();
  await lab.write(RECIPE);
  await lab.setNumber("scale", 2);
  await page.reload();
  await lab.openScene("Static against noise");
  await lab.openDesign("Your own");
  expectNative(await lab.picture(), RECIPE, { range: [0, 1], options: ["--set", "scale=2"] });

  await lab.button("Reset the scene").click();
  await page.reload();
  expect(shareDiffering(untouched, await lab.picture())).toBe(0);
  await page.goBack();
  await expect(lab.editor).toContainText("abs(n)");
});

test("a very heavy recipe stays off the GPU, and the editor goes on", async ({ lab, page }) => {
  await lab.visit();
  const inner = 'fbm(cellular(x, y, x + y, result="edge"), octaves=32, lacunarity=1.05)';
  await lab.write(`fbm(fbm(${inner}, octaves=32, lacunarity=1.03), octaves=8, lacunarity=1.1)`);
  await expect(page.getByText("A heavy recipe")).toBeVisible();
  await page.keyboard.type(" # still typing");
  await expect(lab.editor).toContainText("# still typing");

  await lab.write(`fbm(fbm(fbm(${inner}, octaves=32), octaves=32), octaves=32)`);
  await expect(page.getByRole("alert")).toContainText("100,000");

  await lab.write("light = value(x, y)");
  expectNative(await lab.picture(), "value(x, y)");
  await expect(lab.region("Stages").locator("strong")).toHaveText(["light"]);
});

test("a lost WebGL context recovers, with the edits made meanwhile", async ({ lab, page }) => {
  await lab.visit();
  await lab.button("Compare").click();
  await lab.choose("Shape", "sphere");
  await lab.panels.first().focus();
  const [, sphere] = await lab.pictures();
  const loser = await page.evaluateHandle(() =>
    document
      .querySelector(".picture canvas")
      .getContext("webgl2")
      .getExtension("WEBGL_lose_context"),
  );
  await loser.evaluate((extension) => extension.loseContext());
  await expect(page.getByText("took the graphics context away")).toBeVisible();
  await lab.write("value(x, y)");

  await loser.evaluate((extension) => extension.restoreContext());
  await expect(page.getByText("took the graphics context away")).toHaveCount(0);
  const after = await lab.pictures();
  expectNative(after[0], "value(x, y)");
  expect(shareDiffering(sphere, after[1])).toBe(0);
});
