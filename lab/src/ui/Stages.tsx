// A thumbnail for each stage, each scaled to its own range, and after it those of its octaves.

import { Fragment, type JSX } from "preact";

import type { StageSurvey, Thumbnail } from "../engine/survey";
import { activeResult } from "../model/builds";
import { areOutdated, survey } from "../model/measures";
import { changePanel } from "../state/panels";
import { briefRange } from "./format";
import { useStale } from "./stale";
import { Pixels } from "./widgets";

function Thumb({
  name,
  thumbnail: { side, channels, range, isColor },
}: {
  name: string;
  thumbnail: Thumbnail;
}): JSX.Element {
  const [low, high] = isColor ? [0, 1] : range;
  const level = (values: Float32Array | undefined, index: number): number =>
    values && low < high ? (255 * (values[index] - low)) / (high - low) : 128;
  const [red, green, blue] =
    channels.length === 1 ? [channels[0], channels[0], channels[0]] : channels;
  return (
    <>
      <Pixels
        side={side}
        color={(index) => [level(red, index), level(green, index), level(blue, index)]}
      />
      <strong>{name}</strong>
      <span>{briefRange(range, 2)}</span>
    </>
  );
}

function Octaves({ call, octaves }: StageSurvey["fractals"][0]): JSX.Element {
  return (
    <div
      class="octaves"
      role="group"
      aria-label={`Octaves of ${call}`}
      title={`What each octave adds to ${call}`}
    >
      {octaves.map((thumbnail, index) => (
        <figure key={index} class="thumb">
          <Thumb name={`octave ${index + 1}`} thumbnail={thumbnail} />
        </figure>
      ))}
    </div>
  );
}

/** Most wheels only turn up and down. */
function scrollSideways(event: WheelEvent): void {
  const strip = event.currentTarget as HTMLElement;
  const before = strip.scrollLeft;
  if (event.deltaX === 0) strip.scrollLeft += event.deltaY;
  if (strip.scrollLeft !== before) event.preventDefault();
}

export function Stages(): JSX.Element {
  const { stages = [], stagesLeftOut = 0 } = survey.value ?? {};
  const chosen = activeResult.value?.build?.stage;
  const isOutdated = useStale(areOutdated.value);
  function choose(name: string): void {
    if (name === chosen) return;
    changePanel({ stage: name === stages.at(-1)?.name ? null : name, range: null });
  }
  return (
    <section
      class="stages"
      aria-label="Stages"
      tabIndex={0}
      data-outdated={isOutdated}
      onWheel={scrollSideways}
    >
      {stagesLeftOut > 0 && <p>{stagesLeftOut} earlier stages are not shown.</p>}
      {stages.map(({ name, thumbnail, bounds, fractals }) => (
        <Fragment key={name}>
          <button
            type="button"
            class="thumb"
            aria-pressed={name === chosen}
            title={`Show ${name}. Measured ${briefRange(thumbnail.range, 4)}, proved ${briefRange(bounds, 4)}.`}
            onClick={() => choose(name)}
          >
            <Thumb name={name} thumbnail={thumbnail} />
          </button>
          {fractals.map((fractal, index) => (
            <Octaves key={index} {...fractal} />
          ))}
        </Fragment>
      ))}
    </section>
  );
}
