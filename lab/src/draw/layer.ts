// A field's samples in a texture. The exported shader writes them, or else a worker does, and
// every view reads them from there.

import { Field, type Param, type Shader } from "noisefield";
import * as THREE from "three";

import type { Layer } from "../engine/build";
import {
  type LayerName,
  type Sampling,
  type Spec,
  affordable,
  stepsOf,
  valueOf,
} from "../engine/spec";
import type { PanelFrame } from "../model/frame";
import { ask } from "../model/workers";
import type { Seed } from "../state/seed";
import entryPoint from "./layer.frag?raw";
import { NO_CAMERA, SCREEN_VERTICES, screen } from "./screen";

/** Operations for a picture that a worker fills. */
const BUDGET = 2e9;

/** The 32 bits that the library makes of a seed. */
function folded(seed: Seed): number {
  if (typeof seed === "number" && seed === (seed | 0)) return seed >>> 0;
  const plain = Field.parse("0");
  const seeded = plain.withSeed(BigInt(seed));
  const bits = seeded.info.seed;
  for (const field of [plain, seeded]) field.free();
  return bits;
}

function floatTexture(data: Float32Array, width: number, height: number): THREE.DataTexture {
  const texture = new THREE.DataTexture(data, width, height, THREE.RedFormat, THREE.FloatType);
  texture.needsUpdate = true;
  return texture;
}

function materialOf(shader: string, live: Param[][]): THREE.RawShaderMaterial {
  let count = 0;
  const members = live.map((parts) => {
    const components = parts.map(() => `params[${count++}]`).join(", ");
    return parts.length > 1 ? `vec${parts.length}(${components})` : components;
  });
  const call = count
    ? `uniform float params[${count}];\n#define FIELD field_with(place, seed, field_Params(${members.join(", ")}))`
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
  #program: { source: string; material: THREE.RawShaderMaterial } | undefined;
  #target: { key: string; target: THREE.WebGLRenderTarget } | undefined;
  #filled: THREE.DataTexture | undefined;
  #places: THREE.DataTexture | undefined;
  #inputs: { shader: Shader; textures: Record<string, THREE.DataTexture> } | undefined;
  #last: { key: string; layer: Layer; samples: Samples } | undefined;

  constructor(
    private readonly renderer: THREE.WebGLRenderer,
    private readonly name: LayerName,
  ) {}

  /** Does nothing if the texture holds these samples already. */
  async update(layer: Layer, { spec, isPatient }: PanelFrame, wanted: Sampling): Promise<Samples> {
    const sampling = { ...wanted, time: layer.usesTime ? wanted.time : 0 };
    const params = layer.live.flat().map((param) => valueOf(param, spec.settings));
    const key = JSON.stringify([sampling, params, spec.seed, isPatient]);
    if (this.#last?.key !== key || this.#last.layer !== layer) {
      const samples = layer.shader
        ? await this.#draw(layer.shader, layer.live, { params, seed: folded(spec.seed) }, sampling)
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
    return (this.#places = floatTexture(places, longest, 3));
  }

  /** The shader's images and rasters, by name. */
  #inputsOf(shader: Shader): Record<string, THREE.DataTexture> {
    if (this.#inputs?.shader !== shader) {
      this.#disposeInputs();
      const textures = shader.textures.map(({ name, data, width, height }) => [
        name,
        floatTexture(data, width, height),
      ]);
      this.#inputs = { shader, textures: Object.fromEntries(textures) };
    }
    return this.#inputs.textures;
  }

  #disposeInputs(): void {
    for (const texture of Object.values(this.#inputs?.textures ?? {})) texture.dispose();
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
    shader: Shader,
    live: Param[][],
    settings: { params: number[]; seed: number },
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
      ...settings,
      ...this.#inputsOf(shader),
    });
    if (this.#program?.source !== shader.source) {
      const [before, material] = [this.#program?.material, materialOf(shader.source, live)];
      material.uniforms = Object.fromEntries(values.map(([name, value]) => [name, { value }]));
      this.#program = { source: shader.source, material };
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
    const texels = await ask("fill", spec, (engine) => engine.fill(spec, this.name, sampling));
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
    this.#disposeInputs();
  }
}
