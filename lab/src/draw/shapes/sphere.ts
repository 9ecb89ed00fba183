import { SphereGeometry } from "three";

import { unculled } from "../screen";
import source from "./sphere.glsl?raw";
import { framing, resolution, rounded, staged } from "./studio";
import type { Drawing, Uniforms } from "./uniforms";

/** From pole to pole. Twice as many go round. */
const MOST_SAMPLES = 1024;

export function sphere(uniforms: Uniforms): Drawing {
  return {
    scene: staged(uniforms, [unculled(new SphereGeometry(1, 192, 96), uniforms.material(source))]),
    sampling(panel) {
      const [{ x, y, span }, { time }] = [panel.camera, panel];
      const rows = resolution(panel, MOST_SAMPLES);
      return { size: [2 * rows, rows, 1], step: 0, origin: [x, y, 0], radius: span / 4, time };
    },
    limits: ({ camera }) => ({ unit: 4 / camera.span, levels: [-0.6, 0.32], relief: 0.92 }),
    camera(panel, { top }) {
      const reach = Math.max(1.35, 1.03 + 1.03 * top);
      return framing(panel, [reach, reach]);
    },
    placeOf: (outward, { origin, radius = 0 }) =>
      rounded(
        outward.map((part, axis) => origin[axis] + radius * part),
        radius / 1000,
      ),
  };
}
