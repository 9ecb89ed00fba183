import { House, Pause, Play } from "lucide-preact";
import type { JSX } from "preact";

import { byDeclaration } from "../engine/spec";
import { activeResult } from "../model/builds";
import { anythingMoves } from "../model/clock";
import { goHome } from "../model/home";
import { type Camera, LIMITS } from "../state/design";
import { change, store } from "../state/store";
import { ParamControl } from "./ParamControl";
import { SeedControl } from "./SeedControl";
import { IconButton, NumberBox, Slider, stepOver } from "./widgets";

const MOST_SLIDERS = 100;
/** The seconds that the time slider covers. It turns a page when the clock passes its end. */
const TIME_PAGE = 60;

function Time(): JSX.Element {
  const [time, playing] = [store.time.value, store.playing.value];
  const first = TIME_PAGE * Math.max(0, Math.ceil(time / TIME_PAGE) - 1);
  return (
    <div
      class={anythingMoves.value ? undefined : "idle"}
      title={anythingMoves.value ? undefined : "Nothing on screen uses t"}
    >
      <Slider
        label="time"
        lead={
          <IconButton
            label={playing ? "Pause" : "Play"}
            icon={playing ? Pause : Play}
            onClick={() => change({ playing: !playing })}
          />
        }
        value={Math.round(100 * time) / 100}
        travel={[first, first + TIME_PAGE]}
        step={0.1}
        limits={LIMITS.time}
        onChange={(chosen) => change({ time: chosen, playing: false })}
      />
    </div>
  );
}

function Place(): JSX.Element {
  const camera = store.camera.value;
  const step = 10 * stepOver(camera.span);
  const box = (part: keyof Camera, label: string): JSX.Element => (
    <NumberBox
      label={label}
      value={camera[part]}
      step={step}
      // Enough to find the place again, however far out it lies.
      digits={Math.min(15, Math.max(3, Math.ceil(Math.log10(Math.abs(camera[part]) / step)) + 2))}
      limits={part === "span" ? LIMITS.span : LIMITS.place}
      onChange={(value) => change({ camera: { ...camera, [part]: value } })}
    />
  );
  return (
    <div class="row">
      <span class="name">
        <span>view</span>
        <IconButton label="Home" icon={House} onClick={goHome} />
      </span>
      <div class="boxes">
        <label>x{box("x", "x of the view's middle")}</label>
        <label>y{box("y", "y of the view's middle")}</label>
        <label title="Units across">↔{box("span", "Units across the view")}</label>
      </div>
    </div>
  );
}

export function Controls(): JSX.Element {
  const controls = byDeclaration(activeResult.value?.controls ?? []);
  return (
    <section class="controls" aria-label="Params">
      {controls.slice(0, MOST_SLIDERS).map((parts) => (
        <ParamControl key={parts[0].name} parts={parts} />
      ))}
      {controls.length > MOST_SLIDERS && <p>Only the first {MOST_SLIDERS} params have a slider.</p>}
      <SeedControl />
      <Time />
      <Place />
    </section>
  );
}
