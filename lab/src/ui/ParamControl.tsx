import type { Range } from "noisefield";
import type { JSX } from "preact";

import type { Control } from "../engine/params";
import { valueOf } from "../engine/spec";
import { settingsOf } from "../state/panels";
import { setParam } from "../state/recipes";
import { activePanel } from "../state/store";
import { isColor } from "../text/colors";
import { ColorControl } from "./ColorControl";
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

function ParamSlider({ control }: { control: Control }): JSX.Element {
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

/** A slider for each component, but a picker for a colour that a screen can show. */
export function ParamControl({ parts }: { parts: Control[] }): JSX.Element {
  const { range } = parts[0];
  const picked = isColor(parts) && range && range[0] >= 0 && range[1] <= 1 ? 3 : 0;
  return (
    <>
      {picked > 0 && <ColorControl parts={parts.slice(0, picked)} />}
      {parts.slice(picked).map((part) => (
        <ParamSlider key={part.name} control={part} />
      ))}
    </>
  );
}
