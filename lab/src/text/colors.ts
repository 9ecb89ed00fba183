// Colours as a recipe writes them.

import type { Param } from "noisefield";

/** Whether a param with these components is a colour. */
export function isColor([first]: Param[]): boolean {
  return first.name.endsWith(".r");
}

/** `#rrggbb` or `#rrggbbaa`, from channels of 0 to 1. */
export function hexOf(channels: number[]): string {
  const bytes = channels.map((channel) => Math.round(255 * channel));
  return `#${bytes.map((byte) => byte.toString(16).padStart(2, "0")).join("")}`;
}

/** The channels of `#rrggbb` or `#rgb`, if `text` is one. The `#` may be left out. */
export function channelsOf(text: string): number[] | undefined {
  const digits = /^#?([\da-f]{3}|[\da-f]{6})$/i.exec(text.trim())?.[1];
  const pairs = (digits?.length === 3 ? digits.replace(/./g, "$&$&") : digits)?.match(/../g);
  return pairs?.map((pair) => parseInt(pair, 16) / 255);
}
