// Makes the gallery's cards and the manual's screenshot from the built lab. Build again afterwards.
import { writeFileSync } from "node:fs";

import { chromium } from "@playwright/test";
import { preview } from "vite";

import { launchOptions } from "../tests/browser.js";
import { Lab } from "../tests/lab.js";

const CARD = { width: 560, height: 350 };

const server = await preview({ preview: { port: 0 } });
const browser = await chromium.launch(launchOptions);
const page = await browser.newPage({
  viewport: { width: 1440, height: 900 },
  reducedMotion: "reduce",
});
page.setDefaultTimeout(0);
const lab = new Lab(page, server.resolvedUrls.local[0]);

await lab.visit("landscape");
await lab.measured();
await page.screenshot({ path: "../docs/pictures/lab.jpg", quality: 85 });

await page.addStyleTag({
  content: `.picture { flex: none; width: ${CARD.width}px; height: ${CARD.height}px }`,
});
await lab.button("Gallery").click();
const titles = await page.locator(".cards strong").allTextContents();
await lab.close();
for (const title of titles) {
  await lab.openScene(title);
  await lab.drawn();
  const [name, url] = await page.evaluate(() => [
    location.hash.replace("#scene/", ""),
    document.querySelector(".picture canvas").toDataURL("image/jpeg", 0.78),
  ]);
  writeFileSync(`src/gallery/pictures/${name}.jpg`, Buffer.from(url.split(",")[1], "base64"));
}
await browser.close();
await server.close();
