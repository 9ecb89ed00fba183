import type { Param } from "noisefield";

import type { Build } from "../engine/build";
import { type Spec, byDeclaration, valueOf } from "../engine/spec";
import { hexOf, isColor } from "../text/colors";
import { defaultLength } from "../text/declarations";

function literal(parts: Param[], values: number[]): string {
  if (parts.length === 1) return String(values[0]);
  if (!isColor(parts)) return `vec(${values.join(", ")})`;
  const isBytes = values.every((value) => value === Math.round(255 * value) / 255);
  const isHex = isBytes && values.every((value) => value >= 0 && value <= 1);
  return isHex ? `"${hexOf(values)}"` : `rgb(${values.join(", ")})`;
}

/** The recipe with the sliders' values as its defaults. */
export function tunedRecipe({ params }: Build, { text, settings }: Spec): string {
  return byDeclaration(params).reduceRight((tuned, parts) => {
    const values = parts.map((part) => valueOf(part, settings));
    if (parts.every((part, index) => part.default === values[index])) return tuned;
    const rest = tuned.slice(parts[0].span.to).replace(/^\s*=\s*/, "");
    return tuned.slice(0, -rest.length) + literal(parts, values) + rest.slice(defaultLength(rest));
  }, text);
}
