// A field's samples in a texture. The exported shader writes them, or else a worker does, and
// every view reads them from there.

import * as THREE from "three";

import type { Layer } from "../engine/build";
import { WorkerClient } from "../engine/client";
import {
  type LayerName,
  type Sampling,
  type Spec,
  affordable,
  stepsOf,
  valueOf,
} from "../engine/spec";
import type { PanelFrame } from "../model/frame";
import entryPoint from "./layer.frag?raw";
import { NO_CAMERA, SCREEN_VERTICES, screen } from "./screen";

/** Operations for a picture that a worker fills. */
const BUDGET = 2e9;

export const filler = new WorkerClient();

function materialOf(shader: string, live: number): THREE.RawShaderMaterial {
  const members = Array.from({ length: live }, (_, index) => `params[${index}]`);
  const call = live
    ? `uniform float params[${live}];\n#define FIELD field_with(place, seed, field_Params(${members.join(", ")}))`
    : "#define FIELD field(place, seed)";
  return new THREE.RawShaderMaterial({
    glslVersion: THREE.GLSL3,
    vertexShader: SCREEN_VERTICES,
    // Without its comments, which hold the recipe, an edit to a comment compiles nothing.
    fragmentShader: [shader.replace(/^\/\/.*\n/gm, ""), call, entryPoint].join("\n"),
    blending: THREE.NoBlending,
  });
}

/** A texture, and where its samples lie. */
export interface Samples {
  texture: THREE.Texture;
  sampling: Sampling;
}

export class LayerTexture {
  #program: { shader: string; material: THREE.RawShaderMaterial } | undefined;
  #target: { key: string; target: THREE.WebGLRenderTarget } | undefined;
  #filled: THREE.DataTexture | undefined;
  #places: THREE.DataTexture | undefined;
  #last: { key: string; layer: Layer; samples: Samples } | undefined;

  constructor(
    private readonly renderer: THREE.WebGLRenderer,
    private readonly name: LayerName,
  ) {}

  /** Does nothing if the texture holds these samples already. */
  async update(layer: Layer, { spec, isPatient }: PanelFrame, wanted: Sampling): Promise<Samples> {
    const sampling = { ...wanted, time: layer.usesTime ? wanted.time : 0 };
    const params = layer.live.map((param) => valueOf(param, spec.settings));
    const key = JSON.stringify([sampling, params, spec.seed, isPatient]);
    if (this.#last?.key !== key || this.#last.layer !== layer) {
      const samples = layer.shader
        ? await this.#draw(layer.shader, params, spec.seed, sampling)
        : await this.#fill(spec, isPatient ? sampling : affordable(sampling, layer.cost, BUDGET));
      this.#last = { key, layer, samples };
    }
    return this.#last.samples;
  }

  /** Shapes blend between samples. 16 bits are enough for colours, and would make steps of heights. */
  #formatOf({ radius }: Sampling): THREE.RenderTargetOptions {
    const isBlended =
      this.name === "paint" ||
      ((this.name === "surface" || this.name === "subject") &&
        this.renderer.extensions.has("OES_texture_float_linear"));
    const filter = isBlended ? THREE.LinearFilter : THREE.NearestFilter;
    return {
      internalFormat: this.name === "paint" ? "RGBA16F" : "RGBA32F",
      minFilter: filter,
      magFilter: filter,
      wrapS: radius ? THREE.RepeatWrapping : THREE.ClampToEdgeWrapping,
    };
  }

  #placesOf(sampling: Sampling): THREE.DataTexture {
    const [longest, steps] = [Math.max(...sampling.size), stepsOf(sampling)];
    const places = Float32Array.from({ length: 3 * longest }, (_, index) => {
      const axis = Math.floor(index / longest);
      return sampling.origin[axis] + (index % longest) * steps[axis];
    });
    this.#places?.dispose();
    this.#places = new THREE.DataTexture(places, longest, 3, THREE.RedFormat, THREE.FloatType);
    this.#places.needsUpdate = true;
    return this.#places;
  }

  #targetFor(sampling: Sampling): THREE.WebGLRenderTarget {
    const [width, height, depth] = sampling.size;
    const format = this.#formatOf(sampling);
    const key = JSON.stringify([sampling.size, format]);
    if (this.#target?.key !== key) {
      this.#target?.target.dispose();
      const options = { ...format, type: THREE.FloatType, depthBuffer: false };
      this.#target = { key, target: new THREE.WebGLRenderTarget(width, height * depth, options) };
    }
    return this.#target.target;
  }

  async #draw(
    shader: string,
    params: number[],
    seed: number,
    sampling: Sampling,
  ): Promise<Samples> {
    const { renderer } = this;
    const target = this.#targetFor(sampling);
    const { origin, size, radius = 0, time } = sampling;
    const values = Object.entries({
      origin,
      size,
      places: this.#placesOf(sampling),
      radius,
      time,
      seed: seed >>> 0,
      params,
    });
    if (this.#program?.shader !== shader) {
      const [before, material] = [this.#program?.material, materialOf(shader, params.length)];
      material.uniforms = Object.fromEntries(values.map(([name, value]) => [name, { value }]));
      this.#program = { shader, material };
      renderer.setRenderTarget(target);
      await renderer.compileAsync(screen(material), NO_CAMERA);
      before?.dispose();
    }
    const { material } = this.#program;
    for (const [name, value] of values) material.uniforms[name].value = value;
    renderer.setRenderTarget(target);
    renderer.render(screen(material), NO_CAMERA);
    return { texture: target.texture, sampling };
  }

  async #fill(spec: Spec, sampling: Sampling): Promise<Samples> {
    const texels = await filler.ask((engine) => engine.fill(spec, this.name, sampling));
    const [width, height, depth] = sampling.size;
    this.#filled?.dispose();
    this.#filled = new THREE.DataTexture(
      texels,
      width,
      height * depth,
      THREE.RGBAFormat,
      THREE.FloatType,
    );
    Object.assign(this.#filled, this.#formatOf(sampling), { needsUpdate: true });
    return { texture: this.#filled, sampling };
  }

  dispose(): void {
    this.#program?.material.dispose();
    this.#target?.target.dispose();
    this.#filled?.dispose();
    this.#places?.dispose();
  }
}
