import type { Range } from "noisefield";
import * as THREE from "three";

import { channelOf, extent } from "../engine/statistics";
import { finished } from "./finished";
import type { Samples } from "./layer";
import { NO_CAMERA, SCREEN_VERTICES, screen } from "./screen";

const SIDE = 64;

/** Finds about the least and greatest value of a texture's first channel. */
export class ExtentReader {
  readonly #known = new WeakMap<Samples, Range>();
  readonly #target = new THREE.WebGLRenderTarget(SIDE, SIDE, {
    type: THREE.FloatType,
    depthBuffer: false,
  });
  readonly #material = new THREE.RawShaderMaterial({
    glslVersion: THREE.GLSL3,
    vertexShader: SCREEN_VERTICES,
    fragmentShader: `precision highp float;
      uniform highp sampler2D source;
      out vec4 texel;
      void main() {
        vec2 last = vec2(textureSize(source, 0) - 1);
        texel = texelFetch(source, ivec2(round(floor(gl_FragCoord.xy) * last / ${SIDE - 1}.0)), 0);
      }`,
    uniforms: { source: { value: null } },
    blending: THREE.NoBlending,
  });

  constructor(private readonly renderer: THREE.WebGLRenderer) {}

  async extentOf(samples: Samples): Promise<Range> {
    const known = this.#known.get(samples);
    if (known) return known;
    const [{ renderer }, texels] = [this, new Float32Array(4 * SIDE * SIDE)];
    this.#material.uniforms.source.value = samples.texture;
    renderer.setRenderTarget(this.#target);
    renderer.render(screen(this.#material), NO_CAMERA);
    await finished(renderer);
    renderer.readRenderTargetPixels(this.#target, 0, 0, SIDE, SIDE, texels);
    const found = extent(channelOf(texels, 4, 0));
    this.#known.set(samples, found);
    return found;
  }
}
