import { LONGEST_NAME } from "./design";

/** `wanted`, or else that with the first number after it that makes a name not yet taken. */
export function freeName(wanted: string, taken: string[], gap = " "): string {
  if (wanted.length <= LONGEST_NAME && !taken.includes(wanted)) return wanted;
  const stem = wanted.replace(new RegExp(`${gap}\\d{1,3}$`), "").slice(0, LONGEST_NAME - 10);
  for (let number = 2; ; number++) {
    if (!taken.includes(stem + gap + number)) return stem + gap + number;
  }
}
