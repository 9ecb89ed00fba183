// `lab/start FILE`: the development server, with a recipe that another editor saves.

import { spawnSync } from "node:child_process";
import { mkdirSync, mkdtempSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";

import { createServer } from "vite";

import { follow } from "../plugins/follow.js";
import { pngOf } from "./files.js";
import { test as base, expect } from "./fixture.js";
import { expectNative } from "./native.js";
import { shareDiffering } from "./pixels.js";

const MAIN = 'import "lib/waves.noise"\nparam k = 1 in 0..4\nwave(k * x)';

const test = base.extend({
  /** A served folder, outside the lab's own, and a way to save a file there by renaming. */
  async served({ lab }, use) {
    const folder = mkdtempSync(join(tmpdir(), "noisefield-"));
    const save = (name, data) => {
      writeFileSync(join(folder, "saving"), data);
      renameSync(join(folder, "saving"), join(folder, name));
    };
    mkdirSync(join(folder, "lib"));
    save("hills.noise", MAIN);
    save("lib/waves.noise", "def wave(a) = sin(a)");
    save("diary.txt", "private words");
    const plugins = [follow(join(folder, "hills.noise"))];
    const server = await createServer({ plugins, server: { port: 0 }, logLevel: "silent" });
    await server.listen();
    lab.address = server.resolvedUrls.local[0];
    await use({ folder, save, server, plugins });
    await lab.page.goto("about:blank");
    await server.close();
    rmSync(folder, { recursive: true });
  },
});

test("the lab follows a file and its imports", async ({ lab, page, served: { folder, save } }) => {
  await lab.visit("#file");
  await lab.setNumber("k", 2);
  expectNative(await lab.picture(), "sin(2 * x)");

  save("lib/waves.noise", 'import "../more.noise"\ndef wave(a) = half(cos(a))');
  await expect(page.getByRole("status", { name: "File" })).toContainText("more.noise cannot be");
  save("more.noise", "def half(a) = a / 2");
  await expect(lab.editor).toContainText("a / 2");
  expectNative(await lab.picture(), "cos(2 * x) / 2");

  await page.reload();
  await lab.drawn();
  await lab.write("value(x, y)");
  writeFileSync(join(folder, "hills.noise"), "cubic(x, y)");
  await expect(lab.editor).toHaveText("cubic(x, y)");
  await expect(page.getByRole("alert")).toContainText("under Designs, as “hills 2”");
  await lab.openDesign("hills 2");
  await expect(lab.editor).toHaveText("value(x, y)");
  save("hills.noise", "perlin(x, y)");
  await page.goBack();
  await expect(lab.editor).toHaveText("perlin(x, y)");
});

test("the lab follows a file's images", async ({ lab, page, served: { folder, save } }) => {
  const recipe = 'image mask = "lib/mask.png"\nmask(x / 8, y / 8)';
  const settings = { options: ["--input", `mask=${folder}/lib/mask.png`], range: [0, 1] };
  await lab.visit("#file");
  save("lib/mask.png", "no picture");
  save("hills.noise", recipe);
  await expect(page.getByRole("alert")).toContainText("only PNG");
  for (const shift of [1, 2]) {
    const before = await lab.picture();
    save("lib/mask.png", pngOf({ shift }));
    await expect.poll(async () => shareDiffering(before, await lab.picture())).toBeGreaterThan(0);
    expectNative(await lab.picture(), recipe, settings);
  }
});

test("the server gives only what the recipe names, and only here", async ({
  lab,
  request,
  served: { folder, save, server, plugins },
}) => {
  const textAt = async (path) => (await request.get(lab.address + path)).text();
  expect(["127.0.0.1", "::1"]).toContain(server.httpServer.address().address);
  await expect(createServer({ plugins, server: { host: true } })).rejects.toThrow("this machine");
  for (const path of ["followed/diary.txt", "followed?path=diary.txt", `@fs${folder}/diary.txt`]) {
    expect(await textAt(path)).not.toContain("private words");
  }

  save("hills.noise", '# import "diary.txt"\nimage mask = "mask.png"\nmask(x, y)');
  save("mask.png", "a picture");
  await expect.poll(() => textAt("followed")).toContain("digest");
  expect(await textAt("followed")).not.toContain("private words");
  const [{ digest }] = JSON.parse(await textAt("followed")).images;
  expect(await textAt(`followed/${digest}`)).toBe("a picture");

  // Nothing is read for a text that has files written into it.
  save("hills.noise", 'import "diary.txt"\nx\n==> other.noise\n');
  await expect.poll(() => textAt("followed")).toContain("other.noise");
  expect(await textAt("followed")).not.toContain("private words");
  expect(await textAt(`followed/${digest}`)).toBe("");

  const { status, stderr } = spawnSync("./start", [join(folder, "none.noise")]);
  expect([status, String(stderr)]).toEqual([2, expect.stringContaining("is not a file")]);
});
