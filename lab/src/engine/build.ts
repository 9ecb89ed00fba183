// Compiles a panel's recipe into the shaders that draw it.

import {
  type ErrorDetails,
  type Field,
  NoisefieldError,
  type Param,
  type Range,
  type Stage,
  type Warning,
} from "noisefield";

import type { View } from "../state/design";
import { type Fields, fieldsOf } from "./fields";
import type { LayerName, Spec } from "./spec";

/** Past either, a driver may take so long to compile or run a shader that the page freezes. */
const MOST_SHADER_COST = 60_000;
const MOST_SHADER_LETTERS = 200_000;

export interface Layer {
  /** GLSL ES, or `null` where a worker has to fill the layer. */
  shader: string | null;
  channels: number;
  cost: number;
  /** The members of the shader's `field_Params`, in order. */
  live: Param[];
  /** The params that are built into the code. */
  fixed: string[];
  usesTime: boolean;
}

export interface Build {
  spec: Spec;
  layers: Partial<Record<LayerName, Layer>>;
  stages: Stage[];
  params: Param[];
  warnings: Warning[];
  stage: string;
  pictureStage: string;
  subjectStage: string | undefined;
  view: View;
  isMapped: boolean;
  isDouble: boolean;
  usesZ: boolean;
  /** The default black and white of what goes through the colour map, or of the picture. */
  range: Range;
}

/** One of the two. */
export interface Outcome {
  build?: Build;
  error?: ErrorDetails;
}

function layerNames(fields: Fields): LayerName[] {
  const { shape, lattice } = fields.spec;
  if (shape === "flat") return lattice ? ["picture", "lattice"] : ["picture"];
  if (shape === "voxels" || shape === "grass") return ["subject"];
  return fields.shown(fields.stage).info.isColor && !fields.isMapped
    ? ["surface", "paint"]
    : ["surface"];
}

function layerOf(field: Field): Layer {
  const { cost, isDouble, params, uses } = field.info;
  // This hash magnifies a last bit, so the GPU's own sine would draw another field than is measured.
  const exact = /["']sine["']/.test(field.recipe);
  // In full, so that it takes every param of `live`.
  const options = { exact, record: "full" } as const;
  const shader = isDouble || cost > MOST_SHADER_COST ? null : field.shader("glsl-es", options);
  return {
    shader: shader && shader.length <= MOST_SHADER_LETTERS ? shader : null,
    channels: field.channels,
    cost,
    live: params.filter((param) => !param.shapesCode),
    fixed: params.filter((param) => param.shapesCode).map((param) => param.name),
    usesTime: uses.t,
  };
}

export function build(spec: Spec): Outcome {
  try {
    const fields = fieldsOf(spec);
    const layers = Object.fromEntries(
      layerNames(fields).map((name) => [name, layerOf(fields.layer(name))]),
    );
    const { stage, pictureStage, subjectStage, view, isMapped } = fields;
    const { stages, params, isDouble } = fields.base.info;
    const { warnings } = fields.shown(stage).info;
    const subject = fields.subject.info;
    const range = spec.shape === "flat" || layers.paint ? fields.range : fields.subjectRange;
    const names = { stage, pictureStage, subjectStage };
    const facts = { view, isMapped, isDouble, usesZ: subject.uses.z, range };
    return { build: { spec, layers, stages, params, warnings, ...names, ...facts } };
  } catch (error) {
    if (!(error instanceof NoisefieldError)) throw error;
    const { kind, message, span, help } = error;
    return { error: { kind, message, span, help } };
  }
}
