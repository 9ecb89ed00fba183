// Moves of the view.

import { type Camera, LIMITS, clamp } from "./design";
import { change, store } from "./store";

export function pan(right: number, up: number): void {
  const { x, y, span } = store.camera.value;
  store.camera.value = { x: clamp(x + right, LIMITS.place), y: clamp(y + up, LIMITS.place), span };
}

/** Widens the view by `factor`, around the place that lies so many units from its middle. */
export function zoom(factor: number, [right, up] = [0, 0]): void {
  const before = store.camera.value.span;
  const span = clamp(before * factor, LIMITS.span);
  store.camera.value = { ...store.camera.value, span };
  pan(right * (1 - span / before), up * (1 - span / before));
}

export function turn(yaw: number, pitch: number): void {
  const orbit = store.orbit.value;
  store.orbit.value = { yaw: orbit.yaw + yaw, pitch: clamp(orbit.pitch + pitch, LIMITS.pitch) };
}

export function threeTiles(tile: number): Camera {
  return { x: tile / 2, y: tile / 2, span: 3 * tile };
}

export function startRepeat(size = store.tile.value): void {
  const tile = clamp(size, LIMITS.tile);
  const before = store.repeat.value ? store.cameraBeforeRepeat : store.camera;
  change({ repeat: true, tile, camera: threeTiles(tile), cameraBeforeRepeat: before.value });
}

export function endRepeat(): void {
  const camera = store.cameraBeforeRepeat.value ?? store.camera.value;
  change({ repeat: false, camera, cameraBeforeRepeat: null });
}
