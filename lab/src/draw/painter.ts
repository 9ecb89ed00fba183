// Draws frames on one canvas, a panel at a time.

import * as THREE from "three";

import { type LayerName, placeAt } from "../engine/spec";
import type { Frame, PanelFrame } from "../model/frame";
import type { Rect } from "../model/layout";
import type { Shape, Spot } from "../state/design";
import type { Drawn, Layers } from "./drawn";
import { finished } from "./finished";
import { ExtentReader } from "./extent";
import { LayerTexture } from "./layer";
import { flat } from "./shapes/flat";
import { grass } from "./shapes/grass";
import { sphere } from "./shapes/sphere";
import { PICKED } from "./shapes/studio";
import { terrain } from "./shapes/terrain";
import { type Drawing, Uniforms } from "./shapes/uniforms";
import { voxels } from "./shapes/voxels";
import { UNFITTED, fitHeights } from "./fit";

const DRAWINGS: Record<Shape, (uniforms: Uniforms) => Drawing> = {
  flat,
  terrain,
  sphere,
  voxels,
  grass,
};

/** The page's own, for the gaps between panels. */
const BACKGROUND = new THREE.Color().setHex(0x0b0c10, THREE.LinearSRGBColorSpace);

function scaled({ left, top, width, height }: Rect, scale: number): Rect {
  const [x, y] = [Math.round(left * scale), Math.round(top * scale)];
  const [right, bottom] = [Math.round((left + width) * scale), Math.round((top + height) * scale)];
  return { left: x, top: y, width: Math.max(1, right - x), height: Math.max(1, bottom - y) };
}

export class Painter {
  readonly #renderer: THREE.WebGLRenderer;
  readonly #uniforms: Uniforms;
  readonly #extents: ExtentReader;
  readonly #drawings = new Map<Shape, Drawing>();
  readonly #pixel = new THREE.WebGLRenderTarget(1, 1, { type: THREE.FloatType });
  #textures = new Map<string, LayerTexture>();

  /** Throws if the browser has no WebGL 2. */
  constructor(canvas: HTMLCanvasElement, onShaderError: (log: string) => void) {
    // The picture is only drawn when it changes, and is read back for exports.
    const options = { canvas, antialias: true, preserveDrawingBuffer: true };
    const renderer = (this.#renderer = new THREE.WebGLRenderer(options));
    renderer.autoClear = false;
    // The shaders encode their own colours, and so one program serves the canvas and a texture.
    renderer.outputColorSpace = THREE.LinearSRGBColorSpace;
    this.#uniforms = new Uniforms(renderer.extensions.has("OES_texture_float_linear"));
    this.#extents = new ExtentReader(renderer);
    // three.js restores all but what was drawn into textures.
    canvas.addEventListener("webglcontextrestored", () => {
      this.#textures = new Map();
    });
    renderer.debug.onShaderError = (gl, program, _, fragment) =>
      onShaderError(`${gl.getShaderInfoLog(fragment)} ${gl.getProgramInfoLog(program)}`);
  }

  #drawingOf({ spec: { shape } }: PanelFrame): Drawing {
    const drawing = this.#drawings.get(shape) ?? DRAWINGS[shape](this.#uniforms);
    this.#drawings.set(shape, drawing);
    return drawing;
  }

  async #sample(panel: PanelFrame, used: Set<LayerTexture>): Promise<Drawn> {
    const drawing = this.#drawingOf(panel);
    const wanted = drawing.sampling(panel);
    const layers: Layers = {};
    for (const [name, layer] of Object.entries(panel.build.layers)) {
      const key = `${panel.id} ${name}`;
      const texture =
        this.#textures.get(key) ?? new LayerTexture(this.#renderer, name as LayerName);
      this.#textures.set(key, texture);
      used.add(texture);
      layers[name as LayerName] = await texture.update(layer, panel, wanted);
    }
    const [first] = Object.values(layers);
    const limits = drawing.limits?.(panel);
    const ends = limits && (await this.#extents.extentOf(first));
    // A sphere's sea hides all that lies below it.
    const least = panel.sea && panel.spec.shape === "sphere" ? 0 : -Infinity;
    const fit = ends
      ? fitHeights([Math.max(ends[0], least), Math.max(ends[1], least)], limits, panel.lift)
      : UNFITTED;
    const { sampling } = first;
    return { panel, layers, sampling, isThinned: sampling.size[0] < wanted.size[0], fit };
  }

  /**
   * Draws with `detail` of the pixels along each side, and waits until the GPU has finished. With
   * one frame in flight at most, a slow GPU drops frames and builds no backlog.
   */
  async paint(frame: Frame, detail: number): Promise<Drawn[]> {
    const scale = frame.pixelRatio * detail;
    const [all, used] = [[] as Drawn[], new Set<LayerTexture>()];
    for (const panel of frame.panels) {
      all.push(await this.#sample({ ...panel, rect: scaled(panel.rect, scale) }, used));
    }
    for (const [key, texture] of this.#textures) {
      if (!used.has(texture) && this.#textures.delete(key)) texture.dispose();
    }

    const renderer = this.#renderer;
    const { width, height } = scaled({ ...frame, left: 0, top: 0 }, scale);
    const canvas = renderer.domElement;
    renderer.setRenderTarget(null);
    if (canvas.width !== width || canvas.height !== height) renderer.setSize(width, height, false);
    renderer.setScissorTest(false);
    renderer.setClearColor(BACKGROUND, 1);
    renderer.clear();
    renderer.setScissorTest(true);
    for (const drawn of all) {
      const { rect } = drawn.panel;
      const place = [rect.left, height - rect.top - rect.height, rect.width, rect.height] as const;
      renderer.setViewport(...place);
      renderer.setScissor(...place);
      const drawing = this.#drawingOf(drawn.panel);
      this.#uniforms.set(drawn, scale, false);
      renderer.render(drawing.scene, drawing.camera(drawn.panel, drawn.fit));
    }
    await finished(renderer);
    return all;
  }

  /** The place in the field that a spot of a panel of the last frame shows, if it shows any. */
  async placeUnder(drawn: Drawn, [right, up]: Spot): Promise<number[] | undefined> {
    if (![right, up].every((share) => share >= 0 && share < 1)) return undefined;
    const { panel, sampling, fit } = drawn;
    const drawing = this.#drawingOf(panel);
    if (!drawing.placeOf) {
      const texel = [right, up].map((share, axis) => Math.floor(share * sampling.size[axis]));
      return placeAt(sampling, texel);
    }

    // The shape draws that one pixel again, with its place for a colour.
    const [renderer, { width, height }] = [this.#renderer, panel.rect];
    const camera = drawing.camera(panel, fit) as THREE.PerspectiveCamera;
    camera.setViewOffset(width, height, right * width - 0.5, (1 - up) * height - 0.5, 1, 1);
    camera.layers.set(PICKED);
    this.#uniforms.set(drawn, 1, true);
    renderer.setRenderTarget(this.#pixel);
    renderer.setClearColor(0, 0);
    renderer.clear();
    renderer.render(drawing.scene, camera);
    await finished(renderer);
    const picked = new Float32Array(4);
    renderer.readRenderTargetPixels(this.#pixel, 0, 0, 1, 1, picked);
    return picked[3] > 0 ? drawing.placeOf([...picked.subarray(0, 3)], sampling) : undefined;
  }
}
