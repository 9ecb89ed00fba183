// Pictures for tests to drop.

import { encode } from "fast-png";

/** A PNG in which no two rows, columns or channels are alike. `kind` is as fast-png takes it. */
export function pngOf({ depth = 8, channels = 1, shift = 0, ...kind } = {}) {
  const [width, height] = [16, 9];
  const count = (width * height * channels * Math.min(depth, 8)) / 8;
  const levels = Array.from({ length: count }, (_, index) => (index + shift) ** 2 * 977);
  const data = (depth === 16 ? Uint16Array : Uint8Array).from(levels);
  return Buffer.from(encode({ width, height, depth, channels, data, ...kind }));
}
