// Pictures as a recipe's images.

import { readFileSync, writeFileSync } from "node:fs";

import { pngOf } from "./files.js";
import { expect, test } from "./fixture.js";
import { Lab } from "./lab.js";
import { expectNative, nativePicture } from "./native.js";
import { shareDiffering } from "./pixels.js";

const RECIPE = 'image mask = "maps/mask.png"\nmask(x / 8, y / 8)';

/** The options that give the command these bytes as the image `mask`. */
function input(bytes, file = "mask.png") {
  const path = test.info().outputPath(file);
  writeFileSync(path, bytes);
  return { options: ["--input", `mask=${path}`], range: [0, 1] };
}

function storedImages(page) {
  return page.evaluate(async () => {
    const done = (request) => new Promise((resolve) => (request.onsuccess = resolve));
    const { result } = (await done(indexedDB.open("noisefield-lab"))).target;
    return (await done(result.transaction("images").objectStore("images").count())).target.result;
  });
}

test.beforeEach(({ lab }) => lab.visit());

test("a dropped picture becomes an image, and stays with its design", async ({ lab, page }) => {
  await lab.write("mask(x / 8, y / 8) # perlin");
  await lab.drop({ "perlin.png": pngOf({ shift: 5 }) });
  await expect(page.getByText("Read it as perlin_2(u, v)")).toBeVisible();
  await expect(page.locator(".cm-line").first()).toHaveText('image perlin_2 = "perlin.png"');

  await lab.write(RECIPE);
  await expect(page.locator(".editor .error.note")).toContainText("drop mask.png on the page");
  for (const shift of [1, 2]) {
    await lab.drop({ "mask.png": pngOf({ shift }) });
    expectNative(await lab.picture(), RECIPE, input(pngOf({ shift })));
  }
  await expect.poll(() => storedImages(page)).toBe(2);
  await lab.openScene("Static against noise");
  await page.reload();
  await lab.openDesign("Your own");
  expectNative(await lab.picture(), RECIPE, input(pngOf({ shift: 2 })));

  await lab.button("Designs").click();
  page.once("dialog", (dialog) => dialog.accept());
  await lab.button("Delete Your own").click();
  await expect.poll(() => storedImages(page)).toBe(0);
});

test("each kind of file has the command's pixels", async ({ lab }) => {
  const palette = Array.from({ length: 16 }, (_, index) => [16 * index, 255 - 9 * index, 40]);
  const read = "mask(x / 8, y / 8)";
  for (const [file, bytes, output] of [
    // Only the low byte shows.
    ["deep.png", pngOf({ depth: 16 }), 'fract(256 * mask(x / 8, y / 8, filter="nearest"))'],
    ["bits.png", pngOf({ depth: 2 }), read],
    ["indexed.png", pngOf({ depth: 4, palette }), read],
    ["clear.png", pngOf({ channels: 4 }), `m = ${read}\nrgb(m.r, m.b, m.a)`],
    ["land.r16", Buffer.from(Uint16Array.from({ length: 25 }, (_, at) => 2600 * at).buffer), read],
  ]) {
    const recipe = `image mask = "${file}"\n${output}`;
    await lab.drop({ [`${file}.noise`]: recipe, [file]: bytes });
    await expect(lab.name).toHaveValue(file);
    expectNative(await lab.picture(), recipe, input(bytes, file));
  }

  const jpeg = readFileSync(new URL("../src/gallery/pictures/marble.jpg", import.meta.url));
  const recipe = `image mask = "photo.jpg"\n${read}`;
  await lab.drop({ "photo.noise": recipe, "photo.jpg": jpeg });
  await expect(lab.name).toHaveValue("photo");
  const picture = await lab.picture();
  // JPEG leaves the last levels to each decoder.
  const expected = nativePicture(picture, recipe, input(jpeg, "photo.jpg"));
  expect(shareDiffering(picture, expected, 3)).toBe(0);
});

test("a picture that cannot be read is refused, and changes nothing", async ({ lab, page }) => {
  const huge = pngOf();
  huge.writeUInt32BE(1 << 30, 16);
  const files = { "cut.png": pngOf().subarray(0, 60), "huge.png": huge, "odd.r16": "abcdef" };
  await lab.drop({ ...files, "land.exr": "v/1" });
  await expect(page.getByRole("alert")).toContainText(
    /cut.png.*cut short.*huge.png.*more than 8193.*odd.r16.*no square.*land.exr.*only PNG/,
  );
  expect(await lab.designs()).toEqual([]);
});

test("a link asks for the pictures that it lacks", async ({ lab, page, browser, address }) => {
  await lab.drop({ "island.noise": RECIPE, "mask.png": pngOf() });
  await expect(lab.name).toHaveValue("island");
  const link = await lab.textFrom("Share", () =>
    expect(page.getByRole("dialog")).toContainText("Send maps/mask.png with it"),
  );
  const friend = new Lab(await browser.newPage({ viewport: page.viewportSize() }), address);
  await friend.page.goto(link);
  await expect(friend.page.getByRole("alert")).toContainText("drop mask.png on the page");
  await friend.drop({ "mask.png": pngOf() });
  expectNative(await friend.picture(), RECIPE, input(pngOf()));
  await friend.page.close();
});

test("a picture that storage refuses is shown, and said to be unsaved", async ({ lab, page }) => {
  await page.evaluate(() => {
    const { put } = IDBObjectStore.prototype;
    IDBObjectStore.prototype.put = function (...given) {
      const request = put.apply(this, given);
      if (!window.hasRoom) this.transaction.abort();
      return request;
    };
  });
  await lab.drop({ "island.noise": RECIPE, "mask.png": pngOf() });
  await expect(lab.name).toHaveValue("island");
  await expect(page.getByRole("alert")).toContainText("Not saved: a picture");
  expectNative(await lab.picture(), RECIPE, input(pngOf()));

  await page.evaluate(() => (window.hasRoom = true));
  await lab.button("Try again").click();
  await expect(page.getByRole("alert")).toHaveCount(0);
  await page.reload();
  expectNative(await lab.picture(), RECIPE, input(pngOf()));
});
