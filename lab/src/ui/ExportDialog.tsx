import { Download } from "lucide-preact";
import { SHADER_RECORDS, SHADER_TARGETS, type ShaderTarget } from "noisefield";
import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";

import { photograph } from "../draw/picture";
import { commandFor, fileStem, pictured } from "../export/command";
import { tunedRecipe } from "../export/recipe";
import { download } from "../export/save";
import { activeResult, compiler } from "../model/builds";
import { type PanelFrame, frameOf } from "../model/frame";
import type { Size } from "../model/layout";
import { activePanel, activeRecipe, notice } from "../state/store";
import { TextOut } from "./TextOut";
import { Dialog, IconButton, Segments, Select } from "./widgets";

const KINDS = ["Recipe", "PNG", "Shader", "Command"] as const;
const WIDTHS = ["256", "512", "1024", "2048"] as const;

const TARGETS: Record<ShaderTarget, { title: string; extension: string }> = {
  wgsl: { title: "WGSL", extension: "wgsl" },
  glsl: { title: "GLSL 4.30", extension: "glsl" },
  "glsl-es": { title: "GLSL ES 3.00", extension: "glsl" },
  hlsl: { title: "HLSL", extension: "hlsl" },
  shadertoy: { title: "Shadertoy", extension: "glsl" },
  three: { title: "three.js material", extension: "js" },
  godot: { title: "Godot 4.3 or later", extension: "gdshader" },
  unity: { title: "Unity", extension: "shader" },
};

const RECORD_TITLES = {
  needed: "Only the lines it needs",
  full: "The whole recipe, with comments",
  none: "None of the recipe",
};

interface Subject {
  panel: PanelFrame;
  stem: string;
}

function ShaderExport({ panel: { spec }, stem }: Subject): JSX.Element {
  const [target, setTarget] = useState<ShaderTarget>("glsl-es");
  const [exact, setExact] = useState(false);
  const [record, setRecord] = useState<keyof typeof RECORD_TITLES>("needed");
  const [printed, setPrinted] = useState<{ source?: string; error?: string }>({});
  useEffect(() => {
    let isWanted = true;
    setPrinted({});
    compiler
      .ask((engine) => engine.shader(spec, target, { exact, record }))
      .then(
        (source) => ({ source }),
        (error: Error) => ({ error: error.message }),
      )
      .then((result) => isWanted && setPrinted(result));
    return () => void (isWanted = false);
  }, [spec, target, exact, record]);
  return (
    <>
      <div class="options">
        <Select
          label="Language or host"
          options={SHADER_TARGETS}
          value={target}
          onChange={setTarget}
          name={(each) => TARGETS[each].title}
        />
        <Select
          label="What it quotes"
          options={SHADER_RECORDS}
          value={record}
          onChange={setRecord}
          name={(each) => RECORD_TITLES[each]}
        />
        <label>
          <input type="checkbox" role="switch" checked={exact} onChange={() => setExact(!exact)} />
          Keep the CPU's exact bits
        </label>
      </div>
      {printed.error && (
        <p class="note error" role="alert">
          {printed.error}
        </p>
      )}
      {printed.source && (
        <TextOut
          label="Shader source"
          text={printed.source}
          file={`${stem}.${TARGETS[target].extension}`}
        />
      )}
    </>
  );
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

function PictureExport({ panel, stem, isCommand }: Subject & { isCommand: boolean }): JSX.Element {
  const [longest, setLongest] = useState<(typeof WIDTHS)[number]>("1024");
  const size = sizeOf(panel, Number(longest));
  const save = (): Promise<unknown> =>
    photograph(pictured(panel, size), size).then(
      (png) => download(`${stem}.png`, png),
      (error: Error) => (notice.value = `The picture was not saved: ${error.message}.`),
    );
  const name = (each: string): string => Object.values(sizeOf(panel, Number(each))).join(" × ");
  return (
    <>
      <div class="options">
        <Select label="Size" options={WIDTHS} value={longest} onChange={setLongest} name={name} />
        <span>
          {isCommand && panel.spec.shape !== "flat"
            ? "The flat field that this shape is made of."
            : panel.spec.tile
              ? "One whole tile."
              : "The panel as it is on screen."}
        </span>
      </div>
      {isCommand ? (
        <TextOut label="Command line" text={commandFor(panel, size, stem)} />
      ) : (
        <footer>
          <IconButton label="Download" icon={Download} labelled onClick={save} />
        </footer>
      )}
    </>
  );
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
      {kind === "Shader" && <ShaderExport panel={panel} stem={stem} />}
      {(kind === "PNG" || kind === "Command") && (
        <PictureExport panel={panel} stem={stem} isCommand={kind === "Command"} />
      )}
    </>
  );
}

export function ExportDialog({ onClose }: { onClose: () => void }): JSX.Element {
  // As it was when the dialog opened, so that an animation does not move the text under the hand.
  const [panel] = useState(() => frameOf(activePanel.peek()));
  return (
    <Dialog title="Export" onClose={onClose}>
      {activeResult.value?.error && (
        <p class="note warning">The recipe has an error, so this is its last working version.</p>
      )}
      {panel ? (
        <Exports panel={panel} stem={fileStem(activeRecipe.value.name)} />
      ) : (
        <p>There is no working recipe to export yet.</p>
      )}
    </Dialog>
  );
}
