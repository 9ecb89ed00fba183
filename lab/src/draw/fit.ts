// Shifts and scales a shape's heights so that it stays in the frame, whatever their size and level.

import type { Range } from "noisefield";

/** In the shape's own units, in which a terrain spans −1 to 1. */
export interface HeightLimits {
  /** What a height of 1 measures, at a lift of 1. */
  unit: number;
  /** Nothing may lie below the first. What lies above the second is lowered, if it can be. */
  levels: Range;
  /** The most from the lowest point to the highest, at a lift of 1. */
  relief: number;
}

export interface HeightFit {
  /** The height that lies at 0. */
  datum: number;
  /** What heights are multiplied by so that they fit: 1 or less. */
  shrink: number;
  /** Where the highest point lies. */
  top: number;
}

export const UNFITTED: HeightFit = { datum: 0, shrink: 1, top: 0 };

export function fitHeights([low, high]: Range, limits: HeightLimits, lift: number): HeightFit {
  if (!(low <= high) || lift === 0) return UNFITTED;
  const shrink = Math.min(1, limits.relief / ((high - low) * limits.unit));
  const scale = limits.unit * lift * shrink;
  const [[bottom, top], relief] = [limits.levels, (high - low) * scale];
  const base = Math.max(bottom, Math.min(low * scale, top - relief));
  return { datum: base === low * scale ? 0 : low - base / scale, shrink, top: base + relief };
}
