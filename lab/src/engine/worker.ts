// All that touches a recipe runs here, so that no recipe can hold up the editor.

import { expose } from "comlink";
import { type Shader, type ShaderOptions, type ShaderTarget, init } from "noisefield";

import { build } from "./build";
import { fieldsOf } from "./fields";
import { fill } from "./fill";
import { importResource } from "./godot";
import { loadImages } from "./images";
import { profile, read } from "./probe";
import type { Spec } from "./spec";
import { survey } from "./survey";

function shader(spec: Spec, target: ShaderTarget, options: ShaderOptions): Shader {
  const fields = fieldsOf(spec);
  return fields.shown(fields.stage).shaderWithTextures(target, options);
}

const engine = { init, loadImages, importResource, build, fill, read, profile, survey, shader };

export type Engine = typeof engine;

expose(engine);
