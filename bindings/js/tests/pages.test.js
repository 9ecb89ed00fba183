// The package in Chromium, installed as npm would: with no bundler, and under Vite.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { cpSync, mkdtempSync, readdirSync, rmSync, statSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, test } from "node:test";

import { chromium } from "playwright-core";
import { build, createServer, preview } from "vite";

import { nativeSamples } from "./native.js";

const RECIPE = "fbm(perlin(x, y))";
const SCRIPT = `import { Field, init } from "noisefield";
  const sample = () => Field.parse("${RECIPE}").sample(0.3, 1.7);
  globalThis.result = init().then(sample, String);`;

const browser = await chromium.launch({
  executablePath: process.env.CHROMIUM ?? String(execFileSync("which", ["chromium"])).trim(),
});
after(() => browser.close());

/** Vite's options for a project with a copy of the package, since a linked one is treated apart. */
function project(context, head = "") {
  const root = mkdtempSync(join(tmpdir(), "noisefield-"));
  context.after(() => rmSync(root, { recursive: true }));
  for (const name of ["package.json", "dist"]) {
    const copy = join(root, "node_modules/noisefield", name);
    cpSync(new URL(`../${name}`, import.meta.url), copy, { recursive: true });
  }
  writeFileSync(join(root, "package.json"), "{}");
  writeFileSync(join(root, "main.js"), SCRIPT);
  writeFileSync(join(root, "index.html"), `${head}<script type="module" src="main.js"></script>`);
  const local = { host: "127.0.0.1", port: 0 };
  return { root, configFile: false, logLevel: "error", server: local, preview: local };
}

async function assertRuns(server) {
  const page = await browser.newPage();
  const errors = [];
  page.on("pageerror", (error) => errors.push(error.message));
  try {
    await page.goto(server.resolvedUrls.local[0]);
    const result = await page.evaluate(() => globalThis.result);
    assert.deepEqual([result, errors], [nativeSamples(RECIPE, [[0.3, 1.7]])[0], []]);
  } finally {
    await page.close();
    await server.close();
  }
}

test("a page with a plain import map runs it", async (context) => {
  const imports = { noisefield: "./node_modules/noisefield/dist/index.js" };
  const options = project(
    context,
    `<script type="importmap">${JSON.stringify({ imports })}</script>`,
  );
  // A preview serves a folder's files as they are.
  await assertRuns(await preview({ ...options, build: { outDir: "." } }));
});

test("Vite's development server runs it", async (context) => {
  // Vite sets this once in a process, by its first command.
  process.env.NODE_ENV = "development";
  await assertRuns(await (await createServer(project(context))).listen());
});

test("Vite's build runs it, and holds the module once", async (context) => {
  const options = project(context);
  process.env.NODE_ENV = "production";
  await build(options);
  const assets = join(options.root, "dist/assets");
  const large = readdirSync(assets).filter((name) => statSync(join(assets, name)).size > 100_000);
  assert.match(large.join(), /^noisefield[^,]*\.wasm$/);
  await assertRuns(await preview(options));
});

test("the example draws three things that move", async () => {
  const root = join(import.meta.dirname, "..");
  const local = { host: "127.0.0.1", port: 0 };
  const server = await preview({ root, configFile: false, build: { outDir: "." }, preview: local });
  const page = await browser.newPage({ viewport: { width: 300, height: 100 } });
  const errors = [];
  page.on("pageerror", (error) => errors.push(error.message));
  page.on("console", (message) => message.type() === "error" && errors.push(message.text()));
  try {
    await page.goto(`${server.resolvedUrls.local[0]}example/`);
    for (const x of [20, 120, 220]) {
      // A plain picture is a far smaller PNG.
      const seen = new Set();
      for (let tries = 0; seen.size < 2 && tries < 200 && errors.length === 0; tries++) {
        const png = await page.screenshot({ clip: { x, y: 35, width: 60, height: 60 } });
        if (png.length > 2000) seen.add(png.toString("base64"));
      }
      assert.deepEqual([seen.size, errors], [2, []], `at ${x}`);
    }
  } finally {
    await page.close();
    await server.close();
  }
});
