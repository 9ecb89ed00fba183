// Reads a file that was dropped or chosen, by its kind.

import { workers } from "../model/workers";
import { MOST_IMAGE_BYTES, MOST_TEXT_BYTES, textOf } from "../text/files";
import { newId } from "./collection";
import { addImage } from "./images";

/** The library's limit. */
const MOST_GODOT_BYTES = 64 << 20;

export type Content =
  | { kind: "recipe"; text: string }
  | { kind: "godot"; text: string; warnings: string[] }
  | { kind: "image"; id: string };

async function readText(file: File, most: number): Promise<string> {
  return textOf(new Uint8Array(await file.slice(0, most + 1).arrayBuffer()), most);
}

/** The same file gets the same id, but for a site without HTTPS, where a browser has no digests. */
async function idOf(bytes: ArrayBuffer): Promise<string> {
  if (!isSecureContext) return newId();
  const digest = new Uint8Array(await crypto.subtle.digest("SHA-256", bytes));
  return Array.from(digest, (byte) => byte.toString(16).padStart(2, "0")).join("");
}

async function readImage(dropped: File): Promise<string> {
  if (dropped.size > MOST_IMAGE_BYTES) {
    throw new Error(`it is larger than ${MOST_IMAGE_BYTES >> 20} MiB`);
  }
  // A copy, since a `File` stops being readable when it changes on disk.
  const bytes = await dropped.arrayBuffer();
  const image = { id: await idOf(bytes), path: dropped.name, file: new Blob([bytes]) };
  const [reason] = await workers.compile.ask((engine) => engine.loadImages([image]));
  if (reason) throw new Error(reason);
  await addImage(image.id, image.file);
  return image.id;
}

/** Throws, with a reason for the user, if it cannot be read. */
export async function readFile(file: File): Promise<Content> {
  if (file.type.startsWith("image/") || /\.(png|jpe?g|r16|raw|exr|tiff?|npy)$/i.test(file.name)) {
    return { kind: "image", id: await readImage(file) };
  }
  if (!/\.(tres|tscn)$/i.test(file.name)) {
    return { kind: "recipe", text: await readText(file, MOST_TEXT_BYTES) };
  }
  const resource = await readText(file, MOST_GODOT_BYTES);
  const { recipe, warnings } = await workers.compile.ask((engine) =>
    engine.importResource(resource),
  );
  return { kind: "godot", text: recipe, warnings };
}
