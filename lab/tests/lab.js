// Drives the lab as a user does, and reads back what it shows.

import { readFileSync } from "node:fs";
import { deflateSync, inflateSync } from "node:zlib";

import { PNG } from "pngjs";

/** The middle of a new scene's panels, and the units across their shorter side. */
export const HOME = { x: 4, y: 4, span: 8 };

export function fragmentOf(design, format = "v2") {
  return `#${format}.${deflateSync(JSON.stringify(design)).toString("base64url")}`;
}

export function designIn(link) {
  return JSON.parse(inflateSync(Buffer.from(link.split(/#v\d\./)[1], "base64url")));
}

export class Lab {
  constructor(page, address) {
    this.page = page;
    this.address = address;
    this.editor = page.getByRole("textbox", { name: "Recipe", exact: true });
    this.name = page.getByRole("textbox", { name: "Name of the design" });
    this.panels = page.getByRole("application");
  }

  /** Opens a scene, or the address with this fragment. */
  async visit(where = "scratch") {
    await this.page.goto(this.address + (where.startsWith("#") ? where : `#scene/${where}`));
    await this.drawn();
  }

  button(name) {
    return this.page.getByRole("button", { name, exact: true });
  }

  region(name) {
    return this.page.getByRole("region", { name, exact: true });
  }

  /** Waits until something has caught up with all that was done before. */
  async #settled(selector) {
    await this.page.locator(selector).waitFor();
    await this.page.evaluate(async (selector) => {
      const frame = () => new Promise(requestAnimationFrame);
      // A new size reaches the lab within a frame, and is busy in the next.
      await frame();
      do await frame();
      while (document.querySelector(selector).ariaBusy !== "false");
    }, selector);
  }

  drawn() {
    return this.#settled(".picture");
  }

  async measured() {
    await this.drawn();
    await this.#settled(".measures");
  }

  async openScene(title) {
    await this.button("Gallery").click();
    await this.page.getByRole("dialog").getByRole("button", { name: title, exact: true }).click();
  }

  async write(recipe) {
    await this.editor.focus();
    await this.page.keyboard.press("ControlOrMeta+a");
    await this.page.keyboard.insertText(recipe);
  }

  number(label) {
    return this.page.getByRole("spinbutton", { name: new RegExp(`^${label}(,|$)`) });
  }

  async setNumber(label, value) {
    const box = this.number(label);
    await box.fill(String(value));
    await box.press("Enter");
  }

  choose(label, option) {
    return this.page.getByRole("combobox", { name: label }).selectOption(option);
  }

  /** The text of one of the header's dialogs, after `prepare` has made its choices there. */
  async textFrom(dialog, prepare = async () => {}) {
    await this.button(dialog).click();
    await prepare();
    const text = await this.page.getByRole("dialog").getByRole("textbox").inputValue();
    await this.close();
    return text;
  }

  async close() {
    await this.page.keyboard.press("Escape");
    await this.page.locator("dialog").waitFor({ state: "detached" });
  }

  /** Opens the present design with some of its parts replaced, through a link. */
  async relink(parts) {
    const design = designIn(await this.textFrom("Share"));
    await this.follow(fragmentOf({ ...design, ...parts }));
  }

  /** Opens a share link in this tab. */
  async follow(fragment) {
    await this.page.evaluate((fragment) => (location.hash = fragment), fragment);
    await this.page.waitForFunction(() => !location.hash.startsWith("#v"));
  }

  /** Another tab of the same browser. */
  async tab() {
    return new Lab(await this.page.context().newPage(), this.address);
  }

  async designs() {
    await this.button("Designs").click();
    await this.page.getByRole("dialog").waitFor();
    const names = await this.page.locator("dialog li strong").allTextContents();
    await this.close();
    return names.sort();
  }

  async openDesign(name) {
    await this.button("Designs").click();
    await this.page.getByRole("dialog").getByRole("button", { name, exact: true }).click();
  }

  /** Drops files, given as their text or bytes by name, on the editor. */
  async drop(files) {
    const listed = Object.entries(files).map(([name, data]) => [
      name,
      Buffer.from(data).toString("latin1"),
    ]);
    const dataTransfer = await this.page.evaluateHandle((listed) => {
      const transfer = new DataTransfer();
      for (const [name, bytes] of listed)
        transfer.items.add(new File([Uint8Array.from(bytes, (byte) => byte.charCodeAt(0))], name));
      return transfer;
    }, listed);
    await this.editor.dispatchEvent("drop", { dataTransfer });
    await this.page.locator(".drop").waitFor({ state: "detached" });
  }

  /** The workers get no question until the function that this gives is called, as if they were slow. */
  async holdWorkers() {
    const release = await this.page.evaluateHandle(() => {
      const [{ postMessage }, held] = [Worker.prototype, []];
      Worker.prototype.postMessage = function (...message) {
        held.push(() => postMessage.apply(this, message));
      };
      return () => {
        Worker.prototype.postMessage = postMessage;
        for (const send of held) send();
      };
    });
    return () => release.evaluate((release) => release());
  }

  /** The text of an export: "Recipe", "Shader" or "Command". */
  exported(kind) {
    return this.textFrom("Export", () => this.page.getByRole("radio", { name: kind }).check());
  }

  async downloaded(button = "Download") {
    const [download] = await Promise.all([
      this.page.waitForEvent("download"),
      this.button(button).click(),
    ]);
    return { name: download.suggestedFilename(), bytes: readFileSync(await download.path()) };
  }

  /** The active panel's PNG export, 256 pixels wide. */
  async png() {
    await this.button("Export").click();
    await this.page.getByRole("radio", { name: "PNG" }).check();
    await this.choose("Size", "256");
    const { bytes } = await this.downloaded();
    await this.close();
    return PNG.sync.read(bytes);
  }

  /** Points at a pixel of the first panel, and gives what the readout says there, by name. */
  async readingAt(right, down) {
    const { x, y } = await this.panels.first().boundingBox();
    const readout = this.page.getByRole("status", { name: "Value under the pointer" });
    await this.page.mouse.move(0, 0);
    await readout.waitFor({ state: "detached" });
    await this.page.mouse.move(x + right + 0.5, y + down + 0.5);
    await readout.waitFor();
    const parts = await readout.locator("span").allTextContents();
    const words = parts.map((part) => part.replaceAll("−", "-").trim().split(" "));
    return Object.fromEntries(words.map(([name, value]) => [name, parseFloat(value)]));
  }

  /** The canvas under each panel, as pictures of pngjs. */
  async pictures() {
    await this.drawn();
    const { url, rects } = await this.page.evaluate(() => ({
      url: document.querySelector(".picture canvas").toDataURL(),
      rects: [...document.querySelectorAll(".panel")].map((panel) => [
        panel.offsetLeft,
        panel.offsetTop,
        panel.offsetWidth,
        panel.offsetHeight,
      ]),
    }));
    const whole = PNG.sync.read(Buffer.from(url.split(",")[1], "base64"));
    return rects.map(([left, top, width, height]) => {
      const picture = new PNG({ width, height });
      PNG.bitblt(whole, picture, left, top, width, height);
      return picture;
    });
  }

  async picture() {
    return (await this.pictures())[0];
  }
}
