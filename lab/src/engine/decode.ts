// Reads a picture's file as the command does. A canvas would round 16 bits to 8, turn grey into a
// colour, and lose the colour of clear pixels, so only JPEG goes through one.

import { convertIndexedToRgb, decode, hasPngSignature } from "fast-png";
import type { Image } from "noisefield";

/** Each worker holds the pixels as floats. */
const LONGEST_SIDE = 8193;

function checkSize(width: number, height: number): void {
  if (width * height > LONGEST_SIDE ** 2) {
    throw new Error(`it has more than ${LONGEST_SIDE} × ${LONGEST_SIDE} pixels`);
  }
}

function undamaged<T>(work: () => T): T {
  try {
    return work();
  } catch (cause) {
    throw new Error("it is cut short or damaged", { cause });
  }
}

function png(bytes: Uint8Array): Image {
  const header = new DataView(bytes.buffer);
  checkSize(...undamaged(() => [header.getUint32(16), header.getUint32(20)] as const));
  if (bytes[24] < 8 && bytes[28] !== 0) {
    throw new Error("it is interlaced at under 8 bits; save it without interlacing");
  }
  const file = undamaged(() => decode(bytes, { checkCrc: true }));
  const { width, height, depth, channels, transparency } = file;
  // A file of true colours may suggest a palette too.
  const isIndexed = file.palette !== undefined && channels === 1;
  if (isIndexed) return { width, height, data: undamaged(() => convertIndexedToRgb(file)) };

  const level = (value: number): number => (depth < 8 ? (value * 255) / (2 ** depth - 1) : value);
  const palette = Array.from({ length: 16 }, (_, value) => [level(value)]);
  const data = depth < 8 ? undamaged(() => convertIndexedToRgb({ ...file, palette })) : file.data;
  if (!transparency) return { width, height, data };

  // One colour stands for clear, and that makes an alpha channel.
  const withAlpha = new (depth === 16 ? Uint16Array : Uint8Array)(width * height * (channels + 1));
  for (let pixel = 0; pixel < width * height; pixel++) {
    const color = data.subarray(pixel * channels, (pixel + 1) * channels);
    const isClear = color.every((value, channel) => value === level(transparency[channel]));
    withAlpha.set([...color, isClear ? 0 : 0xffff], pixel * (channels + 1));
  }
  return { width, height, data: withAlpha };
}

/** The width, the height and the count of components in a JPEG's frame header. */
function jpegFrame(bytes: Uint8Array): number[] {
  const view = new DataView(bytes.buffer);
  for (let at = 2; ;) {
    const marker = view.getUint8(at + 1);
    if (marker >> 4 === 0xc && ![0xc4, 0xc8, 0xcc].includes(marker)) {
      return [view.getUint16(at + 7), view.getUint16(at + 5), view.getUint8(at + 9)];
    }
    at += marker === 0xff ? 1 : 2 + view.getUint16(at + 2);
  }
}

async function jpeg(file: Blob, bytes: Uint8Array): Promise<Image> {
  const [columns, rows, components] = undamaged(() => jpegFrame(bytes));
  checkSize(columns, rows);
  const bitmap = await createImageBitmap(file, { colorSpaceConversion: "none" }).catch(() => {
    throw new Error("it is cut short or damaged");
  });
  const { width, height } = bitmap;
  const canvas = new OffscreenCanvas(width, height).getContext("2d");
  if (!canvas) throw new Error("the browser has no canvas for it");
  canvas.drawImage(bitmap, 0, 0);
  bitmap.close();
  const [rgba, channels] = [canvas.getImageData(0, 0, width, height).data, components > 1 ? 3 : 1];
  const data = new Uint8Array(width * height * channels).map(
    (_, index) => rgba[4 * Math.floor(index / channels) + (index % channels)],
  );
  return { width, height, data };
}

function raw(bytes: Uint8Array): Image {
  const side = Math.sqrt(bytes.length / 2);
  if (!Number.isInteger(side) || side === 0) throw new Error("it is no square of 16-bit heights");
  checkSize(side, side);
  return { width: side, height: side, data: new Uint16Array(bytes.buffer) };
}

/** Throws, with a reason for the user, if it cannot be read. */
export async function decodeImage(path: string, file: Blob): Promise<Image> {
  const bytes = new Uint8Array(await file.arrayBuffer());
  let image;
  if (/\.(r16|raw)$/i.test(path)) image = raw(bytes);
  else if (hasPngSignature(bytes)) image = png(bytes);
  else if (bytes[0] === 0xff && bytes[1] === 0xd8) image = await jpeg(file, bytes);
  else throw new Error("the lab reads only PNG, JPEG, .r16 and .raw pictures");
  return { ...image, flipY: true, isColor: true };
}
