import { Maximize2 } from "lucide-preact";
import type { JSX } from "preact";

import { STOPS } from "../../draw/colormaps";
import { activeResult } from "../../model/builds";
import { rangeOf } from "../../model/frame";
import { survey } from "../../model/measures";
import { store } from "../../state/store";
import { brief, briefRange } from "../format";
import { IconButton, NumberBox } from "../widgets";
import { Card, Plot, point } from "./Card";

const CHANNEL_COLORS = ["#ff6b7a", "#6fdc8c", "#6aa9ff"];

export function Histogram(): JSX.Element {
  const [build, histogram] = [activeResult.value?.build, survey.value?.histogram];
  if (!build || !histogram) return <Card title="Histogram">{null}</Card>;
  const { range: measured, counts, mean, std } = histogram;
  const [black, white] = rangeOf(build);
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
  const setRange = (low: number, high: number): unknown =>
    low < high && (store.range.value = [low, high]);
  const showsValues = build.view === "height" || (build.view === "relief" && build.isMapped);
  const isFitted = store.range.value !== null;
  return (
    <Card title="Histogram" detail={`mean ${brief(mean, 2)}, σ ${brief(std, 2)}`}>
      <figure class="bins">
        <figcaption>
          <b>{showsValues ? build.pictureStage : `${build.view} of ${build.pictureStage}`}</b>{" "}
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
          limits={[-1e38, 1e38]}
          onChange={(low) => setRange(low, white)}
        />
        <IconButton
          label="Fit the range"
          icon={Maximize2}
          labelled
          pressed={isFitted}
          disabled={!isFitted && !hasSpread}
          onClick={() => (isFitted ? (store.range.value = null) : setRange(...measured))}
        />
        <NumberBox
          label="Value of white"
          value={white}
          limits={[-1e38, 1e38]}
          onChange={(high) => setRange(black, high)}
        />
      </div>
    </Card>
  );
}
