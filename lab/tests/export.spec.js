import { execFileSync } from "node:child_process";
import { readFileSync, readdirSync } from "node:fs";

import { PNG } from "pngjs";

import { expect, test } from "./fixture.js";
import { COMMAND, expectNative, native } from "./native.js";
import { shareDiffering } from "./pixels.js";

const RECIPE = `# It's $(touch escaped) \`touch escaped\` '; touch escaped; '
param scale = 1 / 2 in 0.1..4  # across
param gain = min(0.5,  # or (less
  1)
height = fbm(perlin(scale * x, scale * y, t), persistence=gain, octaves=3)
color = ramp(height, -0.5, "#004", 0.5, "#fc8")`;

test.beforeEach(async ({ lab }) => {
  await lab.visit();
  await lab.write(RECIPE);
  await lab.setNumber("gain", 0.7);
  await lab.setNumber("scale", 1.25);
});

test("a recipe leaves with the sliders' values, and a shader as the command prints it", async ({
  lab,
  page,
}) => {
  await lab.button("Export").click();
  const { name, bytes } = await lab.downloaded();
  expect(name).toBe("scratch.noise");
  expect(String(bytes)).toBe(RECIPE.replace("1 / 2", "1.25").replace(/min\(.*?\)/s, "0.7"));

  await page.getByRole("radio", { name: "Shader" }).check();
  await lab.choose("Language or host", "wgsl");
  await page.getByRole("switch").check();
  const expected = native(
    "shader",
    "-e",
    RECIPE,
    "--set",
    "scale=1.25",
    "--set",
    "gain=0.7",
    "--lang",
    "wgsl",
    "--exact",
  );
  await expect(page.getByRole("textbox", { name: "Shader source" })).toHaveValue(expected);
  await lab.button("Copy").click();
  await expect(lab.button("Copied")).toBeVisible();
  expect(await page.evaluate(() => navigator.clipboard.readText())).toBe(expected);
  expect(expected).not.toContain("# across");
  await lab.choose("What it quotes", "full");
  await expect(page.getByRole("textbox", { name: "Shader source" })).toHaveValue(/# across/);

  await lab.choose("Language or host", "tsl");
  const tuned = "--set scale=1.25 --set gain=0.7 --record full --exact".split(" ");
  await expect(page.getByRole("textbox", { name: "Shader source" })).toHaveValue(
    native("shader", "-e", RECIPE, tuned, "--template", "tsl"),
  );
  expect((await lab.downloaded()).name).toBe("scratch.js");
  await lab.close();
  expectNative(await lab.picture(), String(bytes));

  await lab.write("precision double; perlin(x, y)");
  await lab.drawn();
  await lab.button("Export").click();
  await page.getByRole("radio", { name: "Shader" }).check();
  await expect(page.getByRole("dialog").getByRole("alert")).toContainText("works on the CPU only");
});

test("the command line makes the exported PNG", async ({ lab, page }, info) => {
  const exportAs = async (kind) => {
    await page.getByRole("radio", { name: kind }).check();
    await lab.choose("Size", "256");
  };
  const expectSame = async () => {
    const before = await lab.picture();
    const line = await lab.textFrom("Export", () => exportAs("Command"));
    const script = `noisefield() { command "$PROGRAM" "$@"; }; ${line}`;
    execFileSync("sh", ["-c", script], {
      cwd: info.outputPath(),
      env: { ...process.env, PROGRAM: COMMAND },
      stdio: "pipe",
    });
    expect(readdirSync(info.outputPath())).toEqual(["scratch.png"]);

    const saved = await lab.png();
    const rendered = PNG.sync.read(readFileSync(info.outputPath("scratch.png")));
    expect(shareDiffering(saved, rendered, 1)).toBe(0);
    expect(shareDiffering(before, await lab.picture())).toBe(0);
  };
  await lab.setNumber("seed", -5);
  await lab.setNumber("time", 1.5);
  await lab.panels.press("ArrowLeft");
  await lab.panels.press("ArrowDown");
  await expectSame();

  await page.getByRole("radio", { name: "relief" }).check();
  await lab.choose("Colour map", "viridis");
  await lab.button("Repeat").click();
  await expectSame();
});
