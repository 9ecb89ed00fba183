import { expect, test } from "./fixture.js";
import { expectNative, native } from "./native.js";

test.beforeEach(({ lab }) => lab.visit());

/** The line of the recipe that a note stands under. */
function lineAbove(note) {
  return note.evaluate((element) => element.previousElementSibling.textContent);
}

test("an error shows in place, and the last good picture stays", async ({ lab, page }) => {
  await lab.write("value(x, y)");
  await lab.drawn();
  await lab.write("# größe 🌊\nn = perln(x, y)\n2 * n");
  const note = page.getByRole("alert");
  await expect(note).toHaveText("unknown function perln did you mean perlin?");
  await expect(page.locator(".at-fault")).toHaveText("perln");
  expect(await lineAbove(note)).toBe("n = perln(x, y)");
  expectNative(await lab.picture(), "value(x, y)");

  await lab.write("");
  await expect(note).not.toContainText("perln");
  await lab.write("cubic(x, y)");
  await expect(note).toHaveCount(0);
  expectNative(await lab.picture(), "cubic(x, y)");
});

test("a warning of inspect stands beside the line at fault", async ({ lab, page }) => {
  await lab.write("n = perlin(x, y)\nshade = smoothstep(2, 3, n)\ngrey = 0.5 * shade");
  const note = page.getByRole("note");
  await expect(note).toContainText("shade has a clamp");
  expect(await lineAbove(note)).toBe("shade = smoothstep(2, 3, n)");
  await expect(lab.region("Picture")).toContainText("See the warning at line 2");
});

test("completion and help come from the catalog", async ({ lab, page }) => {
  const { keyboard } = page;
  const pick = (name) => page.getByRole("option", { name }).first().click();
  await lab.write("wobble = x\n");
  await keyboard.type("cellu");
  const help = await page.locator(".help-card p").textContent();
  const words = (text) => text.replaceAll("`", "").split(/\s+/).join(" ");
  expect(words(native("functions", "cellular"))).toContain(help);
  await pick("cellular");
  await keyboard.type("(wob");
  await pick("wobble");
  await keyboard.type(", y, met");
  await pick("metric=");
  await keyboard.type('"man');
  await pick("manhattan");
  await expect(page.getByRole("status", { name: "Help" })).toContainText(help);
  await expect(lab.editor).toContainText('cellular(wobble, y, metric="manhattan")');

  await page.locator(".cm-line span", { hasText: "cellular" }).hover();
  await expect(page.locator(".cm-tooltip-hover")).toContainText(help);
});

test("Enter after a whole name starts a line, and Tab completes", async ({ lab, page }) => {
  const { keyboard } = page;
  const offered = (name) => page.getByRole("option", { name }).first().waitFor();
  await lab.write("height = perlin(x, y)\n");
  for (const [line, offer] of [
    ["a = 2 * height", "height"],
    ["b = a * pi", "pi"],
  ]) {
    await keyboard.type(line);
    await offered(offer);
    await keyboard.press("Enter", { delay: 100 });
  }
  await keyboard.type("b + hei");
  await offered("height");
  await keyboard.press("Tab");
  await keyboard.type(" + heig");
  await offered("height");
  await keyboard.press("Enter");
  await expect(page.locator(".cm-line")).toHaveText([
    "height = perlin(x, y)",
    "a = 2 * height",
    "b = a * pi",
    "b + height + height",
  ]);
});

test("param has help, under the editor and under the pointer", async ({ lab, page }) => {
  await lab.write("param scale = 1");
  await expect(page.getByRole("status", { name: "Help" })).toContainText("gets a slider");
  await page.locator(".cm-line span", { hasText: "param" }).hover();
  await expect(page.locator(".cm-tooltip-hover")).toContainText("param name = 0.5 in 0.1..4");
});

test("on a phone, an error shows wherever the page is scrolled", async ({ lab, page }) => {
  await page.setViewportSize({ width: 360, height: 640 });
  await lab.write(`${"# a line\n".repeat(12)}perln(x, y)`);
  await page.getByRole("alert").waitFor();
  for (const top of [0, 300]) {
    await page.evaluate((top) => scrollTo(0, top), top);
    await expect(page.getByRole("alert")).not.toBeInViewport();
    await expect(page.getByText("unknown function").first()).toBeInViewport({ ratio: 1 });
  }
  await page.getByRole("button", { name: "unknown function" }).click();
  await expect(page.getByRole("alert")).toBeInViewport();
});

test("every control has a name, and the Tab key reaches it", async ({ lab, page }) => {
  await lab.button("Profile line").click();
  await lab.measured();
  const controls = page.locator(
    "button:enabled, select, input:not([type=radio]), input:checked, [role=application], [role=textbox]",
  );
  for (const control of await controls.all()) await expect(control).toHaveAccessibleName(/\w/);

  await page.evaluate(() =>
    addEventListener("focusin", ({ target }) => (target.wasReached = true)),
  );
  const count = await controls.count();
  await lab.button("Gallery").focus();
  for (let press = 0; press < count + 5; press++) await page.keyboard.press("Tab");
  expect(
    await controls.evaluateAll((all) =>
      all.filter((each) => !each.wasReached).map((each) => each.outerHTML),
    ),
  ).toEqual([]);

  await lab.button("Gallery").press("Enter");
  await lab.button("Static against noise").press("Enter");
  await expect(lab.button("Gallery")).toBeFocused();
  await expect(lab.panels).toHaveCount(2);
});

test("a phone shows it all without scrolling sideways, and pinches", async ({ lab, page }) => {
  await page.setViewportSize({ width: 360, height: 740 });
  await lab.write("perlin(x, y)");
  await lab.measured();
  expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(360);

  await lab.panels.scrollIntoViewIfNeeded();
  const { x, y, width, height } = await lab.panels.boundingBox();
  const session = await page.context().newCDPSession(page);
  const fingers = (apart) =>
    [-1, 1].map((side) => ({ id: 1 + side, x: x + width / 2 + side * apart, y: y + height / 2 }));
  await expect(page.locator(".ruler")).toHaveText("2");
  await session.send("Input.dispatchTouchEvent", { type: "touchStart", touchPoints: fingers(30) });
  await session.send("Input.dispatchTouchEvent", { type: "touchMove", touchPoints: fingers(100) });
  await expect(page.locator(".ruler")).toHaveText("0.5");
});
