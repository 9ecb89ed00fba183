// What all shapes share: one set of uniforms, and the way a material is made.

import * as THREE from "three";

import type { Sampling } from "../../engine/spec";
import type { PanelFrame } from "../../model/frame";
import { gridOf } from "../../model/layout";
import type { Colormap } from "../../state/design";
import { bytesOf } from "../colormaps";
import type { Drawn } from "../drawn";
import type { HeightLimits, HeightFit } from "../fit";
import common from "./common.glsl?raw";

export interface Drawing {
  scene: THREE.Object3D;
  /** Where the panel's layers are to be sampled. */
  sampling(panel: PanelFrame): Sampling;
  camera(panel: PanelFrame, fit: HeightFit): THREE.Camera;
  /** For a shape that is made of heights. */
  limits?(panel: PanelFrame): HeightLimits | undefined;
  /** For a shape in 3D: the field's place, from what its shader writes while `isPicking`. */
  placeOf?(picked: number[], sampling: Sampling): number[];
}

export class Uniforms {
  readonly #all: Record<string, THREE.IUniform> = {};
  readonly #colormaps = new Map<Colormap, THREE.DataTexture>();

  constructor(private readonly blendsFloats: boolean) {}

  /** `source` holds both shaders, and `VERTEX` is defined in the first. */
  material(source: string, parameters: THREE.ShaderMaterialParameters = {}): THREE.ShaderMaterial {
    const whole = `${this.blendsFloats ? "#define BLENDS_FLOATS\n" : ""}${common}${source}`;
    return new THREE.ShaderMaterial({
      uniforms: this.#all,
      vertexShader: `#define VERTEX\n${whole}`,
      fragmentShader: whole,
      ...parameters,
    });
  }

  #colormap(name: Colormap): THREE.DataTexture {
    let texture = this.#colormaps.get(name);
    if (!texture) {
      const bytes = bytesOf(name);
      texture = new THREE.DataTexture(bytes, bytes.length / 4, 1);
      texture.needsUpdate = true;
      this.#colormaps.set(name, texture);
    }
    return texture;
  }

  set({ panel, layers, sampling, fit }: Drawn, pixelScale: number, isPicking: boolean): void {
    const { build, rect, camera } = panel;
    const { origin, step } = gridOf(rect, camera, 0);
    const tile = panel.markedTile ?? Infinity;
    const values = {
      picture: layers.picture?.texture ?? null,
      lattice: layers.lattice?.texture ?? null,
      subject: layers.subject?.texture ?? null,
      surface: layers.surface?.texture ?? null,
      paint: layers.paint?.texture ?? null,
      colormap: this.#colormap(panel.colormap ?? "gray"),
      /** How many the first layer has along x, y and z. */
      samples: sampling.size,
      /** The values of black and white. */
      range: panel.range,
      /** The panel's size in pixels, and how many of those make a CSS pixel. */
      viewport: [rect.width, rect.height],
      pixelScale,
      /** The first pixel's place in tiles, and a pixel's width in tiles: 0 without a repeat. */
      tiles: [(origin[0] / tile) % 1, (origin[1] / tile) % 1, step / tile],
      /** What heights are multiplied by. */
      lift: panel.lift * fit.shrink,
      /** The height that lies at 0, and where the highest point lies. */
      datum: fit.datum,
      summit: fit.top,
      /** The units across a shape. */
      span: camera.span,
      channels: build.layers.picture?.channels ?? 1,
      isMapped: build.isMapped,
      hasColormap: panel.colormap !== null,
      hasLattice: layers.lattice !== undefined,
      hasPaint: layers.paint !== undefined,
      hasSea: panel.sea,
      usesZ: build.usesZ,
      isPicking,
    };
    for (const [name, value] of Object.entries(values))
      (this.#all[name] ??= { value }).value = value;
  }
}
