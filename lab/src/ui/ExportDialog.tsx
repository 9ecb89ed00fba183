import { SHADER_RECORDS, SHADER_TARGETS, type ShaderTarget } from "noisefield";
import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";

import { fileStem } from "../export/command";
import { tunedRecipe } from "../export/recipe";
import { activeResult, compiler } from "../model/builds";
import { type PanelFrame, frameOf } from "../model/frame";
import { activePanel, activeRecipe } from "../state/store";
import { PictureExport } from "./PictureExport";
import { TextOut } from "./TextOut";
import { Dialog, Segments, Select } from "./widgets";

const KINDS = ["Recipe", "PNG", "Shader", "Command"] as const;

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
