import { expect, test } from "./fixture.js";
import { HOME } from "./lab.js";
import { expectNative, gridOptions, native } from "./native.js";

test.beforeEach(({ lab }) => lab.visit());

function numbersIn(text) {
  return text
    .replaceAll("−", "-")
    .match(/-?\d[\d.]*(e[+-]\d+)?/g)
    .map(Number);
}

async function rangeIn(locator) {
  return numbersIn(await locator.locator("span").last().textContent());
}

const rounded = (digits) => (value) => Number(value.toPrecision(digits));

test("stages, octaves and the histogram show the real ranges", async ({ lab }) => {
  const recipe =
    'n = fbm(value(2 * x, 2 * y), octaves=3, normalize="none")\nhalf = 0.5 * n + 3\nsquare = n * n';
  await lab.write(recipe);
  await lab.measured();
  const { stages } = JSON.parse(
    native("inspect", "-e", recipe, gridOptions(await lab.picture()), "--json"),
  );
  const thumbs = lab.region("Stages").getByRole("button");
  await expect(thumbs.locator("strong")).toHaveText(["n", "half", "square"]);
  for (const [index, { min, max }] of stages.entries()) {
    expect(await rangeIn(thumbs.nth(index))).toEqual([min, max].map(rounded(2)));
  }

  const octaves = await lab.region("Stages").getByRole("figure").all();
  expect(octaves).toHaveLength(3);
  for (const [index, octave] of octaves.entries()) {
    const reach = (await rangeIn(octave)).map((end) => Math.abs(end) * 2 ** index);
    for (const end of reach) expect(Math.abs(end - 0.95)).toBeLessThanOrEqual(0.06);
  }

  await thumbs.nth(1).click();
  await lab.measured();
  const { min, max, mean, std } = stages[1];
  const histogram = lab.region("Histogram");
  expect(await rangeIn(histogram.getByRole("figure"))).toEqual([min, max].map(rounded(3)));
  expect(numbersIn(await histogram.locator("header").textContent())).toEqual(
    [mean, std].map(rounded(2)),
  );
  await lab.button("Fit the range").click();
  expectNative(await lab.picture(), recipe, { range: [min, max], options: ["--stage", "half"] });
});

test("the histogram's bars and the spectrum's peak lie where they must", async ({ lab }) => {
  await lab.write("sin(2 * pi * 1.5 * x)");
  await lab.measured();
  await expect(lab.region("Spectrum")).toContainText("strongest at 1.5");
  const brightest = await lab
    .region("Spectrum")
    .locator("canvas")
    .evaluate((canvas) => {
      const { width } = canvas;
      const { data } = canvas.getContext("2d").getImageData(0, 0, width, width);
      const greens = data.filter((_, index) => index % 4 === 1);
      const pixel = greens.indexOf(Math.max(...greens));
      return [(pixel % width) - (width >> 1), Math.floor(pixel / width) - (width >> 1)];
    });
  // 1.5 cycles a unit are 12 across the 8 units, all along x.
  expect(brightest).toEqual([-12, 0]);

  // A sine spends most of its time near its ends.
  const outline = await lab.region("Histogram").locator(".area").getAttribute("d");
  const bars = [...outline.matchAll(/V([\d.]+)H/g)].map((match) => Number(match[1]));
  const middle = Math.max(...bars.slice(16, -16));
  expect(Math.min(bars[0], bars.at(-1))).toBeGreaterThan(2 * middle);
});

test("the wheel reaches the last stage of a long recipe", async ({ lab, page }) => {
  const stages = Array.from({ length: 40 }, (_, index) => `n${index} = value(x + ${index}, y)`);
  await lab.write(stages.join("\n"));
  await expect(lab.region("Stages")).toContainText("8 earlier stages");
  const last = lab.region("Stages").getByRole("button", { name: "n39" });
  await expect(last).not.toBeInViewport();
  await lab.region("Stages").hover();
  await page.mouse.wheel(0, 5000);
  await expect(last).toBeInViewport();
});

test("the profile has exact slopes, follows its line, and lifts the pen at jumps", async ({
  lab,
  page,
}) => {
  await lab.write("x * x + 3 * y");
  await lab.button("Profile line").click();
  const { x, y, width, height } = await lab.panels.boundingBox();
  const step = HOME.span / Math.min(width, height);
  const dragTo = async (handle, fieldX, fieldY) => {
    await lab.button(handle).hover();
    await page.mouse.down();
    await page.mouse.move(
      x + width / 2 + (fieldX - 4) / step,
      y + height / 2 - (fieldY - 4) / step,
    );
    await page.mouse.up();
  };
  const curves = lab.region("Profile").getByRole("figure");
  const expectRanges = async (expected) => {
    await lab.measured();
    const shown = await Promise.all([0, 1, 2].map((order) => rangeIn(curves.nth(order))));
    shown.flat().forEach((end, index) => expect(end / expected[index]).toBeCloseTo(1, 1));
  };
  // The direction is (0.8, 0.6).
  await dragTo("Start of the profile", 1.25, 2.25);
  await dragTo("End of the profile", 5.25, 5.25);
  const along = (shift) => [
    (1.25 + shift) ** 2 + 6.75,
    (5.25 + shift) ** 2 + 15.75,
    1.6 * (1.25 + shift) + 1.8,
    1.6 * (5.25 + shift) + 1.8,
    1.28,
    1.28,
  ];
  await expectRanges(along(0));

  const strokes = async (selector) =>
    await curves
      .locator(selector)
      .evaluateAll((paths) => paths.map((path) => path.getAttribute("d").split("M").length - 1));
  await lab.write('value(x, fade="smoothstep")');
  await lab.measured();
  // Four grid lines of x cut the curvature into five, and three of y are marked too.
  expect(await strokes(".pen")).toEqual([1, 1, 5]);
  expect((await strokes(".marks"))[0]).toBe(7);

  await lab.write("x * x + 3 * y");
  for (let press = 0; press < 3; press++) await lab.button("Whole profile").press("ArrowRight");
  await expectRanges(along(0.06 * width * step));
});
