// What lies over one panel of the canvas: its name, its gestures and its readings.

import { X } from "lucide-preact";
import type { JSX } from "preact";

import { resultOf } from "../model/builds";
import { rectOf, unitsAPixel } from "../model/layout";
import type { Panel } from "../state/design";
import { closePanel } from "../state/panels";
import { activePanel, store } from "../state/store";
import { PanelState, StaleOverlay } from "./PanelState";
import { ProfileLine } from "./ProfileLine";
import { Readout } from "./Readout";
import { brief } from "./format";
import { gesturesOf } from "./gestures";
import { IconButton } from "./widgets";

/** A bar of a round number of units. */
function Ruler({ panel }: { panel: Panel }): JSX.Element {
  const units = unitsAPixel(rectOf(panel), store.camera.value);
  const decade = 10 ** Math.floor(Math.log10(90 * units));
  const length = decade * ([5, 2].find((times) => times * decade <= 90 * units) ?? 1);
  return (
    <span class="ruler" style={{ width: `${length / units}px` }} aria-hidden="true">
      {brief(length)}
    </span>
  );
}

/** A label holds for as long as the panel shows the stage that it names. */
function titleOf(panel: Panel): { title: string; detail?: string } {
  const stage = resultOf(panel)?.build?.stage ?? panel.stage;
  const { label, labelledStage } = panel;
  if (label && (labelledStage === null || labelledStage === stage)) {
    const isNews = panel.stage !== null && (panel.shape === "flat" || labelledStage === null);
    return {
      title: label,
      detail: (isNews && stage !== label.toLowerCase() && stage) || undefined,
    };
  }
  const isShared = store.panels.value.some(
    ({ id, recipe }) => id !== panel.id && recipe === panel.recipe,
  );
  const isByStage = stage && stage !== "output" && (panel.stage !== null || isShared);
  return { title: isByStage ? stage : store.recipes.value[panel.recipe].name };
}

export function PanelOverlay({ panel }: { panel: Panel }): JSX.Element {
  const { left, top, width, height } = rectOf(panel);
  const [isActive, isAlone] = [activePanel.value.id === panel.id, store.panels.value.length === 1];
  const { title, detail } = titleOf(panel);
  const isFlat = panel.shape === "flat";
  return (
    <div
      class="panel"
      style={{ left: `${left}px`, top: `${top}px`, width: `${width}px`, height: `${height}px` }}
      data-active={isActive && !isAlone}
    >
      <div
        class="surface"
        role="application"
        tabIndex={0}
        aria-label={title}
        aria-description={`Arrow keys ${isFlat ? "move" : "turn"} the picture. Plus and minus zoom, and Home goes back.`}
        onFocus={() => (store.active.value = panel.id)}
        {...gesturesOf(panel)}
      />
      <StaleOverlay panel={panel} />
      {isActive && isFlat && store.showsLine.value && <ProfileLine />}
      {isActive && isFlat && <Ruler panel={panel} />}
      <div class="chips">
        {!isAlone && (
          <span class="chip title">
            {panel.isMistake && <b>Mistake</b>}
            <span>{title}</span>
            {detail && <i>{detail}</i>}
            <IconButton label={`Close ${title}`} icon={X} onClick={() => closePanel(panel.id)} />
          </span>
        )}
        <PanelState panel={panel} />
      </div>
      <Readout panel={panel} />
    </div>
  );
}
