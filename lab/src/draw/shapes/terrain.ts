import { PlaneGeometry } from "three";

import { unculled } from "../screen";
import { framing, ground, onGround, resolution, staged } from "./studio";
import source from "./terrain.glsl?raw";
import type { Drawing, Uniforms } from "./uniforms";

const CELLS = 256;
const MOST_SAMPLES = 1536;
/** From just above the block's floor, to where the camera begins to back away. */
const LEVELS = [-0.16, 0.3] as const;

/** A square from −1 to 1, with one more ring of cells that the shader folds down into walls. */
function slab(cells: number): PlaneGeometry {
  const side = (2 * (cells + 2)) / cells;
  return new PlaneGeometry(side, side, cells + 2, cells + 2);
}

export function terrain(uniforms: Uniforms): Drawing {
  const land = unculled(slab(CELLS), uniforms.material(source));
  const water = unculled(
    slab(1),
    uniforms.material(source, { defines: { WATER: 1 }, transparent: true }),
  );
  return {
    scene: staged(uniforms, [land, water]),
    sampling: (panel) => ground(panel, resolution(panel, MOST_SAMPLES)),
    limits: ({ camera }) => ({ unit: 2 / camera.span, levels: LEVELS, relief: 1.2 }),
    camera(panel, { top }) {
      const extra = Math.max(0, top - LEVELS[1]);
      const up = 0.5 + 1.1 * Math.sin(panel.orbit.pitch) + 0.6 * extra;
      return framing(panel, [1.54 + 0.15 * extra, up], -0.16 + extra / 2);
    },
    placeOf: onGround,
  };
}
