// Measures all that is on screen: each stage and octave, and the picture's spread and spectrum.

import type { Field, Range, StageReport, Warning } from "noisefield";

import { clamp } from "../state/design";
import { type Fields, attempt, fieldsOf } from "./fields";
import { type Sampling, type Spec, affordable } from "./spec";
import {
  type Histogram,
  type Spectrum,
  channelOf,
  extent,
  histogram,
  spectrum,
} from "./statistics";

/** Operations for each measurement, which keeps the heaviest recipe's to about a second. */
const BUDGET = 1e9;
/** A large panel is measured at this many samples. */
const MOST_SAMPLES = 300_000;
/** `inspect` needs 16 samples along an axis to tell aliasing. */
const LEAST_WINDOW = 24;
const THUMBNAIL_SIDE = 96;
const SPECTRUM_SIDES = [8, 256] as const;
/** Each costs a compilation, so only the last ones of a long recipe are shown. */
const MOST_STAGES = 32;
const MOST_FRACTALS = 8;

export interface Thumbnail {
  side: number;
  /** One array for a number, more for a vector. */
  channels: Float32Array[];
  range: Range;
  isColor: boolean;
}

export interface StageSurvey {
  name: string;
  thumbnail: Thumbnail;
  bounds: Range;
  /** The fractals that this stage is the first to use. */
  fractals: { call: string; octaves: Thumbnail[] }[];
}

export interface Survey {
  stages: StageSurvey[];
  stagesLeftOut: number;
  warnings: Warning[];
  histogram: Histogram;
  spectrum: Spectrum;
}

/** The largest square in the middle of `grid`, with `side` samples across. */
function square({ size, step, origin, time }: Sampling, side: number): Sampling {
  const finer = (step * Math.min(size[0], size[1])) / side;
  const [x, y] = [0, 1].map(
    (axis) => origin[axis] + ((size[axis] - 1) * step - (side - 1) * finer) / 2,
  );
  return { size: [side, side, 1], step: finer, origin: [x, y, origin[2]], time };
}

function channelsOn(field: Field, grid: Sampling): Float32Array[] {
  const samples = field.fill(grid);
  return Array.from({ length: field.channels }, (_, channel) =>
    channelOf(samples, field.channels, channel),
  );
}

function thumbnailGrid(field: Field, grid: Sampling): Sampling {
  return affordable(square(grid, THUMBNAIL_SIDE), field.info.cost, BUDGET / 8);
}

function surveyFractals(
  fields: Fields,
  grid: Sampling,
): (StageSurvey["fractals"][0] & { stage: string })[] {
  const { base } = fields;
  return base
    .fractals()
    .slice(0, MOST_FRACTALS)
    .flatMap(({ stage, span }, index) => {
      const field = attempt(() => fields.keep(`octaves ${index}`, () => base.octaves(index)));
      if (!field) return [];
      const small = thumbnailGrid(field, grid);
      const octaves = channelsOn(field, small).map((values) => ({
        side: small.size[0],
        channels: [values],
        range: extent(values),
        isColor: false,
      }));
      return [{ stage, call: base.recipe.slice(span.from, span.to), octaves }];
    });
}

function surveyStages(fields: Fields, reports: StageReport[], grid: Sampling): StageSurvey[] {
  const fractals = surveyFractals(fields, grid);
  return reports.map(({ name, min, max, bounds }) => {
    // A stage of coordinates cannot repeat alone, and is shown as it is.
    const field = attempt(() => fields.shown(name)) ?? fields.plain(name);
    const small = thumbnailGrid(field, grid);
    const channels = channelsOn(field, small);
    return {
      name,
      thumbnail: { side: small.size[0], channels, range: [min, max], isColor: field.info.isColor },
      bounds,
      fractals: fractals.filter(({ stage }) => stage === name),
    };
  });
}

function surveyPicture(fields: Fields, grid: Sampling): Pick<Survey, "histogram" | "spectrum"> {
  const field = fields.layer("picture");
  const { cost } = field.info;
  const shown = (where: Sampling): Float32Array[] =>
    channelsOn(field, where).slice(0, fields.isMapped ? 1 : 3);
  const side = clamp(2 ** Math.floor(Math.log2(BUDGET / cost) / 2), SPECTRUM_SIDES);
  const middle = square(grid, side);
  const sum = shown(middle).reduce((total, values) =>
    total.map((value, index) => value + values[index]),
  );
  return {
    histogram: histogram(shown(affordable(grid, cost, BUDGET))),
    spectrum: spectrum(sum, side, side * middle.step),
  };
}

/** Whether a warning is about the distance between samples. */
function isAboutStep({ message }: Warning): boolean {
  return /above the sampling rate|only at whole coordinates/.test(message);
}

/** Those of a thinned grid, but for what thinning itself can cause: the pixels are asked about that. */
function trueWarnings(
  field: Field,
  found: Warning[],
  thinned: Sampling,
  pixels: Sampling,
): Warning[] {
  if (thinned.step === pixels.step || !found.some(isAboutStep)) return found;
  const size = pixels.size.map((whole, axis) =>
    Math.min(whole, Math.max(thinned.size[axis], LEAST_WINDOW)),
  );
  const start = size.map((part, axis) => (pixels.size[axis] - part) >> 1);
  const { warnings } = field.inspect({ ...pixels, size, start });
  return [...found.filter((warning) => !isAboutStep(warning)), ...warnings.filter(isAboutStep)];
}

export function survey(spec: Spec, pixels: Sampling): Survey {
  const grid = affordable(pixels, 1, MOST_SAMPLES);
  const fields = fieldsOf(spec);
  const names = fields.base.info.stages.map(({ name }) => name);
  const output = names[names.length - 1];
  // Inspecting evaluates every stage, also those that the output does not use.
  const all = attempt(() => fields.keep("all", () => fields.base.outputs(...names))) ?? fields.base;
  const inspected = affordable(grid, all.info.cost + names.length, BUDGET);
  const shown = fields.shown(fields.stage);
  // All stages together may pass a limit that the shown one keeps to.
  const own = attempt(() => shown.inspect(inspected));
  const whole =
    fields.stage === output
      ? own
      : attempt(() => (attempt(() => fields.shown(output)) ?? fields.base).inspect(inspected));
  const reports = whole?.stages.slice(-MOST_STAGES) ?? [];
  return {
    stages: surveyStages(fields, reports, grid),
    stagesLeftOut: (whole?.stages ?? names).length - reports.length,
    warnings: trueWarnings(shown, own?.warnings ?? [], inspected, pixels),
    ...surveyPicture(fields, grid),
  };
}
