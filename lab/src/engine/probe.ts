// Measures at a point, and along a line.

import { type ByInput, NoisefieldError } from "noisefield";

import { type Fields, fieldsOf } from "./fields";
import type { Spec } from "./spec";

export type Place = [x: number, y: number];

export interface Reading {
  /** Without the inputs that the picture has no use for. */
  place: Partial<ByInput<number>>;
  values: { name: string; channels: number[] }[];
}

export interface Profile {
  stage: string;
  /** Value, slope and curvature. The last ones may be absent. */
  curves: Float32Array[];
  /** Whether those would pass a limit of the library. If not, a noise lacks a third derivative. */
  isTooHeavy: boolean;
  /** Where grid lines cross, from 0 to 1 along the line. */
  crossings: number[];
  length: number;
}

const PROFILE_SAMPLES = 600;
const PROFILE_BUDGET = 3e7;

/** The chosen stage at a place, the number behind it, and the view of that. */
export function read(spec: Spec, place: Reading["place"]): Reading {
  const { x = 0, y = 0, z = 0, t = 0 } = place;
  const fields = fieldsOf(spec);
  const named = new Map([[fields.stage, fields.shown(fields.stage)]]);
  if (fields.subjectStage) named.set(fields.subjectStage, fields.subject);
  if (fields.view === "slope" || fields.view === "normal")
    named.set(fields.view, fields.layer("picture"));
  const values = [...named].map(([name, field]) => ({
    name,
    channels: [...field.sampleMany([x, y, z, t], 4)],
  }));
  return { place, values };
}

function crossings(fields: Fields, points: number[], time: number): number[] {
  const cells = fields.layer("lattice").sampleMany(points, 2, { time }).map(Math.floor);
  const count = points.length / 2;
  const found = [];
  for (let index = 1; index < count; index++) {
    if ([2, 3].some((axis) => cells[4 * index + axis] !== cells[4 * index - 4 + axis])) {
      found.push((index - 0.5) / (count - 1));
    }
  }
  return found;
}

export function profile(spec: Spec, [from, to]: [Place, Place], time: number): Profile {
  const fields = fieldsOf(spec);
  const count = Math.min(
    PROFILE_SAMPLES,
    2 + Math.floor(PROFILE_BUDGET / fields.subject.info.cost),
  );
  const run = [to[0] - from[0], to[1] - from[1]];
  const length = Math.hypot(...run);
  const [dx, dy] = run.map((part) => part / (length || 1));
  const points = Array.from(
    { length: 2 * count },
    (_, index) => from[index % 2] + (run[index % 2] * (index >> 1)) / (count - 1),
  );

  let isTooHeavy = false;
  /** The weighted sum of an expression's channels, so that turning the line compiles nothing. */
  const along = (expression: string, weights: number[]): Float32Array | undefined => {
    let samples: Float32Array;
    try {
      samples = fields.ofSubject(expression).sampleMany(points, 2, { time });
    } catch (error) {
      if (!(error instanceof NoisefieldError)) throw error;
      isTooHeavy ||= error.kind === "limit";
      return undefined;
    }
    return Float32Array.from({ length: count }, (_, index) =>
      weights.reduce(
        (sum, weight, part) => sum + weight * samples[index * weights.length + part],
        0,
      ),
    );
  };
  const curves = [
    along("output", [1]),
    along("gradient(output, x, y)", [dx, dy]),
    along("vec(diff(output, x, x), diff(output, x, y), diff(output, y, y))", [
      dx * dx,
      2 * dx * dy,
      dy * dy,
    ]),
  ];
  return {
    stage: fields.subjectStage ?? `${fields.stage}.x`,
    curves: curves.filter((curve) => curve !== undefined),
    isTooHeavy,
    crossings: crossings(fields, points, time),
    length,
  };
}
