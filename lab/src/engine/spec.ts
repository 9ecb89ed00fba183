// What the page asks of a worker. Both sides import this.

import type { Grid, Param } from "noisefield";

import { type Settings, type Shape, type View, clamp } from "../state/design";
import type { Seed } from "../state/seed";
import { declaredName } from "../text/declarations";

/** All that parsing needs. */
export interface Source {
  text: string;
  /** The id of each picture, by its path. */
  images: Record<string, string>;
}

/** All that decides which fields a panel shows. */
export interface Spec extends Source {
  settings: Settings;
  seed: Seed;
  stage: string | null;
  /** The size of a tile, if the field is to repeat. */
  tile: number | null;
  view: View;
  hasColormap: boolean;
  shape: Shape;
  lattice: boolean;
}

/**
 * The fields of a panel. `picture` is the flat view, as the command would write it. `subject` is the
 * one number behind it, `surface` that with its gradient, and `paint` its own colours. `lattice`
 * has a place that is whole on grid lines: its fraction, and then its remainder by 1024.
 */
export type LayerName = "picture" | "subject" | "surface" | "paint" | "lattice";

/** Where a layer is sampled: on a grid, or on a sphere by longitude and latitude. */
export interface Sampling extends Grid {
  size: [number, number, number];
  step: number;
  /** For a sphere, its centre. */
  origin: [number, number, number];
  time: number;
  radius?: number;
  /** The step along y, in steps along x. It is 1 if absent. */
  rise?: number;
}

export function stepsOf({ step, rise = 1 }: Sampling): number[] {
  return [step, step * rise, step];
}

/** Where the sample with these numbers lies, as the library has it. */
export function placeAt(sampling: Sampling, index: number[]): number[] {
  const steps = stepsOf(sampling);
  return index.map((at, axis) => sampling.origin[axis] + at * steps[axis]);
}

/** A setting outlives edits of the recipe, so it may lie outside its param's range. */
export function valueOf(param: Param, settings: Settings): number {
  if (!Object.hasOwn(settings, param.name)) return param.default;
  return clamp(settings[param.name], param.range ?? [-Infinity, Infinity]);
}

/** Each declared param as its components: one for a number, more for a vector or a colour. */
export function byDeclaration<T extends Param>(params: T[]): T[][] {
  const groups = new Map<string, T[]>();
  for (const param of params) {
    const name = declaredName(param.name);
    groups.set(name, [...(groups.get(name) ?? []), param]);
  }
  return [...groups.values()];
}

/** The same place with fewer samples, if so many of `cost` each would pass `budget`. */
export function affordable(sampling: Sampling, cost: number, budget: number): Sampling {
  const { size, step, origin, radius } = sampling;
  const axes = size[2] > 1 ? 3 : 2;
  const coarser = ((size[0] * size[1] * size[2] * cost) / budget) ** (1 / axes);
  if (coarser <= 1) return sampling;
  const width = Math.ceil(size[0] / coarser);
  const scale = size[0] / width;
  const fewer = size.map((length) => Math.max(1, Math.round(length / scale))) as Sampling["size"];
  const steps = stepsOf(sampling);
  const centered = origin.map(
    (first, axis) => first + ((size[axis] - 1 - (fewer[axis] - 1) * scale) * steps[axis]) / 2,
  ) as Sampling["origin"];
  return { ...sampling, size: fewer, step: step * scale, origin: radius ? origin : centered };
}
