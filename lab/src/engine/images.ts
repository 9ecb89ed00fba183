// The pictures that this worker has decoded, and the parsing of a recipe with them.

import { Field, type Image, NoisefieldError } from "noisefield";

import { baseName, imagesIn } from "../text/files";
import { decodeImage } from "./decode";
import type { Source } from "./spec";

export interface ImageFile {
  id: string;
  path: string;
  file: Blob;
}

/** Those of other panels are kept, up to so many. */
const MOST_SPARE = 4;

/** By id, the latest last. A picture that cannot be read has the reason. */
const decoded = new Map<string, Image | string>();

/** Comes before a call that needs these pictures. Gives why any cannot be read. */
export async function loadImages(files: ImageFile[]): Promise<string[]> {
  const reasons = [];
  for (const { id, path, file } of files) {
    const image =
      decoded.get(id) ?? (await decodeImage(path, file).catch((error: Error) => error.message));
    decoded.delete(id);
    decoded.set(id, image);
    if (typeof image === "string") reasons.push(image);
  }
  for (const id of [...decoded.keys()].slice(0, -files.length - MOST_SPARE)) decoded.delete(id);
  return reasons;
}

export function parseWithImages({ text, images: ids }: Source): Field {
  const named = imagesIn(text).map((each) => ({ ...each, image: decoded.get(ids[each.path]) }));
  const images = named.flatMap(({ name, image }) =>
    typeof image === "object" ? [[name, image]] : [],
  );
  try {
    return Field.parse(text, { images: Object.fromEntries(images) });
  } catch (error) {
    const lacking = named.find(({ image }) => typeof image !== "object");
    const start = `cannot read the image \`${lacking?.name}\``;
    if (!lacking || !(error instanceof NoisefieldError) || !error.message.startsWith(start)) {
      throw error;
    }
    const { kind, span } = error;
    const message = `${start}: ${lacking.image ?? "this browser does not have it"}`;
    const help = `drop ${baseName(lacking.path)} on the page`;
    throw new NoisefieldError({ kind, message, span, help });
  }
}
