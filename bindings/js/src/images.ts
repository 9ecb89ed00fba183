import { refuse } from "./error.js";
import { withinLimit } from "./grid.js";
import type { Image } from "./types.js";
import { checked, samples, sendText, wasm } from "./wasm.js";

/** The value that reads as 1. */
function white(data: Image["data"]): number {
  if (data instanceof Uint8Array || data instanceof Uint8ClampedArray) return 255;
  return data instanceof Uint16Array ? 65535 : 1;
}

/** Hands the module the images of the recipe that it parses next. */
export function sendImages(images: Readonly<Record<string, Image>>): void {
  wasm().nf_forget_images();
  for (const [name, image] of Object.entries(images)) {
    const { width, height, data } = image ?? refuse(`the image \`${name}\` is empty`);
    const channels = data?.length / (width * height);
    if (![width, height].every((side) => side === side >>> 0) || ![1, 2, 3, 4].includes(channels)) {
      refuse(`the image \`${name}\` needs a width, a height, and data with 1 to 4 numbers a pixel`);
    }
    const isCanvas = typeof ImageData !== "undefined" && image instanceof ImageData;
    const { flipY = isCanvas, isColor = isCanvas } = image;
    const [pixels, row, most] = [samples(withinLimit(data.length)), width * channels, white(data)];
    for (let y = 0; y < height; y++) {
      const from = (flipY ? height - 1 - y : y) * row;
      for (let x = 0; x < row; x++) pixels[y * row + x] = (data[from + x] ?? NaN) / most;
    }
    sendText(name, "an image's name");
    checked(wasm().nf_image(width, height, channels, isColor ? 1 : 0));
  }
}
