import type { JSX } from "preact";

import { extent } from "../../engine/statistics";
import { profile } from "../../model/measures";
import { brief, briefRange } from "../format";
import { Card, Marks, Plot, point } from "./Card";

const CURVES = ["value", "slope", "curvature"];
/** More grid lines than this would be a grey wash. */
const MOST_MARKS = 80;
/** A step is a jump if it is so many times its neighbours, and this share of the curve's range. */
const JUMP = { times: 4, share: 0.01 };

function trace(values: Float32Array, height: (value: number) => number, spread: number): string {
  const step = (index: number): number => Math.abs(values[index] - values[index - 1]) || 0;
  const jumpsAt = (index: number): boolean =>
    step(index) >
    Math.max(JUMP.times * step(index - 1), JUMP.times * step(index + 1), JUMP.share * spread);
  return Array.from(values, (value, index) => {
    if (!Number.isFinite(value)) return "";
    const isLifted = !Number.isFinite(values[index - 1]) || jumpsAt(index);
    return (isLifted ? "M" : "L") + point(index / (values.length - 1), height(value));
  }).join("");
}

function Curve({
  name,
  values,
  crossings,
}: {
  name: string;
  values: Float32Array;
  crossings: number[];
}): JSX.Element {
  const [low, high] = extent(values);
  const height = (value: number): number =>
    low < high ? 0.08 + (0.84 * (value - low)) / (high - low) : 0.5;
  return (
    <figure class={`curve ${name}`}>
      <figcaption>
        <b>{name}</b> <span>{briefRange([low, high])}</span>
      </figcaption>
      <Plot label={`The ${name} along the line`}>
        <Marks at={crossings.length > MOST_MARKS ? [] : crossings} />
        {low < 0 && high > 0 && <path class="marks" d={`M${point(0, height(0))}H1`} />}
        <path class="pen" d={trace(values, height, high - low)} />
      </Plot>
    </figure>
  );
}

export function Profile(): JSX.Element {
  const { stage, curves = [], crossings = [], length = 0, isTooHeavy } = profile.value ?? {};
  return (
    <Card title="Profile" detail={stage && `${stage}, over ${brief(length)} units`}>
      {curves.map((values, order) => (
        <Curve key={order} name={CURVES[order]} values={values} crossings={crossings} />
      ))}
      {stage && curves.length < CURVES.length && (
        <p>
          {isTooHeavy
            ? `The ${CURVES[curves.length]} of so heavy a stage would pass the limit of operations.`
            : "This stage is made of derivatives, and a noise has no third."}
        </p>
      )}
    </Card>
  );
}
