// Black and white for what has no declared range, and does not fit the default one.

import type { Field, Range } from "noisefield";

import { type Sampling, affordable, stepsOf } from "./spec";

const SIDE = 96;
const BUDGET = 5e7;

/** What `noisefield render` shows by default, with few samples. */
function homeGrid({ info: { area, cost } }: Field): Sampling {
  const [width, height] = area ? area.size.map((count) => (count - 1) * area.step) : [8, 8];
  const [x, y] = area?.origin ?? [0, 0];
  const grid: Sampling = { size: [SIDE, SIDE, 1], step: width / SIDE, origin: [x, y, 0], time: 0 };
  return affordable({ ...grid, rise: height / width }, cost, BUDGET);
}

function fillHome(field: Field): Float32Array {
  const grid = homeGrid(field);
  const { size, origin } = grid;
  return field.fill({ size, origin, step: stepsOf(grid) });
}

/** The least of 1, 2 or 5 × 10ⁿ that is no less than `value`, which is above 0. */
function roundUp(value: number): number {
  const power = 10 ** Math.floor(Math.log10(value));
  return power * ([1, 2, 5].find((digit) => digit * power >= value) ?? 10);
}

/** At seed 0 and the params' defaults, so that no seed, slider or move changes the range. */
function homeSamples(field: Field): Float32Array {
  let plain = field.withSeed(0);
  for (const { name, default: value } of field.info.params) {
    const next = plain.withParam(name, value);
    plain.free();
    plain = next;
  }
  const samples = fillHome(plain);
  plain.free();
  return samples;
}

/** As `noisefield render` does: where over 1% would clip, a round range that holds all. */
export function fitted(field: Field, [low, high]: Range): Range {
  const samples = homeSamples(field);
  const finite = samples.filter(Number.isFinite);
  const slack = (high - low) / 510;
  const clipped = finite.filter((value) => value < low - slack || value > high + slack);
  if (clipped.length <= samples.length / 100) return [low, high];
  const end = roundUp(finite.reduce((most, value) => Math.max(most, Math.abs(value)), 1));
  return [low === 0 && finite.every((value) => value >= -end / 510) ? 0 : -end, end];
}

/**
 * Slopes grow with a slider's frequency, and no other bake has to match them. So they are fitted at
 * the present params, to a round number that holds all but the steepest 1%.
 */
export function fittedSlopes(field: Field): Range {
  const plain = field.withSeed(0);
  const samples = fillHome(plain);
  plain.free();
  const sorted = samples.filter(Number.isFinite).sort();
  const steep = sorted[Math.floor(0.99 * sorted.length)];
  // Like the command, it keeps 0 to 1 for as long as that shows something.
  return [0, steep > 1 || (steep > 0 && steep < 0.05) ? roundUp(steep) : 1];
}
