// Colours, vectors and seeds of 64 bits.

import { expect, test } from "./fixture.js";
import { expectNative } from "./native.js";

const RECIPE = `param tint = "#3f7a3a"; param town = vec(2, 3) in 0..8  # metres
param gain = 1 in 0..2
param glow = rgb(0.2, 0.1, 0, 0.5)
color = gain * tint * smoothstep(4, 0, distance(vec(x, y), town)) + glow.a * glow.rgb`;

test.beforeEach(({ lab }) => lab.visit());

test("a colour has a picker, and a vector a slider for each component", async ({ lab, page }) => {
  const hexOf = (name) => page.getByRole("textbox", { name: `${name}, in hexadecimal` });
  await lab.write(RECIPE);
  expectNative(await lab.picture(), RECIPE);
  await expect(hexOf("tint")).toHaveValue("#3f7a3a");

  await page.getByLabel("tint", { exact: true }).fill("#ff8020");
  await hexOf("glow").fill("#04f");
  await hexOf("glow").press("Enter");
  await lab.setNumber("glow.a", 0.25);
  await lab.setNumber("gain", 0.75);
  await page.getByRole("slider", { name: "town.y" }).press("End");
  await hexOf("tint").fill("orange");
  await hexOf("tint").press("Enter");
  await expect(hexOf("tint")).toHaveValue("#ff8020");

  // They outlive an edit elsewhere, and a reload.
  await lab.editor.press("ControlOrMeta+End");
  await page.keyboard.insertText(" # done");
  await page.reload();
  const tuned = RECIPE.replace("#3f7a3a", "#ff8020")
    .replace("vec(2, 3)", "vec(2, 8)")
    .replace("gain = 1", "gain = 0.75")
    .replace("0.2, 0.1, 0, 0.5", `0, ${0x44 / 255}, 1, 0.25`);
  expectNative(await lab.picture(), tuned);
  expect(await lab.exported("Recipe")).toBe(`${tuned} # done`);

  const options = (await lab.exported("Command"))
    .match(/--set \S+/g)
    .join(" ")
    .split(" ");
  expectNative(await lab.picture(), RECIPE, { options });
});

test("a vector with one component that shapes the code follows both", async ({ lab }) => {
  const recipe = `param shape = vec(2, 0.5) in 0..4; param k = 1
fbm(perlin(k * x, y), octaves=shape.x, persistence=shape.y)`;
  await lab.write(recipe);
  const set = { "shape.x": 3, "shape.y": 0.8, k: 0.5 };
  for (const [name, value] of Object.entries(set)) await lab.setNumber(name, value);
  expectNative(await lab.picture(), recipe, {
    options: "--set shape=3,0.8 --set k=0.5".split(" "),
  });
});

test("a seed of 64 bits keeps every digit", async ({ lab, page }) => {
  await lab.write("perlin(x, y)");
  for (const seed of ["-9223372036854775808", "5000000000", "18446744073709551614"]) {
    await lab.setNumber("seed", seed);
    expectNative(await lab.picture(), "perlin(x, y)", { options: [`--seed=${seed}`] });
  }
  const greatest = "18446744073709551615";
  await lab.number("seed").press("ArrowUp");
  await lab.setNumber("seed", "18446744073709551616");
  await expect(page.getByRole("alert")).toContainText("up to 64 bits");
  await lab.relink({ lattice: false });
  await page.reload();
  await expect(lab.number("seed")).toHaveValue(greatest);
  expect(await lab.exported("Command")).toContain(`--seed ${greatest} `);

  // A worker has the same field.
  await lab.write("precision double\nperlin(x, y)");
  expectNative(await lab.picture(), "precision double\nperlin(x, y)", {
    options: ["--seed", greatest],
  });
});
