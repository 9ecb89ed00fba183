import type { Range } from "noisefield";
import type { JSX } from "preact";

import type { Control } from "../engine/params";
import { valueOf } from "../engine/spec";
import { settingsOf } from "../state/panels";
import { setParam } from "../state/recipes";
import { activePanel } from "../state/store";
import { Slider, stepOver } from "./widgets";

/** A param without a range slides from 0 to twice its default. */
function travelOf(range: Range | null, usual: number): Range {
  if (range?.every(Number.isFinite)) return range;
  const far = 2 * usual || 1;
  return [Math.min(0, far), Math.max(0, far)];
}

function inwards([low, high]: Range): Range {
  return [Math.ceil(low), Math.floor(high)];
}

export function ParamControl({ control }: { control: Control }): JSX.Element {
  const { name, range, isWhole, stepsByOne } = control;
  // From a default of 0, whole numbers need more room than 0 to 1.
  const travel = travelOf(range, stepsByOne ? control.default || 5 : control.default);
  const limits = range ?? [-Infinity, Infinity];
  const step = stepOver(travel[1] - travel[0]);
  return (
    <Slider
      label={name}
      value={valueOf(control, settingsOf(activePanel.value))}
      travel={stepsByOne ? inwards(travel) : travel}
      step={stepsByOne ? Math.max(1, step) : step}
      limits={isWhole ? inwards(limits) : limits}
      onChange={(value) => setParam(name, isWhole ? Math.round(value) : value)}
    />
  );
}
