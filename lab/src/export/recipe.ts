import type { Build } from "../engine/build";
import { type Spec, valueOf } from "../engine/spec";

/** How long the default is that `text` begins with: up to its range, or its statement's end. */
function defaultLength(text: string): number {
  let depth = 0;
  for (const { 0: token, index } of text.matchAll(/#.*|[();\n]|(?<![a-z_])in\b/g)) {
    if (token === "(") depth++;
    else if (token === ")") depth--;
    else if (depth === 0) return text.slice(0, index).trimEnd().length;
  }
  return text.trimEnd().length;
}

/** The recipe with the sliders' values as its defaults. */
export function tunedRecipe({ params }: Build, { text, settings }: Spec): string {
  return params.reduceRight((tuned, param) => {
    const value = valueOf(param, settings);
    if (value === param.default) return tuned;
    const rest = tuned.slice(param.span.to).replace(/^\s*=\s*/, "");
    return tuned.slice(0, -rest.length) + value + rest.slice(defaultLength(rest));
  }, text);
}
