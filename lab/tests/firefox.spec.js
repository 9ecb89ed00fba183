// Playwright drives only its own build of Firefox, so Puppeteer drives the system's.

import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { writeFileSync } from "node:fs";

import { PNG } from "pngjs";
import puppeteer from "puppeteer-core";

import { pngOf } from "./files.js";
import { test as base, expect } from "./fixture.js";
import { expectNative } from "./native.js";
import { roughness } from "./pixels.js";

const test = base.extend({
  async firefox({ viewport }, use) {
    // Without a display, Firefox has no WebGL.
    const display = spawn("Xvfb", ["-displayfd", "1", "-nolisten", "tcp"]);
    try {
      const [number] = await once(display.stdout, "data");
      const command = process.env.FIREFOX ?? "firefox-esr";
      const browser = await puppeteer.launch({
        browser: "firefox",
        executablePath: execFileSync("which", [command], { encoding: "utf8" }).trim(),
        headless: false,
        defaultViewport: viewport,
        timeout: 120_000,
        env: { ...process.env, DISPLAY: `:${parseInt(number)}` },
        extraPrefsFirefox: { "webgl.force-enabled": true, "ui.prefersReducedMotion": 1 },
      });
      await use(browser);
      await browser.close();
    } finally {
      display.kill();
    }
  },
});

async function pictureOf(page) {
  await page.waitForSelector(".picture");
  const url = await page.evaluate(async () => {
    const frame = () => new Promise(requestAnimationFrame);
    await frame();
    do await frame();
    while (document.querySelector(".picture").ariaBusy !== "false");
    return document.querySelector(".picture canvas").toDataURL();
  });
  return PNG.sync.read(Buffer.from(url.split(",")[1], "base64"));
}

test("Firefox edits, draws, keeps, shares and opens files", async ({ firefox, address }) => {
  const recipe = "fbm(perlin(x, y), octaves=3)";
  const errors = [];
  const open = async (url) => {
    const page = await firefox.newPage();
    page.setDefaultTimeout(120_000);
    page.on("pageerror", (error) => errors.push(String(error)));
    await page.goto(url);
    return page;
  };
  const page = await open(`${address}#scene/scratch`);
  await page.locator(".cm-content").click();
  await page.keyboard.down("Control");
  await page.keyboard.press("a");
  await page.keyboard.up("Control");
  await page.keyboard.type(recipe);
  expectNative(await pictureOf(page), recipe);
  await page.waitForSelector(".bins .area");
  await page.reload();
  expectNative(await pictureOf(page), recipe);

  await page.select('[aria-label="Shape"]', "terrain");
  const land = await pictureOf(page);
  expect(roughness(land)).toBeGreaterThan(0.5);
  await page.hover(".surface");
  await page.waitForSelector(".readout");

  await page.click('[aria-label="Share"]');
  const link = await (await page.waitForSelector("textarea")).evaluate(({ value }) => value);
  await page.evaluate(() => localStorage.clear());
  const friend = await open(link);
  expect((await pictureOf(friend)).data.equals(land.data)).toBe(true);
  expect(await friend.$eval(".cm-content", ({ textContent }) => textContent)).toBe(recipe);

  const island = 'area x=0..8, y=0..8, size=33; image it = "it.png"; blur(it(x / 8, y / 8), 0.3)';
  const files = Object.entries({ "island.noise": island, "it.png": pngOf({ depth: 16 }) });
  const paths = files.map(([name]) => test.info().outputPath(name));
  files.forEach(([, data], index) => writeFileSync(paths[index], data));
  await friend.click('[aria-label="Designs"]');
  await (await friend.waitForSelector("input[type=file]")).uploadFile(...paths);
  await friend.waitForFunction(() => document.title.startsWith("island"));
  await friend.reload();
  const options = ["--input", `it=${paths[1]}`];
  expectNative(await pictureOf(friend), island, { range: [0, 1], options });
  expect([errors, await friend.$$(".notice")]).toEqual([[], []]);
});
