import { untracked } from "@preact/signals";
import type { JSX } from "preact";
import { useMemo, useState } from "preact/hooks";

import { fileStem } from "../export/command";
import { tunedRecipe } from "../export/recipe";
import { activeResult, unbuilt } from "../model/builds";
import { type PanelFrame, frameOf } from "../model/frame";
import { activePanel, activeRecipe } from "../state/store";
import { PictureExport } from "./PictureExport";
import { ShaderExport } from "./ShaderExport";
import { TextOut } from "./TextOut";
import { Dialog, Segments } from "./widgets";

const KINDS = ["Recipe", "PNG", "Shader", "Command"] as const;

interface Subject {
  panel: PanelFrame;
  stem: string;
}

function Exports({ panel, stem }: Subject): JSX.Element {
  const [kind, setKind] = useState<(typeof KINDS)[number]>("Recipe");
  return (
    <>
      <Segments label="Export as" options={KINDS} value={kind} onChange={setKind} />
      {kind === "Recipe" && (
        <TextOut
          label="Recipe text"
          text={tunedRecipe(panel.build, panel.spec)}
          file={`${stem}.noise`}
        />
      )}
      {kind === "Shader" && <ShaderExport spec={panel.spec} stem={stem} />}
      {(kind === "PNG" || kind === "Command") && (
        <PictureExport panel={panel} stem={stem} isCommand={kind === "Command"} />
      )}
    </>
  );
}

export function ExportDialog({ onClose }: { onClose: () => void }): JSX.Element {
  const isBuilt = !unbuilt.value.includes(activePanel.value);
  // As it was once it had compiled, so that an animation does not move the text under the hand.
  const panel = useMemo(
    () => (isBuilt ? untracked(() => frameOf(activePanel.value)) : undefined),
    [isBuilt],
  );
  return (
    <Dialog title="Export" onClose={onClose}>
      {panel && activeResult.value?.error && (
        <p class="note warning">The recipe has an error, so this is its last working version.</p>
      )}
      {panel ? (
        <Exports panel={panel} stem={fileStem(activeRecipe.value.name)} />
      ) : (
        <p>{isBuilt ? "There is no working recipe to export yet." : "Waiting for the recipe…"}</p>
      )}
    </Dialog>
  );
}
