// A recipe's params, as their controls need them.

import type { Field, Param } from "noisefield";

import { attempt, parsed } from "./fields";
import type { Source } from "./spec";

export interface Control extends Param {
  /** Whether its slider moves by whole numbers. */
  stepsByOne: boolean;
  /** Whether the recipe refuses a fraction, as a seed or a period does. */
  isWhole: boolean;
}

/** Each try compiles the recipe again. */
const MOST_TRIED = 12;

function refusesFractions(field: Field, { name, default: usual, range }: Param): boolean {
  const [low, high] = range ?? [-Infinity, Infinity];
  const near = [usual + 0.37, usual - 0.37].filter((value) => low <= value && value <= high);
  const isRefused = (value: number): boolean => {
    const other = attempt(() => field.withParam(name, value));
    other?.free();
    return !other;
  };
  return near.length > 0 && near.every(isRefused);
}

let last: { field: Field; controls: Control[] } | undefined;

export function controlsOf(source: Source): Control[] {
  const field = parsed(source);
  if (last?.field === field) return last.controls;
  const { params } = field.info;
  const tried = params
    .filter((param) => param.shapesCode && Number.isInteger(param.default))
    .slice(0, MOST_TRIED);
  const counts = [...source.text.matchAll(/\boctaves\s*=\s*([\p{L}\d_]+)\s*[,)]/gu)].map(
    (each) => each[1],
  );
  const controls = params.map((param) => {
    const isWhole = tried.includes(param) && refusesFractions(field, param);
    const isCount = tried.includes(param) && counts.includes(param.name);
    return { ...param, isWhole, stepsByOne: isWhole || isCount };
  });
  last = { field, controls };
  return controls;
}
