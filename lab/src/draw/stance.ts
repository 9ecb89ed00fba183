// Sets a shape's heights in the room that it has, whatever their size and level.

import type { Range } from "noisefield";

/** In the shape's own units, in which a terrain spans −1 to 1. */
export interface Room {
  /** What a height of 1 measures, at a lift of 1. */
  unit: number;
  /** Nothing may lie below the first. What lies above the second is lowered, if it can be. */
  levels: Range;
  /** The most from the lowest point to the highest, at a lift of 1. */
  relief: number;
}

export interface Stance {
  /** The height that lies at 0. */
  datum: number;
  /** What heights are multiplied by so that they fit: 1 or less. */
  squeeze: number;
  /** Where the highest point lies. */
  top: number;
}

export const AS_IT_IS: Stance = { datum: 0, squeeze: 1, top: 0 };

export function stanceOf([low, high]: Range, room: Room, lift: number): Stance {
  if (!(low <= high) || lift === 0) return AS_IT_IS;
  const squeeze = Math.min(1, room.relief / ((high - low) * room.unit));
  const scale = room.unit * lift * squeeze;
  const [[bottom, top], relief] = [room.levels, (high - low) * scale];
  const base = Math.max(bottom, Math.min(low * scale, top - relief));
  return { datum: base === low * scale ? 0 : low - base / scale, squeeze, top: base + relief };
}
