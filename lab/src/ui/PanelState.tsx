// The signs on a panel that say what its picture is, where that is not simply the recipe.

import { computed } from "@preact/signals";
import type { JSX } from "preact";

import { drawn } from "../draw/picture";
import { resultOf, unbuilt } from "../model/builds";
import { isRunning } from "../model/clock";
import { type PanelFrame, frameOf } from "../model/frame";
import { warnings } from "../model/warnings";
import { hasRasters } from "../model/workers";
import type { Panel } from "../state/design";
import { activePanel, store } from "../state/store";
import { brief } from "./format";
import { useStale } from "./stale";

/** All that a picture is of. A running clock is always ahead, and does not count. */
function keyOf(frame: PanelFrame | undefined): string {
  const time = isRunning.value ? 0 : frame?.time;
  return JSON.stringify({ ...frame, time, build: null, rect: null });
}

/** Dims a picture that is not yet, or no longer, of the recipe and view as they stand. */
export function StaleOverlay({ panel }: { panel: Panel }): JSX.Element | null {
  const shown = keyOf(drawn.value.get(panel.id)?.panel);
  const isUnbuilt = unbuilt.value.some(({ id }) => id === panel.id);
  const isBehind = isUnbuilt || shown !== keyOf(frameOf(panel));
  const hasError = resultOf(panel)?.error !== undefined;
  if (!useStale(isBehind || hasError, shown)) return null;
  return (
    <div class="stale">
      {isUnbuilt && hasRasters(store.recipes.value[panel.recipe]) ? (
        <label class="chip">
          Computing rasters <progress />
        </label>
      ) : (
        <span class="chip">{isBehind ? "Out of date: drawing…" : "Out of date"}</span>
      )}
    </div>
  );
}

function stateOf(panel: Panel): string | undefined {
  const { error, build } = resultOf(panel) ?? {};
  if (error) return build ? "Showing the last working recipe" : "The recipe has an error";
  if (!build) return undefined;
  if (build.fallback) return build.fallback.title;
  if (Object.values(build.layers).some((layer) => layer.shader === null)) {
    const why = build.isDouble ? "64-bit positions" : "A heavy recipe";
    const isThinned = drawn.value.get(panel.id)?.isThinned;
    return `${why}: drawn on the CPU${isThinned ? ", with fewer samples" : ""}`;
  }
  return panel.shape === "sphere" && !build.usesZ
    ? "This stage ignores z, so a sphere shows it in streaks"
    : undefined;
}

/** The warning itself stands in the editor, which may be scrolled elsewhere. */
const warningSign = computed(() => {
  const [[first], build] = [warnings.value, resultOf(activePanel.value)?.build];
  if (!first || !build) return undefined;
  const line = build.spec.text.trimEnd().slice(0, first.span?.from).split("\n").length;
  return `See the warning at line ${line}`;
});

export function PanelState({ panel }: { panel: Panel }): JSX.Element {
  const shrink = drawn.value.get(panel.id)?.fit.shrink ?? 1;
  const signs = [
    stateOf(panel) ?? (activePanel.value.id === panel.id ? warningSign.value : undefined),
    shrink < 0.995 ? `Heights × ${brief(shrink, 2)}, so that they fit` : undefined,
  ];
  return <>{signs.map((sign) => sign && <span class="chip state">{sign}</span>)}</>;
}
