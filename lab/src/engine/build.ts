// Compiles a panel's recipe into the shaders that draw it.

import {
  type ErrorDetails,
  type Field,
  type FieldInfo,
  NoisefieldError,
  type Param,
  type Range,
  type Shader,
  type Stage,
  type Warning,
} from "noisefield";

import type { View } from "../state/design";
import { type Fields, attempt, fieldsOf } from "./fields";
import { type Control, controlsOf } from "./params";
import { type Gpu, shaderOf } from "./shader";
import { type LayerName, type Spec, byDeclaration, valueOf } from "./spec";

export interface Layer {
  /** GLSL ES, or `null` where a worker has to fill the layer. */
  shader: Shader | null;
  channels: number;
  cost: number;
  /** The members of the shader's `field_Params`, in order, each as its components. */
  live: Param[][];
  /** The params that are built into the code. */
  fixed: string[];
  usesTime: boolean;
}

export interface Build {
  /** What was asked for, but for a fallback. */
  spec: Spec;
  /** Why a sound recipe is not shown in the way that was asked for, and what is shown. */
  fallback?: Warning & { title: string };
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
  area: FieldInfo["area"];
  usesZ: boolean;
  /** The default black and white of what goes through the colour map, or of the picture. */
  range: Range;
}

/** A build or an error. */
export interface Outcome {
  /** Also where their values are the error, so that a slider can put that right. */
  controls?: Control[];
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

function layerOf(field: Field, gpu: Gpu): Layer {
  const { cost, params, uses } = field.info;
  const declared = byDeclaration(params);
  const isLive = (parts: Param[]): boolean => parts.every((part) => !part.shapesCode);
  return {
    shader: shaderOf(field, gpu),
    channels: field.channels,
    cost,
    live: declared.filter(isLive),
    fixed: declared.flatMap((parts) => (isLive(parts) ? [] : parts.map(({ name }) => name))),
    usesTime: uses.t,
  };
}

function buildAsAsked(spec: Spec, gpu: Gpu): Build {
  const fields = fieldsOf(spec);
  const layers = Object.fromEntries(
    layerNames(fields).map((name) => [name, layerOf(fields.layer(name), gpu)]),
  );
  const { stage, pictureStage, subjectStage, view, isMapped } = fields;
  const { stages, params, isDouble, area } = fields.base.info;
  const { warnings } = fields.shown(stage).info;
  const usesZ = fields.subject.info.uses.z;
  const range = spec.shape === "flat" || layers.paint ? fields.range : fields.subjectRange;
  const names = { stage, pictureStage, subjectStage };
  const facts = { view, isMapped, isDouble, area, usesZ, range };
  return { spec, layers, stages, params, warnings, ...names, ...facts };
}

/** What to go without where a stage cannot repeat, or has no slopes within the library's limits. */
const FALLBACKS: [Partial<Spec>, string][] = [
  [{ tile: null }, "This stage cannot repeat, and is shown as it is"],
  [{ view: "height", shape: "flat" }, "This stage has no slopes to show, and is shown flat"],
  [{ tile: null, view: "height", shape: "flat" }, "This stage is shown flat, and without a repeat"],
];

function buildAnyway(spec: Spec, gpu: Gpu): Build {
  try {
    return buildAsAsked(spec, gpu);
  } catch (error) {
    if (!(error instanceof NoisefieldError)) throw error;
    for (const [without, title] of FALLBACKS) {
      const isNew = Object.entries(without).some(([key, to]) => spec[key as keyof Spec] !== to);
      const build = isNew && attempt(() => buildAsAsked({ ...spec, ...without }, gpu));
      const fallback = { title, message: `${title}: ${error.message}`, span: error.span };
      if (build) return { ...build, fallback };
    }
    throw error;
  }
}

export function build(spec: Spec, gpu: Gpu): Outcome {
  let controls;
  try {
    controls = controlsOf(spec);
    return { controls, build: buildAnyway(spec, gpu) };
  } catch (error) {
    if (!(error instanceof NoisefieldError)) throw error;
    const { kind, message, span } = error;
    const moved = controls?.filter(
      (control) => control.shapesCode && valueOf(control, spec.settings) !== control.default,
    );
    const sliders = moved?.map(
      (control) => `\`${control.name}\` at ${valueOf(control, spec.settings)}`,
    );
    const help = sliders?.length ? `the sliders have ${sliders.join(", ")}` : error.help;
    return { controls, error: { kind, message, span, help } };
  }
}
