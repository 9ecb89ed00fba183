// Keeps each panel compiled. A recipe with an error keeps its last good build.

import { computed, effect, signal } from "@preact/signals";
import type { ErrorDetails } from "noisefield";

import { mayHaveImage } from "../documents/images";
import { gpu } from "../draw/gpu";
import type { Build, Outcome } from "../engine/build";
import type { Control } from "../engine/params";
import type { Spec } from "../engine/spec";
import type { Panel } from "../state/design";
import { settingsOf } from "../state/panels";
import { activePanel, opened, store } from "../state/store";
import { usedImages } from "../text/files";
import { follow } from "./follow";
import { ask, hasRasters, workers } from "./workers";

export interface Result {
  /** What was last compiled. */
  spec: Spec;
  error?: ErrorDetails;
  /** The last that had no error. */
  build?: Build;
  /** Of the last text that could be read. */
  controls: Control[];
}

/** Stopping the rasters' worker costs all that it has computed, so an edit waits longer for it. */
const RASTER_PATIENCE_MS = 8000;

export function compile(spec: Spec): Promise<Outcome> {
  return ask("compile", spec, (engine) => engine.build(spec, gpu()));
}

const results = signal(new Map<number, Result>());

function specOf(panel: Panel): Spec {
  const { text, images } = store.recipes.value[panel.recipe];
  const named = Object.entries(usedImages(text, images));
  return {
    text,
    images: Object.fromEntries(named.filter(([, id]) => mayHaveImage(id))),
    settings: settingsOf(panel),
    seed: store.seed.value,
    stage: panel.stage,
    tile: store.repeat.value ? store.tile.value : null,
    view: store.view.value,
    hasColormap: store.colormap.value !== null,
    shape: panel.shape,
    lattice: store.lattice.value,
  };
}

function fixedParams({ layers }: Build): string[] {
  return Object.values(layers).flatMap((layer) => layer.fixed);
}

/** Whether a result serves `spec`. Live params are uniforms, and so is the seed but for rasters. */
function serves({ spec: compiled, error, build }: Result, spec: Spec): boolean {
  const isSame = (key: keyof Spec): boolean => {
    if (key === "settings" || compiled[key] === spec[key]) return true;
    if (key === "images") return JSON.stringify(compiled.images) === JSON.stringify(spec.images);
    return key === "seed" && !hasRasters(spec);
  };
  // The range of slopes follows every param.
  const names =
    error || !build || build.view === "slope"
      ? Object.keys({ ...compiled.settings, ...spec.settings })
      : fixedParams(build);
  return (
    (Object.keys(spec) as (keyof Spec)[]).every(isSame) &&
    names.every((name) => compiled.settings[name] === spec.settings[name])
  );
}

/** The panels that wait to be compiled, the active one first. */
export const unbuilt = computed(() =>
  [...new Set([activePanel.value, ...store.panels.value])].filter((panel) => {
    const result = results.value.get(panel.id);
    return !result || !serves(result, specOf(panel));
  }),
);

export function resultOf(panel: Panel): Result | undefined {
  return results.value.get(panel.id);
}

/** The panel with the shape that it is drawn in, which a fallback may have changed. */
export function asDrawn(panel: Panel): Panel {
  const shape = resultOf(panel)?.build?.spec.shape ?? panel.shape;
  return shape === panel.shape ? panel : { ...panel, shape };
}

export const activeResult = computed(() => resultOf(activePanel.value));

/** What a panel shows: its last good build, with the present seed and live params. */
export function shownSpec(panel: Panel, build: Build): Spec {
  const settings = settingsOf(panel);
  const fixed = fixedParams(build);
  const live = Object.entries(settings).filter(([name]) => !fixed.includes(name));
  const built = Object.entries(build.spec.settings).filter(([name]) => fixed.includes(name));
  return {
    ...build.spec,
    seed: hasRasters(build.spec) ? build.spec.seed : store.seed.value,
    settings: Object.fromEntries([...live, ...built]),
  };
}

function record(id: number, spec: Spec, outcome: Outcome): void {
  if (!store.panels.value.some((each) => each.id === id)) return;
  const before = results.value.get(id);
  const { error, build = before?.build, controls = before?.controls ?? [] } = outcome;
  results.value = new Map(results.value).set(id, { spec, error, build, controls });
}

export function keepBuilding(): void {
  let present = opened.peek();
  effect(() => {
    const ids = opened.value === present ? store.panels.value.map(({ id }) => id) : [];
    present = opened.value;
    const kept = [...results.peek()].filter(([id]) => ids.includes(id));
    if (kept.length < results.peek().size) results.value = new Map(kept);
  });
  opened.subscribe(() => workers.rasters.abandonSlowWork());
  const inputs = computed(() => JSON.stringify(store.panels.value.map(specOf)));
  inputs.subscribe(() => {
    const isCacheWanted = store.recipes.peek().some(hasRasters);
    workers.rasters.abandonSlowWork(isCacheWanted ? RASTER_PATIENCE_MS : undefined);
  });
  follow(unbuilt, async ([panel]) => {
    if (!panel) return;
    const [spec, askedIn] = [specOf(panel), present];
    const outcome = await compile(spec);
    if (askedIn === present) record(panel.id, spec, outcome);
  });
}
