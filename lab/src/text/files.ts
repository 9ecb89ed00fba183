// A recipe and the files that it names, as the library's `with_imports` joins them. The page and
// the development server both use this.

const HEADING = "==> ";
const MOST_IMPORTS = 200;

/** The library refuses a longer recipe. */
export const MOST_TEXT_BYTES = 1 << 20;
export const MOST_IMAGE_BYTES = 256 << 20;

/** The editor has one kind of line end, and spans must count as it does. */
export function withPlainLineEnds(text: string): string {
  return text.replace(/\r\n?/g, "\n");
}

/** Throws, with a reason for the user, if the bytes are no text. */
export function textOf(bytes: Uint8Array, most = MOST_TEXT_BYTES): string {
  if (bytes.length > most) throw new Error(`it is longer than the limit of ${most >> 20} MiB`);
  try {
    if (!bytes.includes(0)) {
      return withPlainLineEnds(new TextDecoder("utf-8", { fatal: true }).decode(bytes));
    }
  } catch {
    // The same reason serves.
  }
  throw new Error("it is not UTF-8 text");
}

/** The recipe itself, whose path is empty, and then each file that is written below it. */
export function sectionsOf(text: string): { path: string; text: string }[] {
  const [own, ...rest] = text.split(new RegExp(`^${HEADING}(.*)\\n?`, "m"));
  const below = rest.flatMap((path, index) =>
    index % 2 ? [] : [{ path: path.trim(), text: rest[index + 1] }],
  );
  return [{ path: "", text: own }, ...below];
}

/** The path, from the recipe's folder, of what the file `importer` calls `written`. */
function resolved(importer: string, written: string): string {
  const path = written.trim().replaceAll("\\", "/");
  if (/^(.:)?\//.test(path)) return path;
  const parts = importer.split("/").slice(0, -1);
  for (const part of path.split("/")) {
    if (part === ".." && !["", "..", undefined].includes(parts.at(-1))) parts.pop();
    else if (part !== "" && part !== ".") parts.push(part);
  }
  return parts.join("/");
}

/** The paths in quotes that follow `pattern`, outside comments, and what it matched. */
function quotedAfter(pattern: string, text: string): { lead: string; path: string }[] {
  const all = new RegExp(`#.*|(?<![\\p{L}\\d_])(${pattern})?("[^"\\n]*"|'[^'\\n]*')`, "gu");
  return [...text.matchAll(all)].flatMap(([, lead, word]) =>
    lead ? [{ lead, path: word.slice(1, -1) }] : [],
  );
}

/** A recipe's `image` lines, with each path as it is written. */
export function imagesIn(text: string): { name: string; path: string }[] {
  const found = quotedAfter("image[ \\t]+[\\p{L}\\d_]+\\s*=\\s*", sectionsOf(text)[0].text);
  return found.map(({ lead, path }) => ({ name: lead.split(/[\s=]+/)[1], path }));
}

/** The part of `ids` whose paths `text` names. */
export function usedImages(text: string, ids: Record<string, string> = {}): Record<string, string> {
  const paths = imagesIn(text).map(({ path }) => path);
  return Object.fromEntries(Object.entries(ids).filter(([path]) => paths.includes(path)));
}

/** The files that are imported, and not yet written below the recipe. */
export function missingImports(text: string): string[] {
  const sections = sectionsOf(text);
  const named = sections.flatMap(({ path, text }) =>
    quotedAfter("import[ \\t]*", text).map((named) => resolved(path, named.path)),
  );
  return [...new Set(named)].filter((path) => !sections.some((each) => each.path === path));
}

/** `text` with each missing import that `read` gives written below it. */
export function withImports(text: string, read: (path: string) => string | undefined): string {
  const asked = new Set<string>();
  while (asked.size <= MOST_IMPORTS && text.length <= MOST_TEXT_BYTES) {
    const path = missingImports(text).find((each) => !asked.has(each));
    if (path === undefined) break;
    asked.add(path);
    const file = read(path);
    if (file !== undefined) text += `\n${HEADING}${path}\n${file}`;
  }
  return text;
}

export function baseName(path: string): string {
  return path.replace(/^.*[/\\]/, "");
}
