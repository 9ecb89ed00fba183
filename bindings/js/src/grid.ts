// Checks what callers say of grids and boxes, since WebAssembly would turn anything into a number.

import { refuse } from "./error.js";
import type { ByInput, Grid, Range } from "./types.js";
import { sendNumbers } from "./wasm.js";

/** A gibibyte of samples, which is a quarter of all that WebAssembly can address. */
const MOST_NUMBERS = 2 ** 28;

const INPUTS = ["x", "y", "z", "t"] as const;

export function withinLimit(count: number): number {
  if (count <= MOST_NUMBERS) return count;
  return refuse(`${count} numbers pass the limit of 2²⁸ in one call; work in chunks`, "limit");
}

export function aNumber(value: unknown, what: string): number {
  if (typeof value === "number" && !Number.isNaN(value)) return value;
  return refuse(`${what} must be a number, not ${String(value)}`);
}

function byAxis(
  given: readonly number[],
  rest: number,
  what: string,
  isValid: (value: number) => boolean,
): number[] {
  if (!Array.isArray(given) || given.length < 1 || given.length > 3 || !given.every(isValid)) {
    refuse(`a grid's ${what}, one for each of 1 to 3 axes, not ${String(given)}`);
  }
  return [0, 1, 2].map((axis) => given[axis] ?? rest);
}

/** Sends a grid to the module, and gives how many samples it has. */
export function sendGrid(grid: Grid): number {
  if (typeof grid !== "object" || grid === null) refuse("a grid is an object: { size, step }");
  const { size, step, origin = [0], start = [0], time = 0, ...others } = grid;
  for (const key of Object.keys(others)) {
    refuse(`a grid has size, step, origin, start and time, but no ${key}`);
  }
  const isCount = (length: number): boolean => Number.isSafeInteger(length) && length >= 0;
  const sizes = byAxis(size, 1, "size must be whole numbers from 0", isCount);
  const steps = Array.isArray(step) ? step : [step];
  sendNumbers([
    ...sizes,
    ...byAxis(origin, 0, "origin must be finite numbers", Number.isFinite),
    ...byAxis(start, 0, "start must be whole numbers within ±2⁵³", Number.isSafeInteger),
    ...byAxis(steps, steps.at(-1), "step must be a finite number, or", Number.isFinite),
    aNumber(time, "a grid's time"),
    size.length,
  ]);
  return withinLimit(sizes[0] * sizes[1] * sizes[2]);
}

/** The values for x, y, z and t in turn. */
export function byInput<T>(given: Partial<ByInput<T>>, rest: T, what: string): T[] {
  const isKnown = (key: string): boolean => INPUTS.some((input) => input === key);
  if (typeof given !== "object" || given === null || !Object.keys(given).every(isKnown)) {
    refuse(`${what} must be an object with some of the keys x, y, z and t`);
  }
  return INPUTS.map((input) => given[input] ?? rest);
}

export function sendBox(box: Partial<ByInput<Range>>): void {
  const ends = byInput<Range>(box, [0, 0], "a box").flatMap((range) =>
    [range[0], range[1]].map((end) => aNumber(end, "each end of a box's [low, high]")),
  );
  sendNumbers(ends);
}
