import { expect, test } from "./fixture.js";
import { expectNative, nativePicture } from "./native.js";
import { shareDiffering } from "./pixels.js";

test.beforeEach(({ lab }) => lab.visit());

for (const [recipe, range] of [
  ["height = 300 + 900 * perlin(x, y)\nheight in -200..800", [-200, 800]],
  ["0.5 + 0.5 * fbm(perlin(x, y), octaves=2)", [0, 1]],
  ["170 * perlin(x, y)", [-200, 200]],
  ["4 * abs(perlin(x, y))", [0, 5]],
]) {
  test(`${recipe} runs from ${range.join(" to ")}`, async ({ lab }) => {
    await lab.write(recipe);
    expectNative(await lab.picture(), recipe, { range });
  });
}

test("a slider moves no range, and a param that is not used takes no other's place", async ({
  lab,
}) => {
  const recipe = "param spare = 7 in 0..9\nparam b = 0.5 in 0..1\nb + 0.3 * perlin(x, y)";
  await lab.write(recipe);
  await lab.setNumber("b", 0.29);
  expectNative(await lab.picture(), recipe, { range: [0, 1], options: ["--set", "b=0.29"] });
});

test("a normal map ignores the range that was set for the heights", async ({ lab, page }) => {
  const recipe = "perlin(x, y)";
  await lab.write(recipe);
  await lab.setNumber("Value of white", 800);
  await lab.relink({ view: "normal" });
  await expect(page.getByRole("radio", { name: "normal" })).toBeChecked();
  const picture = await lab.picture();
  const expected = nativePicture(picture, recipe, { options: ["--view", "normal"] });
  expect(shareDiffering(picture, expected, 1)).toBe(0);
});
