// Dragging, pinching, the wheel and keys, on one panel.

import { goHome } from "../model/home";
import { rectOf, unitsAPixel } from "../model/layout";
import { pointer } from "../model/reading";
import { pan, turn, zoom } from "../state/camera";
import type { Panel, Spot } from "../state/design";
import { store } from "../state/store";

const RADIANS_A_PIXEL = 0.007;
const PIXELS_A_KEY = 32;
const ZOOM_A_KEY = 1.25;
const ZOOM_A_WHEEL_PIXEL = 1.0015;
/** For wheels that count in pixels, in lines and in pages. */
const WHEEL_PIXELS = [1, 30, 300];

/** Which way each key points, as a screen counts: right and down. */
export const ARROWS: Record<string, [number, number] | undefined> = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, -1],
  ArrowDown: [0, 1],
};

/** The pointers that are down, and where each last was. */
const held = new Map<number, [number, number]>();

export function spotOf({ clientX, clientY }: MouseEvent, area: Element): Spot {
  const { left, bottom, width, height } = area.getBoundingClientRect();
  return [(clientX - left) / width, (bottom - clientY) / height];
}

/** A flat picture follows the hand. A shape turns, unless the field is to slide through it. */
function drag(panel: Panel, right: number, down: number, slides: boolean): void {
  const units = unitsAPixel(rectOf(panel), store.camera.value);
  if (panel.shape !== "flat" && !slides)
    return turn(-right * RADIANS_A_PIXEL, down * RADIANS_A_PIXEL);
  const yaw = panel.shape === "terrain" || panel.shape === "grass" ? store.orbit.value.yaw : 0;
  const [x, y] = [-right * units, down * units];
  pan(x * Math.cos(yaw) - y * Math.sin(yaw), x * Math.sin(yaw) + y * Math.cos(yaw));
}

function zoomAt(panel: Panel, factor: number, [right, up]: Spot): void {
  const rect = rectOf(panel);
  const units = panel.shape === "flat" ? unitsAPixel(rect, store.camera.value) : 0;
  zoom(factor, [(right - 0.5) * rect.width * units, (up - 0.5) * rect.height * units]);
}

function point(panel: Panel, spot: Spot): void {
  pointer.value = { id: panel.id, spot };
}

type Handlers = Record<
  `onPointer${"Down" | "Move" | "Leave"}` | "onLostPointerCapture",
  (event: PointerEvent) => void
> & {
  onWheel: (event: WheelEvent) => void;
  onKeyDown: (event: KeyboardEvent) => void;
};

export function gesturesOf(panel: Panel): Handlers {
  const spot = (event: MouseEvent): Spot => spotOf(event, event.currentTarget as Element);
  return {
    onPointerDown(event) {
      if (event.button !== 0) return;
      (event.currentTarget as Element).setPointerCapture(event.pointerId);
      held.set(event.pointerId, [event.clientX, event.clientY]);
      point(panel, spot(event));
    },
    onPointerMove(event) {
      point(panel, spot(event));
      const before = held.get(event.pointerId);
      if (!before) return;
      const now: [number, number] = [event.clientX, event.clientY];
      held.set(event.pointerId, now);
      drag(
        panel,
        (now[0] - before[0]) / held.size,
        (now[1] - before[1]) / held.size,
        event.shiftKey || held.size > 1,
      );
      const other = [...held].find(([id]) => id !== event.pointerId)?.[1];
      if (!other) return;
      const apart = ([x, y]: [number, number]): number =>
        Math.hypot(x - other[0], y - other[1]) + 1;
      zoomAt(panel, apart(before) / apart(now), spot(event));
    },
    onLostPointerCapture: (event) => void held.delete(event.pointerId),
    onPointerLeave(event) {
      // A finger has to lift before its reading can be seen.
      if (event.pointerType !== "touch") pointer.value = null;
    },
    onWheel(event) {
      event.preventDefault();
      zoomAt(
        panel,
        ZOOM_A_WHEEL_PIXEL ** (event.deltaY * WHEEL_PIXELS[event.deltaMode]),
        spot(event),
      );
    },
    onKeyDown(event) {
      const arrow = ARROWS[event.key];
      const factor = { "+": 1 / ZOOM_A_KEY, "=": 1 / ZOOM_A_KEY, "-": ZOOM_A_KEY }[event.key];
      const isHome = event.key === "Home";
      if (event.ctrlKey || event.metaKey || event.altKey || !(arrow || factor || isHome)) return;
      event.preventDefault();
      if (arrow) drag(panel, -arrow[0] * PIXELS_A_KEY, -arrow[1] * PIXELS_A_KEY, event.shiftKey);
      if (factor) zoom(factor);
      if (isHome) goHome();
      point(panel, [0.5, 0.5]);
    },
  };
}
