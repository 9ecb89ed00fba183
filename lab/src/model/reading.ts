// The values under the pointer, at the very place that the picture shows there.

import { computed, signal } from "@preact/signals";

import { drawn, placeUnder } from "../draw/picture";
import type { Reading } from "../engine/probe";
import type { Spot } from "../state/design";
import { follow } from "./follow";
import { ask } from "./workers";

export const pointer = signal<{ id: number; spot: Spot } | null>(null);
export const reading = signal<(Reading & { id: number }) | null>(null);

const asked = computed(() => pointer.value && { ...pointer.value, drawn: drawn.value });

/** The number with the fewest digits that is the same 32-bit float. */
function shortest(value: number): number {
  for (let digits = 1; digits < 10; digits++) {
    const short = Number(value.toPrecision(digits));
    if (Math.fround(short) === Math.fround(value)) return short;
  }
  return value;
}

export function keepReading(): void {
  follow(asked, async (question) => {
    const found = question && (await placeUnder(question.id, question.spot));
    if (!found) return void (reading.value = null);
    const { id, spec, build, time } = found.panel;
    const usesTime = Object.values(build.layers).some((layer) => layer.usesTime);
    const [x, y, z, t] = [
      ...[0, 1, 2].map((axis) => found.place[axis]),
      usesTime ? time : undefined,
    ].map((value) => (value === undefined || build.isDouble ? value : shortest(value)));
    reading.value = {
      id,
      ...(await ask("probe", spec, (engine) => engine.read(spec, { x, y, z, t }))),
    };
  });
}
