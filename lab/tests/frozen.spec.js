// A link that was shared from the first release.

import { readFileSync } from "node:fs";

import { expect, test } from "./fixture.js";
import { designIn } from "./lab.js";
import { expectNative } from "./native.js";

const FRAGMENT = readFileSync(new URL("../../frozen/link.txt", import.meta.url), "utf8").trim();

test("the frozen link shows its whole state", async ({ lab, page }) => {
  const design = designIn(FRAGMENT);
  const number = (label) => lab.number(label);
  const choice = (label) => page.getByRole("combobox", { name: label });
  await lab.visit(FRAGMENT);

  await expect(page.locator(".chip.title > span")).toHaveText(["Hills", "Relief", "rock"]);
  await expect(page.locator(".chip.title > b")).toHaveText(["Mistake"]);
  await expect(lab.editor).toHaveText(design.recipes[0].text.replaceAll("\n", ""));
  const numbers = { scale: 1.5, lean: 0.25, seed: 4242, time: 2.5, "Tile size": 6 };
  for (const [label, value] of Object.entries(numbers)) {
    await expect(number(label)).toHaveValue(String(value));
  }
  await expect(page.getByRole("radio", { name: "slope" })).toBeChecked();
  await expect(choice("Colour map")).toHaveValue("magma");
  for (const toggle of ["Lattice", "Profile line", "Repeat"]) {
    await expect(lab.button(toggle)).toHaveAttribute("aria-pressed", "true");
  }
  await expect(number("Value of black")).toHaveValue("-0.5");
  await expect(number("Value of white")).toHaveValue("2");
  // The orbit and the line have no control to read them from. Each panel now has the range.
  const { range, ...rest } = design;
  const panels = design.panels.map((panel) => ({ ...panel, range: { ends: range } }));
  expect(designIn(await lab.textFrom("Share"))).toMatchObject({ ...rest, panels });

  await lab.panels.nth(1).focus();
  await expect(choice("Shape")).toHaveValue("terrain");
  await expect(number("lift")).toHaveValue("0.75");
  await expect(number("scale")).toHaveValue("0.5");
  await expect(lab.button("Sea")).toHaveAttribute("aria-pressed", "true");
  await lab.panels.nth(2).focus();
  await expect(lab.editor).toHaveText(design.recipes[1].text);

  // Without what is drawn over it, the first panel has the command's values.
  await lab.relink({ view: "height", colormap: null, lattice: false, repeat: false });
  await expect(choice("Colour map")).toHaveValue("own colours");
  const options = "--seed 4242 --time 2.5 --set scale=1.5 --set lean=0.25 --stage hills".split(" ");
  const { camera } = design;
  expectNative(await lab.picture(), design.recipes[0].text, { camera, range, options });
});

test("a link of a later format is refused by name", async ({ lab, page }) => {
  await lab.visit(FRAGMENT.replace("#v1.", "#v1000."));
  await expect(page.getByRole("alert")).toContainText("has the format v1000");
});

test("the frozen link of format v2 opens with all that it holds", async ({ lab }) => {
  const link = readFileSync(new URL("../../frozen/link2.txt", import.meta.url), "utf8").trim();
  await lab.visit(link);
  await expect(lab.editor).toContainText("erode(");
  await expect(lab.number("town.y")).toHaveValue("5");
  expect(designIn(await lab.textFrom("Share"))).toMatchObject(designIn(link));
});
