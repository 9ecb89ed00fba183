// A recipe and the files that it names, as the library's `with_imports` joins them. The page and
// the development server both use this.

const HEADING = "==> ";
const MOST_IMPORTS = 200;

/** The library refuses a longer recipe. */
export const MOST_TEXT_BYTES = 1 << 20;

/** The editor has one kind of line end, and spans must count as it does. */
export function withPlainLineEnds(text: string): string {
  return text.replace(/\r\n?/g, "\n");
}

/** Throws, with a reason for the user, if the bytes are no text. */
export function textOf(bytes: Uint8Array): string {
  if (bytes.length > MOST_TEXT_BYTES)
    throw new Error("it is longer than a recipe's limit of 1 MiB");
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

/** The words in quotes that follow `lead`, outside comments. */
function quotedAfter(lead: string, text: string): string[] {
  const pattern = new RegExp(`#.*|(?<![\\p{L}\\d_])(${lead})?("[^"\\n]*"|'[^'\\n]*')`, "gu");
  return [...text.matchAll(pattern)].flatMap(([, led, word]) => (led ? [word.slice(1, -1)] : []));
}

/** The files of a recipe's `image` lines, as it writes them. */
export function imagesIn(text: string): string[] {
  return [...new Set(quotedAfter("image[ \\t]+[\\p{L}\\d_]+\\s*=\\s*", sectionsOf(text)[0].text))];
}

/** The files that are imported, and not yet written below the recipe. */
export function missingImports(text: string): string[] {
  const sections = sectionsOf(text);
  const named = sections.flatMap(({ path, text }) =>
    quotedAfter("import[ \\t]*", text).map((written) => resolved(path, written)),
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
