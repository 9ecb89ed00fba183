import { valueOf } from "../engine/spec";
import type { PanelFrame } from "../model/frame";
import { type Size, gridOf } from "../model/layout";

/** A word that a POSIX shell takes as it is. */
function quoted(word: string): string {
  return /^[\w.,=+-]+$/.test(word) ? word : `'${word.replaceAll("'", `'\\''`)}'`;
}

/** A name for files, from one that a link may have chosen. */
export function fileStem(name: string): string {
  return name.replace(/[^\w-]+/g, "_").replace(/^[-_]+/, "") || "field";
}

/** What a picture of a panel covers: one whole tile if the field repeats, or else what is seen. */
export function pictured(panel: PanelFrame, size: Size): PanelFrame {
  const { tile } = panel.spec;
  if (tile === null) return panel;
  // Half a pixel off the tile's middle, which puts the first sample on its corner.
  const middle = ((tile / size.width) * (size.width - 1)) / 2;
  return { ...panel, camera: { x: middle, y: middle, span: tile }, markedTile: null };
}

/** The command that writes a panel's flat picture. */
export function commandFor(panel: PanelFrame, size: Size, stem: string): string {
  const { build, spec, range, colormap } = panel;
  const { origin, step } = gridOf(size, panel.camera, panel.time);
  const tuned = build.params.filter((param) => valueOf(param, spec.settings) !== param.default);
  const isOutput = build.pictureStage === build.stages.at(-1)?.name;
  const options: (string | number | null)[][] = [
    ["--seed", spec.seed || null],
    ...tuned.map((param) => ["--set", `${param.name}=${valueOf(param, spec.settings)}`]),
    ["--stage", isOutput ? null : build.pictureStage],
    ["--size", `${size.width}x${size.height}`],
    ...(spec.tile === null
      ? [
          ["--origin", `${origin[0]},${origin[1]}`],
          ["--step", step],
        ]
      : [["--origin", build.area ? "0,0" : null], ["--extent", spec.tile], ["--tile"]]),
    ["--time", panel.time || null],
    ["--view", build.view === "height" ? null : build.view],
    ["--colormap", build.isMapped ? colormap : null],
    ["--range", range.join(",")],
    ["-o", `${stem}.png`],
    ["-e", spec.text.trimEnd()],
  ];
  const words = options.filter((option) => !option.includes(null)).flat();
  return `noisefield render ${words.map((word) => quoted(String(word))).join(" ")}`;
}
