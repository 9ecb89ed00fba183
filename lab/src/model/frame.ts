// All that the painter needs to draw the picture once.

import { computed } from "@preact/signals";
import type { Range } from "noisefield";

import type { Build } from "../engine/build";
import type { Spec } from "../engine/spec";
import type { Design, Panel } from "../state/design";
import { store } from "../state/store";
import { resultOf, shownSpec } from "./builds";
import { type Rect, type Size, pictureSize, rectOf } from "./layout";

export interface PanelFrame extends Pick<
  Design,
  "time" | "camera" | "orbit" | "colormap" | "lift" | "sea"
> {
  id: number;
  rect: Rect;
  build: Build;
  spec: Spec;
  range: Range;
  /** The size of the tiles whose corners are marked. */
  markedTile: number | null;
  /** Whether it gets all its samples, however long a worker takes over them. */
  isPatient?: boolean;
}

export interface Frame extends Size {
  pixelRatio: number;
  panels: PanelFrame[];
}

/** The values of black and white. */
export function rangeOf(panel: Panel, build: Build): Range {
  return chosenRange(panel, build) ?? build.range;
}

/** A normal map has no range but its own. */
export function chosenRange({ range }: Panel, build: Build): Range | undefined {
  const applies =
    build.view !== "normal" && [null, build.pictureStage].includes(range?.stage ?? null);
  return applies ? range?.ends : undefined;
}

export function frameOf(panel: Panel): PanelFrame | undefined {
  const build = resultOf(panel)?.build;
  if (!build) return undefined;
  return {
    id: panel.id,
    rect: rectOf(panel),
    build,
    spec: shownSpec(panel, build),
    range: rangeOf(panel, build),
    markedTile: build.spec.tile,
    time: store.time.value,
    camera: store.camera.value,
    orbit: store.orbit.value,
    colormap: store.colormap.value,
    lift: store.lift.value,
    sea: store.sea.value,
  };
}

export const frame = computed<Frame>(() => ({
  ...pictureSize.value,
  panels: store.panels.value.flatMap((panel) => frameOf(panel) ?? []),
}));
