// Keeps the canvas up to date: with fewer pixels while a slow picture moves, and all once it rests.

import { computed, effect, signal } from "@preact/signals";

import { activeResult, unbuilt } from "../model/builds";
import { isRunning } from "../model/clock";
import { follow, pause } from "../model/follow";
import { type Frame, type PanelFrame, frame } from "../model/frame";
import type { Size } from "../model/layout";
import { workers } from "../model/workers";
import type { Spot } from "../state/design";
import { notice, opened } from "../state/store";
import { Pace } from "./pace";
import type { Drawn } from "./drawn";
import { Painter } from "./painter";

const REST_MS = 150;

/** What the canvas holds, by panel. */
export const drawn = signal(new Map<number, Drawn>());

export const isContextLost = signal(false);

/** A new object also when the context comes back or the clock stops, which both ask for a frame. */
const wanted = computed(() => ({
  frame: frame.value,
  isLost: isContextLost.value,
  isRunning: isRunning.value,
}));
const finished = signal<typeof wanted.value | null>(null);

export const isPainting = computed(
  () => unbuilt.value.length > 0 || finished.value !== wanted.value,
);

let easel: { canvas: HTMLCanvasElement; painter: Painter } | undefined;
let queue: Promise<unknown> = Promise.resolve();

/** The canvas serves one frame at a time. */
function inTurn<T>(work: () => Promise<T>): Promise<T> {
  const result = queue.then(work);
  queue = result.catch(() => undefined);
  return result;
}

async function paint(painter: Painter, next: Frame, detail: number): Promise<void> {
  const all = await painter.paint(next, detail);
  drawn.value = new Map(all.map((each) => [each.panel.id, each]));
}

export function keepPainting(canvas: HTMLCanvasElement): void {
  let painter: Painter;
  try {
    painter = new Painter(
      canvas,
      (log) => (notice.value = `This GPU cannot run the recipe's shader: ${log}`),
    );
  } catch {
    notice.value = "The picture needs WebGL 2, which this browser lacks or has turned off.";
    return;
  }
  easel = { canvas, painter };
  canvas.addEventListener("webglcontextlost", () => (isContextLost.value = true));
  canvas.addEventListener("webglcontextrestored", () => (isContextLost.value = false));
  const text = computed(() => activeResult.value?.build?.spec.text);
  effect(() => {
    void text.value;
    workers.fill.abandonSlowWork();
  });

  const pace = new Pace();
  opened.subscribe(() => pace.startOver());
  const timed = (next: Frame, detail: number): Promise<number> =>
    inTurn(async () => {
      const start = performance.now();
      await paint(painter, next, detail);
      return performance.now() - start;
    });

  follow(wanted, async (next) => {
    if (next.isLost || next.frame.width === 0) return;
    const { detail } = pace;
    pace.moved(await timed(next.frame, detail));
    if (detail < 1 && next.frame.panels.length > 0) {
      for (let waited = 0; waited < REST_MS && wanted.value === next; waited += 10) await pause(10);
      if (wanted.value !== next || next.isRunning) return;
      pace.rested(await timed(next.frame, 1));
    }
    finished.value = next;
  });
}

/** The place in the field that a spot of a panel shows, and the frame that it shows it in. */
export function placeUnder(
  id: number,
  spot: Spot,
): Promise<{ panel: PanelFrame; place: number[] } | undefined> {
  return inTurn(async () => {
    const shown = drawn.peek().get(id);
    if (!shown || isContextLost.peek()) return undefined;
    const place = await easel?.painter.placeUnder(shown, spot);
    return place && { panel: shown.panel, place };
  });
}

/** One panel as a PNG of this size. */
export function renderPng(panel: PanelFrame, size: Size): Promise<Blob> {
  return inTurn(async () => {
    if (!easel || isContextLost.value) throw new Error("there is no picture to save");
    const { canvas, painter } = easel;
    const panels = [{ ...panel, rect: { left: 0, top: 0, ...size }, isPatient: true }];
    try {
      await painter.paint({ ...size, pixelRatio: 1, panels }, 1);
      const blob = await new Promise<Blob | null>((resolve) => canvas.toBlob(resolve));
      if (!blob) throw new Error("the browser could not make a PNG");
      return blob;
    } finally {
      await paint(painter, frame.value, 1);
    }
  });
}
