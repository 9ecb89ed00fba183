import { Columns2, Grid3x3, Repeat, Spline, Undo2, Waves } from "lucide-preact";
import type { JSX } from "preact";

import { activeResult } from "../model/builds";
import { areaView } from "../model/home";
import { endRepeat, startRepeat } from "../state/camera";
import { COLORMAPS, LIMITS, MOST_PANELS, SHAPES, VIEWS } from "../state/design";
import { changePanel, compare, reopenPanel, setView } from "../state/panels";
import { activePanel, change, store } from "../state/store";
import { capitalized } from "./format";
import { IconButton, NumberBox, Segments, Select, Slider } from "./widgets";

const OWN_COLORS = "own colours";

function Toggle({
  part,
  ...look
}: { part: "lattice" | "showsLine" | "sea" } & Pick<
  Parameters<typeof IconButton>[0],
  "label" | "icon"
>): JSX.Element {
  const pressed = store[part].value;
  return (
    <IconButton {...look} labelled pressed={pressed} onClick={() => change({ [part]: !pressed })} />
  );
}

export function Toolbar(): JSX.Element {
  const { shape, range } = activePanel.value;
  const build = activeResult.value?.build;
  const hasNoNumber = build !== undefined && build.subjectStage === undefined;
  const [repeat, closed] = [store.repeat.value, store.closed.value.length];
  return (
    <div class="toolbar" role="group" aria-label="Picture options">
      <Select
        label="Shape"
        options={SHAPES}
        value={shape}
        name={capitalized}
        onChange={(chosen) =>
          changePanel({ shape: chosen, range: store.view.value === "height" ? range : null })
        }
      />
      {shape === "flat" ? (
        <Segments
          label="View"
          options={VIEWS}
          value={store.view.value}
          name={capitalized}
          disabled={hasNoNumber}
          onChange={setView}
        />
      ) : (
        <Slider
          label="lift"
          value={store.lift.value}
          travel={LIMITS.lift}
          limits={LIMITS.lift}
          onChange={(lift) => change({ lift })}
        />
      )}
      <Select
        label="Colour map"
        options={[OWN_COLORS, ...COLORMAPS]}
        value={store.colormap.value ?? OWN_COLORS}
        name={capitalized}
        disabled={hasNoNumber || shape === "grass"}
        onChange={(chosen) => change({ colormap: chosen === OWN_COLORS ? null : chosen })}
      />
      <div class="toggles">
        {shape === "flat" && <Toggle part="lattice" label="Lattice" icon={Grid3x3} />}
        {shape === "flat" && <Toggle part="showsLine" label="Profile line" icon={Spline} />}
        {(shape === "terrain" || shape === "sphere") && (
          <Toggle part="sea" label="Sea" icon={Waves} />
        )}
        <IconButton
          label="Repeat"
          icon={Repeat}
          labelled
          pressed={repeat}
          // Rasters repeat only over their area.
          onClick={() => (repeat ? endRepeat() : startRepeat(areaView.value?.span))}
        />
        {repeat && (
          <NumberBox
            label="Tile size"
            value={store.tile.value}
            limits={LIMITS.tile}
            onChange={startRepeat}
          />
        )}
        <IconButton
          label="Compare"
          icon={Columns2}
          labelled
          disabled={store.panels.value.length === MOST_PANELS}
          onClick={compare}
        />
        {closed > 0 && (
          <IconButton
            label="Reopen the closed panel"
            icon={Undo2}
            disabled={store.panels.value.length === MOST_PANELS}
            onClick={() => change({ active: reopenPanel(closed - 1) })}
          />
        )}
      </div>
    </div>
  );
}
