import { Download } from "lucide-preact";
import { SHADER_RECORDS, SHADER_TARGETS, type Shader, type ShaderTarget } from "noisefield";
import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";

import type { Spec } from "../engine/spec";
import { exrOf } from "../export/exr";
import { download } from "../export/save";
import { ask } from "../model/workers";
import { TextOut } from "./TextOut";
import { IconButton, Select } from "./widgets";

const TARGETS: Record<ShaderTarget, { title: string; extension: string }> = {
  wgsl: { title: "WGSL", extension: "wgsl" },
  glsl: { title: "GLSL 4.30", extension: "glsl" },
  "glsl-es": { title: "GLSL ES 3.00", extension: "glsl" },
  hlsl: { title: "HLSL", extension: "hlsl" },
  shadertoy: { title: "Shadertoy", extension: "glsl" },
  three: { title: "three.js, for WebGLRenderer", extension: "js" },
  tsl: { title: "three.js TSL, for WebGPURenderer", extension: "js" },
  godot: { title: "Godot 4.3 or later", extension: "gdshader" },
  unity: { title: "Unity", extension: "shader" },
};

const RECORD_TITLES = {
  needed: "Only the lines it needs",
  full: "The whole recipe, with comments",
  none: "None of the recipe",
};

function Textures({ textures, target }: Shader & { target: ShaderTarget }): JSX.Element | null {
  if (textures.length === 0) return null;
  const isFlipped = target === "three" || target === "unity";
  return (
    <div class="options">
      <span>It reads these textures:</span>
      {textures.map((texture) => (
        <IconButton
          key={texture.name}
          label={`${texture.name}.exr`}
          icon={Download}
          labelled
          onClick={() => download(`${texture.name}.exr`, exrOf(texture, isFlipped))}
        />
      ))}
    </div>
  );
}

export function ShaderExport({ spec, stem }: { spec: Spec; stem: string }): JSX.Element {
  const [target, setTarget] = useState<ShaderTarget>("glsl-es");
  const [exact, setExact] = useState(false);
  const [record, setRecord] = useState<keyof typeof RECORD_TITLES>("needed");
  const [printed, setPrinted] = useState<{ shader?: Shader; error?: string }>({});
  useEffect(() => {
    let isWanted = true;
    setPrinted({});
    ask("compile", spec, (engine) => engine.shader(spec, target, { exact, record }))
      .then(
        (shader) => ({ shader }),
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
      {printed.shader && <Textures {...printed.shader} target={target} />}
      {printed.shader && (
        <TextOut
          label="Shader source"
          text={printed.shader.source}
          file={`${stem}.${TARGETS[target].extension}`}
        />
      )}
    </>
  );
}
