// A panel as a PNG, or as the command that writes one.

import { Download } from "lucide-preact";
import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";

import { renderPng } from "../draw/picture";
import { commandFor, pictured } from "../export/command";
import { download } from "../export/save";
import { compile } from "../model/builds";
import { type PanelFrame, rangeOf } from "../model/frame";
import type { Size } from "../model/layout";
import { workerFor } from "../model/workers";
import { activePanel, notice } from "../state/store";
import { TextOut } from "./TextOut";
import { IconButton, Select } from "./widgets";

const WIDTHS = ["256", "512", "1024", "2048"] as const;

interface Props {
  panel: PanelFrame;
  stem: string;
  isCommand: boolean;
}

/** A panel's proportions, with `longest` pixels on its longer side. A tile is square. */
function sizeOf({ rect, spec }: PanelFrame, longest: number): Size {
  if (spec.tile !== null) return { width: longest, height: longest };
  const scale = longest / Math.max(rect.width, rect.height);
  return {
    width: Math.ceil(rect.width * scale - 1e-6),
    height: Math.ceil(rect.height * scale - 1e-6),
  };
}

/** The panel's field as a flat picture, with nothing drawn over it. */
async function flattened(panel: PanelFrame): Promise<PanelFrame> {
  const spec = { ...panel.spec, shape: "flat", view: panel.build.view, lattice: false } as const;
  const { build, error } = await compile(spec);
  if (!build) throw new Error(error?.message);
  return { ...panel, build, spec: build.spec, range: rangeOf(activePanel.peek(), build) };
}

function SizedExport({ panel, stem, isCommand, about }: Props & { about: string }): JSX.Element {
  const [longest, setLongest] = useState<(typeof WIDTHS)[number]>("1024");
  const [isDrawing, setDrawing] = useState(false);
  const size = sizeOf(panel, Number(longest));
  function save(): void {
    setDrawing(true);
    renderPng(pictured(panel, size), size)
      .then(
        (png) => download(`${stem}.png`, png),
        (error: Error) => (notice.value = `The picture was not saved: ${error.message}.`),
      )
      .finally(() => setDrawing(false));
  }
  // A heavy recipe may take minutes, and closing the dialog is the way to stop it.
  useEffect(
    () => (isDrawing ? () => workerFor("fill", panel.spec).abandonSlowWork() : undefined),
    [isDrawing],
  );
  const name = (each: string): string => Object.values(sizeOf(panel, Number(each))).join(" × ");
  return (
    <>
      <div class="options">
        <Select label="Size" options={WIDTHS} value={longest} onChange={setLongest} name={name} />
        <span>{about}</span>
      </div>
      {isCommand ? (
        <TextOut label="Command line" text={commandFor(panel, size, stem)} />
      ) : (
        <footer>
          <IconButton
            label={isDrawing ? "Drawing…" : "Download"}
            icon={Download}
            labelled
            disabled={isDrawing}
            onClick={save}
          />
        </footer>
      )}
    </>
  );
}

export function PictureExport(props: Props): JSX.Element | null {
  const { panel, isCommand } = props;
  const [flat, setFlat] = useState<PanelFrame | Error>();
  useEffect(() => void flattened(panel).then(setFlat, setFlat), [panel]);
  const [isTile, isShape] = [panel.spec.tile !== null, panel.spec.shape !== "flat"];
  if (!isTile && !(isCommand && isShape)) {
    return <SizedExport {...props} about="The panel as it is on screen." />;
  }
  if (flat instanceof Error) return <p class="note error">{flat.message}</p>;
  const about = isShape
    ? `${isTile ? "One whole tile of the" : "The"} flat field that this shape is made of.`
    : "One whole tile.";
  return flat ? <SizedExport {...props} panel={flat} about={about} /> : null;
}
