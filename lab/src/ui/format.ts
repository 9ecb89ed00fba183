/** A number in so many significant digits, with a true minus sign. */
export function brief(value: number, digits = 3): string {
  if (Number.isNaN(value)) return "NaN";
  const rounded = Number(value.toPrecision(digits));
  const size = Math.abs(rounded);
  const text =
    size !== 0 && (size < 1e-4 || size >= 1e7) ? rounded.toExponential() : String(rounded);
  return text.replace("Infinity", "∞").replaceAll("-", "−");
}

/** With more digits where the ends share their first ones, as 99.3 and 100.7 would. */
export function briefRange([low, high]: readonly [number, number], least = 3): string {
  const shared = Math.floor(Math.log10(Math.max(-low, high) / (high - low)));
  const digits = Number.isFinite(shared) ? Math.min(least + Math.max(0, shared), 8) : least;
  return `${brief(low, digits)} … ${brief(high, digits)}`;
}

export function capitalized(word: string): string {
  return word[0].toUpperCase() + word.slice(1);
}
