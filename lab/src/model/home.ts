// The view that a design starts from: a recipe's `area`, or else its own or its scene's.

import { computed, effect, untracked } from "@preact/signals";

import { sceneNamed } from "../gallery/open";
import { threeTiles } from "../state/camera";
import { type Camera, LIMITS, PLAIN_DESIGN, clamp } from "../state/design";
import { change, store } from "../state/store";
import { resultOf, unbuilt } from "./builds";

/** Of the first panel that has an area. */
export const areaView = computed((): Camera | null => {
  const area = store.panels.value.map((panel) => resultOf(panel)?.build?.area).find(Boolean);
  if (!area) return null;
  // The step is a quotient, whose rounding would show in the view's boxes.
  const sides = area.size.map((count) => Number(((count - 1) * area.step).toPrecision(14)));
  const [x, y] = sides.map((side, axis) => clamp(area.origin[axis] + side / 2, LIMITS.place));
  return { x, y, span: clamp(Math.max(...sides), LIMITS.span) };
});

function startOfScene(): typeof PLAIN_DESIGN {
  return { ...PLAIN_DESIGN, ...sceneNamed(store.scene.value)?.start };
}

function homeView(): Camera {
  return areaView.value ?? store.home.value ?? startOfScene().camera;
}

export function goHome(): void {
  const camera = store.repeat.value ? threeTiles(store.tile.value) : homeView();
  change({ camera, orbit: startOfScene().orbit });
}

function isSame(a: Camera | null, b: Camera | null): boolean {
  return a?.x === b?.x && a?.y === b?.y && a?.span === b?.span;
}

/** Takes the view to an area that is new, and back from one that is gone. */
export function keepAreaInView(): void {
  effect(() => {
    const [now, before] = [areaView.value, store.areaView.value];
    const isSettled =
      unbuilt.value.length === 0 && store.panels.value.every((panel) => resultOf(panel)?.build);
    if (!isSettled || isSame(now, before)) return;
    untracked(() => {
      const part = store.repeat.value ? "cameraBeforeRepeat" : "camera";
      const moves = now !== null || isSame(store[part].value, before);
      change({ areaView: now, ...(moves && { [part]: homeView() }) });
    });
  });
}
