import { writeFileSync } from "node:fs";

import { expect, test } from "./fixture.js";
import { expectNative, native } from "./native.js";

const SCENE = `[gd_scene load_steps=3 format=3]

[sub_resource type="FastNoiseLite" id="FastNoiseLite_a1b2c"]
noise_type = 3
seed = 5
fractal_octaves = 2

[sub_resource type="NoiseTexture2D" id="NoiseTexture2D_7ur2w"]
seamless = true
noise = SubResource("FastNoiseLite_a1b2c")

[node name="Sky" type="Sprite2D"]
texture = SubResource("NoiseTexture2D_7ur2w")
`;

test("a Godot file opens as a recipe, with its warnings", async ({ lab, page }) => {
  const file = test.info().outputPath("sky.tscn");
  writeFileSync(file, SCENE);
  const [recipe, camera] = [native("import", file), { x: 256, y: 256, span: 512 }];
  await lab.visit();
  await lab.drop({ "sky.tscn": SCENE });
  await expect(lab.name).toHaveValue("sky");
  await expect(page.getByRole("alert")).toContainText(/sky.tscn: the texture of sky .*seamless/);
  expectNative(await lab.picture(), recipe, { camera });
  expect(await lab.exported("Recipe")).toBe(recipe);
  for (const key of ["+", "Home"]) await lab.panels.press(key);
  await expect(lab.number("Units across the view")).toHaveValue("512");

  await lab.drop({ "old.tres": '[gd_resource type="OpenSimplexNoise" format=2]\n\n[resource]\n' });
  await expect(page.getByRole("alert")).toContainText(/old.tres was not opened.*Godot 3's/);
  expect(await lab.designs()).toEqual(["sky"]);
});
