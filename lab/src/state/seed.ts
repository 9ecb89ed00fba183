/** A whole number of 64 bits, signed or not. JSON would round a large one, so that is its digits. */
export type Seed = number | string;

/** The seed that `text` spells, if any. */
export function seedOf(text: string): Seed | undefined {
  if (!/^-?\d{1,20}$/.test(text)) return undefined;
  const seed = BigInt(text);
  if (seed < -(2n ** 63n) || seed >= 2n ** 64n) return undefined;
  return Number.isSafeInteger(Number(seed)) ? Number(seed) : String(seed);
}
