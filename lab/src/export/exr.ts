// A shader's texture as OpenEXR: one channel of 32-bit floats, uncompressed, a line to a block.

import type { Shader } from "noisefield";

const ints = (...values: number[]): number[] => [...new Uint8Array(Int32Array.from(values).buffer)];
const ONE = 0x3f800000;
const FLOAT = 2;

function text(word: string): number[] {
  return [...new TextEncoder().encode(word), 0];
}

function attribute(name: string, type: string, value: number[]): number[] {
  return [...text(name), ...text(type), ...ints(value.length), ...value];
}

/** `isFlipped` puts row 0 last, for a host whose loader turns pictures over. */
export function exrOf({ width, height, data }: Shader["textures"][0], isFlipped: boolean): Blob {
  const window = ints(0, 0, width - 1, height - 1);
  const header = Uint8Array.from([
    ...ints(20000630, 2),
    ...attribute("channels", "chlist", [...text("Y"), ...ints(FLOAT, 0, 1, 1), 0]),
    ...attribute("compression", "compression", [0]),
    ...attribute("dataWindow", "box2i", window),
    ...attribute("displayWindow", "box2i", window),
    ...attribute("lineOrder", "lineOrder", [0]),
    ...attribute("pixelAspectRatio", "float", ints(ONE)),
    ...attribute("screenWindowCenter", "v2f", ints(0, 0)),
    ...attribute("screenWindowWidth", "float", ints(ONE)),
    0,
  ]);
  const offsets = BigUint64Array.from({ length: height }, (_, line) =>
    BigInt(header.length + 8 * height + line * (8 + 4 * width)),
  );
  const blocks = Array.from({ length: height }, (_, line) => {
    const row = isFlipped ? height - 1 - line : line;
    return [Int32Array.of(line, 4 * width), data.slice(row * width, (row + 1) * width)];
  });
  return new Blob([header, offsets, ...blocks.flat()]);
}
