import type { Build } from "../engine/build";
import { type Spec, valueOf } from "../engine/spec";
import { defaultLength } from "../text/declarations";

/** The recipe with the sliders' values as its defaults. */
export function tunedRecipe({ params }: Build, { text, settings }: Spec): string {
  return params.reduceRight((tuned, param) => {
    const value = valueOf(param, settings);
    if (value === param.default) return tuned;
    const rest = tuned.slice(param.span.to).replace(/^\s*=\s*/, "");
    return tuned.slice(0, -rest.length) + value + rest.slice(defaultLength(rest));
  }, text);
}
