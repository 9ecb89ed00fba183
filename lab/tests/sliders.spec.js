import { expect, test } from "./fixture.js";
import { expectNative } from "./native.js";

test.beforeEach(({ lab }) => lab.visit());

test("a slider that breaks the recipe is still there after a reload", async ({ lab, page }) => {
  const recipe = "param detail = 3\nfbm(perlin(x, y), octaves=detail)";
  const slider = page.getByRole("slider", { name: "detail" });
  await lab.write(recipe);
  await slider.press("Home");
  await page.getByRole("alert").waitFor();
  await page.reload();
  await expect(slider).toHaveValue("0");
  await expect(page.getByRole("alert")).toContainText("detail at 0");
  await slider.press("ArrowRight");
  await expect(page.getByRole("alert")).toHaveCount(0);
  expectNative(await lab.picture(), recipe, { options: ["--set", "detail=1"] });
});

test("whole-number params take whole steps, and only those", async ({ lab, page }) => {
  await lab.write(`param which = 0 in 0..3; param cells = 4 in 1..8; param gap = 2 in 1..4
fbm(perlin(x, y, seed=which, period=cells), lacunarity=gap, octaves=2)`);
  for (const [name, next] of Object.entries({ which: "1", cells: "5", gap: "2.01" })) {
    await page.getByRole("slider", { name }).press("ArrowRight");
    await expect(lab.number(name)).toHaveValue(next);
  }
  await lab.setNumber("cells", 6.4);
  await expect(lab.number("cells")).toHaveValue("6");
});

test("a slider's box steps as the slider does", async ({ lab }) => {
  await lab.write("param fine = 0.02 in 0..0.05; param wide = 500 in 0..9000; fine * wide * x");
  await lab.number("fine").press("ArrowUp");
  await expect(lab.number("fine")).toHaveValue("0.021");
  await lab.number("wide").press("ArrowDown");
  await expect(lab.number("wide")).toHaveValue("400");
});

test("a slider outlives edits around it, but not its recipe", async ({ lab, page }) => {
  await lab.setNumber("scale", 3);
  await lab.editor.press("ControlOrMeta+End");
  await page.keyboard.type("0.5 * height # later");
  await lab.drawn();
  await expect(lab.number("scale")).toHaveValue("3");

  const next = "param scale = 0.5 in 0.1..4\nvalue(scale * x, y)";
  await lab.write(next);
  expectNative(await lab.picture(), next);
  await page.keyboard.press("ControlOrMeta+z");
  await expect(lab.number("scale")).toHaveValue("3");

  // Nor a time without its param.
  await lab.editor.press("ControlOrMeta+Home");
  await page.keyboard.type("#");
  await page.getByRole("alert").waitFor();
  await page.keyboard.press("Backspace");
  await expect(lab.number("scale")).toHaveValue("0.5");
});
