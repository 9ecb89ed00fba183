import { BackSide, BoxGeometry } from "three";

import { placeAt } from "../../engine/spec";
import { unculled } from "../screen";
import { framing, ground, staged } from "./studio";
import type { Drawing, Uniforms } from "./uniforms";
import source from "./voxels.glsl?raw";

const [ACROSS, UP] = [48, 24];
/** A lift of 0 would put the levels infinitely far apart. */
const LEAST_LIFT = 0.05;

export function voxels(uniforms: Uniforms): Drawing {
  const material = uniforms.material(source, { side: BackSide, defines: { ACROSS, UP } });
  return {
    scene: staged(uniforms, [unculled(new BoxGeometry(2, (2 * UP) / ACROSS, 2), material)]),
    sampling(panel) {
      if (!panel.build.usesZ) return ground(panel, ACROSS);
      const { x, y, span } = panel.camera;
      const step = span / ACROSS;
      // The lift draws the field out along y, as it does the heights of other shapes.
      const rise = 1 / Math.max(panel.lift, LEAST_LIFT);
      const half = (count: number): number => (step * (count - 1)) / 2;
      const origin: [number, number, number] = [
        x - half(ACROSS),
        y - rise * half(UP),
        -half(ACROSS),
      ];
      return { size: [ACROSS, UP, ACROSS], step, rise, origin, time: panel.time };
    },
    limits: ({ build, camera }) =>
      build.usesZ ? undefined : { unit: 2 / camera.span, levels: [-0.3, 0.6], relief: 0.9 },
    camera: (panel) => framing(panel, [1.5, 1.42], -0.14),
    placeOf([across, up, along], sampling) {
      const shares = sampling.size[2] > 1 ? [across, up, along] : [across, 1 - along];
      return placeAt(
        sampling,
        shares.map((share, axis) => Math.floor(share * sampling.size[axis])),
      );
    },
  };
}
