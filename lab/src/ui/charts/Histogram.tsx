import { Maximize2 } from "lucide-preact";
import type { JSX } from "preact";

import { STOPS } from "../../draw/colormaps";
import { activeResult } from "../../model/builds";
import { chosenRange, rangeOf } from "../../model/frame";
import { survey } from "../../model/measures";
import { changePanel } from "../../state/panels";
import { activePanel, store } from "../../state/store";
import { brief, briefRange } from "../format";
import { IconButton, NumberBox, stepOver } from "../widgets";
import { Card, Plot, point } from "./Card";

const CHANNEL_COLORS = ["#ff6b7a", "#6fdc8c", "#6aa9ff"];

export function Histogram(): JSX.Element {
  const [panel, build] = [activePanel.value, activeResult.value?.build];
  if (!build || !survey.value) return <Card title="Histogram">{null}</Card>;
  const { range: measured, counts, mean, std } = survey.value.histogram;
  const { view, isMapped, pictureStage } = survey.value.build;
  const [black, white] = rangeOf(panel, build);
  const hasSpread = measured[0] < measured[1];
  // The axis holds both the values and the picture's range, so clipping and low contrast both show.
  const [from, to] = Number.isNaN(mean)
    ? [black, white]
    : [Math.min(black, measured[0]), Math.max(white, measured[1])];
  const place = (value: number): number => (value - from) / (to - from);
  const most = Math.max(...counts.flat());
  const bars = (bins: number[]): string => {
    const edge = (bin: number): number =>
      place(measured[0]) +
      (bin / bins.length) * Math.max(place(measured[1]) - place(measured[0]), 0.01);
    const tops = bins.map(
      (count, bin) => `V${((0.94 * count) / most).toFixed(4)}H${edge(bin + 1).toFixed(4)}`,
    );
    return `M${point(edge(0), 0)}${tops.join("")}V0`;
  };
  const stops = STOPS[(build.isMapped && store.colormap.value) || "gray"];
  const gradient = stops.map(
    (stop, index) =>
      `${stop} ${100 * place(black + ((white - black) * index) / (stops.length - 1))}%`,
  );
  const setRange = (low: number, high: number, isFitted = false): unknown =>
    low < high &&
    changePanel({ range: { ends: [low, high], stage: build.pictureStage, isFitted } });
  const showsValues = view === "height" || (view === "relief" && isMapped);
  const isChosen = chosenRange(panel, build) !== undefined;
  const step = stepOver(white - black);
  return (
    <Card title="Histogram" detail={`mean ${brief(mean, 2)}, σ ${brief(std, 2)}`}>
      <figure class="bins">
        <figcaption>
          <b>{showsValues ? pictureStage : `${view} of ${pictureStage}`}</b>{" "}
          <span>{briefRange(measured)}</span>
        </figcaption>
        <Plot label="How often each value is on screen">
          {most > 0 &&
            counts.map((bins, channel) => (
              <path
                key={channel}
                class="area"
                d={bars(bins)}
                style={{ color: counts.length > 1 ? CHANNEL_COLORS[channel] : "inherit" }}
              />
            ))}
        </Plot>
        <div
          class="scale"
          style={{ background: `linear-gradient(to right, ${gradient.join()})` }}
        />
      </figure>
      <div class="ends">
        <NumberBox
          label="Value of black"
          value={black}
          step={step}
          limits={[-1e38, 1e38]}
          onChange={(low) => setRange(low, white)}
        />
        <IconButton
          label="Fit the range"
          icon={Maximize2}
          labelled
          pressed={isChosen}
          disabled={!isChosen && (!hasSpread || build.view === "normal")}
          onClick={() => (isChosen ? changePanel({ range: null }) : setRange(...measured, true))}
        />
        <NumberBox
          label="Value of white"
          value={white}
          step={step}
          limits={[-1e38, 1e38]}
          onChange={(high) => setRange(black, high)}
        />
      </div>
    </Card>
  );
}
