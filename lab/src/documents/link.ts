// A link's fragment is the format, a dot, and the design as JSON, deflated, in base64url.
// zlib's checksum tells a cut-off link from a whole one.

import { type Design, FORMAT } from "../state/design";
import { usedImages } from "../text/files";
import { FORMATS, migrated } from "./migrate";

/** HeightLimits for the largest recipes, yet a small link cannot inflate to fill the memory. */
const MOST_BYTES = 8 << 20;

/** A link that cannot be opened. Its message is for the user. */
export class LinkError extends Error {}

export async function linkTo(design: Design): Promise<string> {
  // A link tells no more than the screen does.
  const recipes = design.recipes.map((recipe) => ({
    ...recipe,
    images: recipe.images && usedImages(recipe.text, recipe.images),
    fileText: undefined,
  }));
  const deflated = new Blob([JSON.stringify({ ...design, recipes, closed: [] })])
    .stream()
    .pipeThrough(new CompressionStream("deflate"));
  const bytes = new Uint8Array(await new Response(deflated).arrayBuffer());
  const base64 = btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
  const digits = base64.replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
  return new URL(`#${FORMAT}.${digits}`, location.href).href;
}

export async function readLink(fragment: string): Promise<Design> {
  // What follows the digits is the punctuation of the sentence that the link stood in.
  const [, format, digits] = /^#(v\d{1,6})\.([\w-]*)/.exec(fragment) ?? [];
  if (format !== undefined && !FORMATS.includes(format)) {
    throw new LinkError(`This link has the format ${format}, and this lab reads up to ${FORMAT}.`);
  }
  try {
    return migrated(format, JSON.parse(await inflate(digits ?? "")));
  } catch (error) {
    if (error instanceof LinkError) throw error;
    throw new LinkError("This link is cut off or damaged. Ask for it to be sent again, whole.");
  }
}

async function inflate(digits: string): Promise<string> {
  const binary = atob(digits.replaceAll("-", "+").replaceAll("_", "/"));
  const bytes = Uint8Array.from(binary, (letter) => letter.charCodeAt(0));
  const reader = new Blob([bytes])
    .stream()
    .pipeThrough(new DecompressionStream("deflate"))
    .getReader();
  const chunks: BlobPart[] = [];
  for (let size = 0; size <= MOST_BYTES;) {
    const { done, value } = await reader.read();
    if (done) return new Blob(chunks).text();
    chunks.push(value);
    size += value.length;
  }
  await reader.cancel();
  throw new LinkError(`This link holds more than the limit of ${MOST_BYTES >> 20} MiB.`);
}
