// The camera and the backdrop of shapes in 3D. A shape spans −1 to 1, and the field's (x, y, h)
// lies at (x, h, −y).

import { MathUtils, type Object3D, PerspectiveCamera, Scene, Vector3 } from "three";

import { type Sampling, placeAt } from "../../engine/spec";
import type { PanelFrame } from "../../model/frame";
import { gridOf } from "../../model/layout";
import { screen } from "../screen";
import studioBackdrop from "./studio.glsl?raw";
import type { Uniforms } from "./uniforms";

/** The layer of three.js that holds what the pointer can read. */
export const PICKED = 1;

/** The first of `objects` is the shape itself. */
export function staged(
  uniforms: Uniforms,
  objects: Object3D[],
  backdropSource = studioBackdrop,
): Scene {
  const backdrop = screen(
    uniforms.material(backdropSource, { depthTest: false, depthWrite: false }),
  );
  backdrop.renderOrder = -1;
  objects[0].layers.enable(PICKED);
  return new Scene().add(backdrop, ...objects);
}

export function orbiting(
  { rect, orbit }: PanelFrame,
  degrees: number,
  distance: number,
  height: number,
): PerspectiveCamera {
  const camera = new PerspectiveCamera(degrees, rect.width / rect.height, 0.05, 60 + distance);
  const target = new Vector3(0, height, 0);
  camera.position
    .setFromSphericalCoords(distance, Math.PI / 2 - orbit.pitch, orbit.yaw)
    .add(target);
  camera.lookAt(target);
  return camera;
}

/** A camera that sees so far to each side of a point at `height`, and so far up and down. */
export function framing(
  panel: PanelFrame,
  [across, up]: [number, number],
  height = 0,
): PerspectiveCamera {
  const degrees = 28;
  const reach = Math.max(up, (across * panel.rect.height) / panel.rect.width);
  return orbiting(panel, degrees, reach / Math.tan(MathUtils.degToRad(degrees / 2)), height);
}

/** Samples across a shape: about one for each pixel, so a small or moving panel is cheap. */
export function resolution({ rect }: PanelFrame, most: number): number {
  return Math.min(most, 64 * Math.ceil(Math.min(rect.width, rect.height) / 56));
}

/** The square that a shape is made of, with `side` samples across. */
export function ground({ camera, time }: PanelFrame, side: number): Sampling {
  return gridOf({ width: side, height: side }, camera, time);
}

/** With just the decimals that tell places so far apart. */
export function rounded(place: number[], apart: number): number[] {
  const decimals = Math.max(0, Math.ceil(-Math.log10(apart)));
  return place.map((part) => Number(part.toFixed(decimals)));
}

/** The place at (u, v) of that square, each from 0 to 1. */
export function onGround([u, v]: number[], sampling: Sampling): number[] {
  const [width, height] = sampling.size;
  return rounded(placeAt(sampling, [u * width - 0.5, v * height - 0.5]), sampling.step / 4);
}
