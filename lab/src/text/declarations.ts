// What a recipe's text declares. This reads the text alone, so it also serves one with an error.

import { sectionsOf } from "./files";

/** The param that a component such as `town.x` belongs to. */
export function declaredName(name: string): string {
  return name.split(".")[0];
}

/** The text without its comments. */
export function codeOf(text: string): string {
  return text.replace(/(["']).*?\1|#.*/g, (token) => (token[0] === "#" ? "" : token));
}

/** How long the default is that `text` begins with: up to its range, or its statement's end. */
export function defaultLength(text: string): number {
  let depth = 0;
  for (const { 0: token, index } of text.matchAll(/(["']).*?\1|#.*|[();\n]|(?<![a-z_])in\b/g)) {
    if (token === "(") depth++;
    else if (token === ")") depth--;
    else if (depth === 0 && !/^["']/.test(token)) return text.slice(0, index).trimEnd().length;
  }
  return text.trimEnd().length;
}

/** Each param's default, as it is written but without spaces. */
export function defaultsIn(recipe: string): Map<string, string> {
  const text = codeOf(sectionsOf(recipe)[0].text);
  const starts = text.matchAll(/(?:^|;)[ \t]*param[ \t]+([\p{L}\d_]+)[ \t]*=[ \t]*/gmu);
  const defaults = new Map<string, string>();
  for (const { 0: start, 1: name, index } of starts) {
    const rest = text.slice(index + start.length);
    defaults.set(name, rest.slice(0, defaultLength(rest)).replace(/\s/g, ""));
  }
  return defaults;
}

/** The lines such as `height in -200..800`. */
export function rangesIn(recipe: string): string {
  return String(recipe.match(/(?<=^|;)[ \t]*[\p{L}\d_]+[ \t]+in\b[^;#\n]*/gmu));
}
