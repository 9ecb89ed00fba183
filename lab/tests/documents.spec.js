// Designs as documents: tabs, links, the history, files, and storage that fails.

import { readFileSync } from "node:fs";

import { expect, test } from "./fixture.js";
import { designIn } from "./lab.js";
import { expectNative } from "./native.js";

/** What the first release left in the browser, after edits to two scenes and to a link. */
const RELEASED = JSON.parse(readFileSync(new URL("released-storage.json", import.meta.url)));

async function turnWheel({ page, panels }) {
  await panels.first().hover();
  await page.mouse.wheel(0, -200);
}

function storageHolds({ page }, text) {
  return page.waitForFunction((text) => JSON.stringify(localStorage).includes(text), text);
}

async function linkTo(lab, recipe) {
  await lab.write(recipe);
  return new URL(await lab.textFrom("Share")).hash;
}

test("with one scene in two tabs, a wheel or a clock erases nothing", async ({ lab, page }) => {
  const other = await lab.tab();
  await lab.visit();
  await other.visit();
  await lab.write("value(x, y)");
  await storageHolds(other, "value(x, y)");
  await turnWheel(other);
  await other.button("Play").click();
  await other.page.reload();
  await page.reload();
  await expect(lab.editor).toHaveText("value(x, y)");
  await expect(other.editor).toContainText("simplex");
  await expect(other.number("Units across the view")).toHaveValue("5.93");
  expect(await other.designs()).toEqual(["Your own"]);
});

test("two tabs of one design share their edits, each with its own view", async ({ lab, page }) => {
  await lab.visit();
  await lab.write("value(x, y, t)");
  await storageHolds(lab, "value(x, y, t)");
  const other = await lab.tab();
  await other.page.goto(page.url());
  await other.button("Play").click();
  await turnWheel(other);
  await lab.write("perlin(x, y, t)");
  await expect(other.editor).toHaveText("perlin(x, y, t)");
  await other.setNumber("seed", 5);
  await expect(lab.number("seed")).toHaveValue("5");
  await expect(lab.number("Units across the view")).toHaveValue("8");
  await other.page.goto("about:blank");
  await page.reload();
  await expect(lab.editor).toHaveText("perlin(x, y, t)");
  expect(await lab.designs()).toEqual(["Your own"]);
});

test("edits made in two tabs at once are both kept", async ({ lab, page }) => {
  await lab.visit();
  await lab.write("value(x, y)");
  await storageHolds(lab, "value(x, y)");
  const other = await lab.tab();
  // It has not yet heard of the first tab's edit when it saves its own.
  await other.page.addInitScript(() =>
    addEventListener("storage", (event) => event.stopImmediatePropagation()),
  );
  await other.page.goto(page.url());
  await other.drawn();
  await lab.write("cubic(x, y)");
  await storageHolds(other, "cubic(x, y)");
  await other.write("gabor(x, y)");
  await expect(other.page.getByRole("alert")).toContainText("changed in another tab");
  await expect(other.name).toHaveValue("Your own 2");
  await storageHolds(lab, "gabor(x, y)");
  await page.reload();
  await expect(lab.editor).toHaveText("cubic(x, y)");
  await lab.openDesign("Your own 2");
  await expect(lab.editor).toHaveText("gabor(x, y)");
});

test("each link is a design with a name and an address", async ({ lab, page }) => {
  await lab.visit();
  const [first, second] = [await linkTo(lab, "value(x, y)"), await linkTo(lab, "cubic(x, y)")];
  await lab.write("x");
  await lab.follow(first);
  await lab.write("value(2 * x, y)");
  await lab.follow(second);
  await expect(lab.editor).toHaveText("cubic(x, y)");
  await page.goBack();
  await expect(lab.editor).toHaveText("value(2 * x, y)");
  await lab.name.fill("Stretched");
  await lab.name.press("Enter");
  await page.goForward();
  await expect(lab.editor).toHaveText("cubic(x, y)");
  await lab.openScene("Static against noise");
  await lab.follow(second);
  expect(await lab.designs()).toEqual(["Stretched", "Your own", "Your own 3"]);

  await lab.openDesign("Stretched");
  await expect(page).toHaveTitle(/^Stretched/);
  await expect(lab.editor).toHaveText("value(2 * x, y)");
  await lab.button("Designs").click();
  page.once("dialog", (dialog) => dialog.accept());
  await lab.button("Delete Stretched").click();
  await page.reload();
  expect(await lab.designs()).toEqual(["Your own", "Your own 3"]);
});

test("a link opens with the punctuation of a sentence after it", async ({ lab, page }) => {
  await lab.visit();
  const link = await linkTo(lab, "value(x, y)");
  for (const end of [".", ")."]) {
    await lab.write("x");
    await lab.follow(link + end);
    await expect(lab.editor).toHaveText("value(x, y)");
  }
  await expect(page.getByRole("alert")).toHaveCount(0);
});

test("a closed panel comes back with its recipe, and stays out of links", async ({ lab, page }) => {
  await lab.visit();
  await lab.button("Compare").click();
  await lab.write("cubic(x, y)");
  await lab.button("Close scratch-copy").click();
  expect(JSON.stringify(designIn(await lab.textFrom("Share")))).not.toContain("cubic");
  await page.reload();
  await lab.button("Reopen the closed panel").click();
  await expect(lab.editor).toHaveText("cubic(x, y)");
  expectNative((await lab.pictures())[1], "cubic(x, y)");
});

test("the mistake keeps its edits while it is switched off", async ({ lab, page }) => {
  await lab.visit("landscape");
  const mistake = page.getByRole("switch");
  await mistake.check();
  await lab.panels.last().focus();
  await lab.write("0.1 * x");
  await mistake.uncheck();
  await mistake.check();
  await lab.panels.last().focus();
  await expect(lab.editor).toHaveText("0.1 * x");
});

test("files are dropped, opened with their imports, and saved", async ({ lab, page }) => {
  const hills = 'import "lib/waves.noise"\nparam k = 1 in 0..4\nwave(k * x)';
  const waves = "def wave(a) = sin(a)";
  await lab.visit();
  await lab.write("value(x, y)");
  await lab.drop({ "hills.noise": hills.replaceAll("\n", "\r\n") });
  await expect(lab.name).toHaveValue("hills");
  await expect(page.getByRole("alert")).toContainText("lib/waves.noise");
  await lab.drop({ "waves.noise": waves });
  await lab.setNumber("k", 2);
  expectNative(await lab.picture(), "sin(2 * x)");
  const { name, bytes } = await lab.downloaded("Save as a file");
  expect([name, String(bytes)]).toEqual([
    "hills.noise",
    `${hills.replace("k = 1", "k = 2")}\n==> lib/waves.noise\n${waves}`,
  ]);

  await lab.button("Designs").click();
  const chooser = page.waitForEvent("filechooser");
  await lab.button("Open a file").click();
  const files = Object.entries({ "waves.noise": waves, "dunes.noise": hills });
  await (
    await chooser
  ).setFiles(files.map(([name, text]) => ({ name, mimeType: "", buffer: Buffer.from(text) })));
  await expect(lab.name).toHaveValue("dunes");
  expectNative(await lab.picture(), "sin(x)");

  await lab.drop({ "song.mp3": [255, 251, 0], "long.noise": " ".repeat(2 ** 20 + 1) });
  await expect(page.getByRole("alert")).toContainText(/song.mp3.*not UTF-8.*long.noise.*1 MiB/);
  expect(await lab.designs()).toEqual(["Your own", "dunes", "hills"]);

  // A file is saved as it stands, error and all.
  await lab.write("perln(x, y)");
  expect(String((await lab.downloaded("Save as a file")).bytes)).toBe("perln(x, y)");
});

test("full storage is told, and the edits wait for room", async ({ lab, page }) => {
  await lab.visit();
  await page.evaluate(() => {
    for (let size = 1 << 22, key = 0; size >= 1; key++) {
      try {
        localStorage.setItem(key, "x".repeat(size));
      } catch {
        size >>= 1;
      }
    }
  });
  await lab.write("value(x, y)");
  await lab.openScene("Static against noise");
  await page.goBack();
  await expect(lab.editor).toHaveText("value(x, y)");
  await expect(page.getByRole("alert")).toContainText("Not saved: “Your own”");

  const asked = page.waitForEvent("dialog");
  await page.close({ runBeforeUnload: true });
  expect((await asked).type()).toBe("beforeunload");
  await (await asked).dismiss();

  await page.evaluate(() => localStorage.removeItem("0"));
  await lab.button("Try again").click();
  await expect(page.getByRole("alert")).toHaveCount(0);
  await page.reload();
  await expect(lab.editor).toHaveText("value(x, y)");
});

test("damaged storage is told, and never written over", async ({ lab, page }) => {
  await lab.visit();
  await lab.write("value(x, y)");
  await page.reload();
  await expect(lab.editor).toHaveText("value(x, y)");
  const damaged = await page.evaluate(() => {
    const key = Object.keys(localStorage).find((key) => localStorage[key].includes("value(x, y)"));
    return (localStorage[key] = localStorage[key].slice(0, -9));
  });
  const address = page.url();
  await lab.write("cubic(x, y)");
  await expect(page.getByRole("alert")).toContainText("is damaged");

  await page.goto("about:blank");
  await page.goto(address);
  await expect(page.getByRole("alert")).toContainText("is damaged");
  await expect(lab.editor).toHaveText("cubic(x, y)");
  await lab.button("Designs").click();
  expect(String((await lab.downloaded("Download the damaged data")).bytes)).toBe(damaged);
});

test("all that the first release stored opens whole", async ({ lab, page }) => {
  const stored = (slot) => JSON.parse(RELEASED[`noisefield-lab/v1/${slot}`]);
  await lab.visit();
  await page.evaluate((entries) => {
    localStorage.clear();
    Object.assign(localStorage, entries, { "noisefield-lab/v1/ice": '{"scene":' });
  }, RELEASED);
  await page.goto("about:blank");
  await page.goto(lab.address);

  const expectWhole = async (slot) => {
    const { range, panels, ...rest } = stored(slot);
    const ranged = panels.map((panel) => ({ ...panel, range: range && { ends: range } }));
    expect(designIn(await lab.textFrom("Share"))).toMatchObject({ ...rest, panels: ranged });
  };
  await expectWhole(RELEASED["noisefield-lab/v1/#last"]);
  expect(await lab.designs()).toEqual(["Clouds", "Static against noise", "Your own"]);
  await lab.openDesign("Static against noise");
  await expectWhole("#link");
  await lab.openDesign("Clouds");
  await expectWhole("clouds");

  await lab.setNumber("seed", 77);
  await page.reload();
  await expect(lab.number("seed")).toHaveValue("77");
  await lab.button("Designs").click();
  await expect(page.locator("dialog li")).toHaveText([/^Clouds/, /./, /./, /damaged/]);
});
