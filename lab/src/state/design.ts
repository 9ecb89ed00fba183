// All that the user has made or chosen. Links and the browser's storage hold a `Design`, so a change
// that would misread an old one needs a new `FORMAT`, and a step in `documents/migrate.ts`.

import * as v from "valibot";

import { withPlainLineEnds } from "../text/files";
import { seedOf } from "./seed";

export const FORMAT = "v2";

export const VIEWS = ["height", "slope", "relief", "normal"] as const;
export const SHAPES = ["flat", "terrain", "sphere", "voxels", "grass"] as const;
export const COLORMAPS = [
  ...(["gray", "viridis", "magma", "inferno", "plasma"] as const),
  ...(["cividis", "turbo", "coolwarm", "terrain"] as const),
] as const;

export const MOST_PANELS = 6;
export const LONGEST_NAME = 200;

export const LIMITS = {
  time: [-1e6, 1e6],
  place: [-1e12, 1e12],
  span: [1e-3, 1e9],
  pitch: [0.02, 1.5],
  tile: [0.01, 1e8],
  lift: [0, 4],
  share: [0, 1],
} as const;

export function clamp(value: number, [low, high]: readonly [number, number]): number {
  return Math.min(Math.max(value, low), high);
}

const finite = v.pipe(v.number(), v.finite());
const index = v.pipe(v.number(), v.safeInteger(), v.minValue(0));
const name = v.pipe(v.string(), v.maxLength(LONGEST_NAME));
const settings = v.record(v.string(), finite);

function within([low, high]: readonly [number, number]): v.GenericSchema<number> {
  return v.pipe(v.number(), v.minValue(low), v.maxValue(high));
}

/** A place in a panel, from (0, 0) at its lower left to (1, 1). */
const spot = v.tuple([within(LIMITS.share), within(LIMITS.share)]);

/** The middle of each panel, and the units across its shorter side. */
const camera = v.object({
  x: within(LIMITS.place),
  y: within(LIMITS.place),
  span: within(LIMITS.span),
});

const recipe = v.object({
  name,
  text: v.pipe(v.string(), v.transform(withPlainLineEnds)),
  settings,
  /** The id of each picture, by the path that the text gives it. */
  images: v.optional(v.record(v.string(), name)),
  /** If it follows a file, the text that was last taken from there. */
  fileText: v.optional(v.string()),
});

const chosenRange = v.object({
  /** The values of black and white. */
  ends: v.pipe(
    v.tuple([finite, finite]),
    v.check(([low, high]) => low < high),
  ),
  /** The stage that they were chosen for, or `null` for any. */
  stage: v.nullable(v.string()),
  /** Whether they were measured, and so end with the next edit of the recipe. */
  isFitted: v.boolean(),
});

const panel = v.object({
  id: index,
  /** An index into `recipes`. Panels may share one. */
  recipe: index,
  label: name,
  /** The stage that the label names, or `null` if it names the whole recipe. */
  labelledStage: v.nullable(v.string()),
  /** `null` for the recipe's output. */
  stage: v.nullable(v.string()),
  shape: v.picklist(SHAPES),
  /** Params that differ from the recipe's own settings in this panel. */
  settings,
  /** `null` for the stage's own. */
  range: v.nullable(chosenRange),
  /** Whether it takes the lower half of the previous panel's place. */
  isBelow: v.boolean(),
  isMistake: v.boolean(),
});

/** Where one looks from. Moving it is no edit, so it never competes with another tab's edits. */
const viewpoint = v.object({
  /** The id of the panel that is edited and measured. */
  active: index,
  time: within(LIMITS.time),
  playing: v.boolean(),
  camera,
  cameraBeforeRepeat: v.nullable(camera),
  /** The view of the `area` that was seen last. The camera goes only to another one. */
  areaView: v.nullable(camera),
  orbit: v.object({ yaw: finite, pitch: within(LIMITS.pitch) }),
});

const design = v.pipe(
  v.object({
    name,
    /** The scene that it began as, if any. */
    scene: name,
    recipes: v.pipe(v.array(recipe), v.maxLength(MOST_PANELS)),
    panels: v.pipe(v.array(panel), v.minLength(1), v.maxLength(MOST_PANELS)),
    /** Panels that can be opened again, the latest last. */
    closed: v.array(v.object({ panel, recipe })),
    ...viewpoint.entries,
    /** Where Home goes, unless a recipe has an `area`. `null` is the scene's first view. */
    home: v.nullable(camera),
    seed: v.pipe(
      v.union([v.number(), v.string()]),
      v.check((seed) => seedOf(String(seed)) === seed),
    ),
    view: v.picklist(VIEWS),
    colormap: v.nullable(v.picklist(COLORMAPS)),
    lattice: v.boolean(),
    repeat: v.boolean(),
    tile: within(LIMITS.tile),
    lift: within(LIMITS.lift),
    sea: v.boolean(),
    showsLine: v.boolean(),
    line: v.tuple([spot, spot]),
  }),
  v.check(
    ({ panels, recipes, active }) =>
      panels.every((each) => each.recipe < recipes.length) &&
      panels.some((each) => each.id === active) &&
      new Set(panels.map((each) => each.id)).size === panels.length &&
      new Set(recipes.map((each) => each.name)).size === recipes.length,
  ),
);

export type Design = v.InferOutput<typeof design>;
export type Recipe = v.InferOutput<typeof recipe>;
export type Panel = v.InferOutput<typeof panel>;
export type Spot = v.InferOutput<typeof spot>;
export type Settings = Recipe["settings"];
export type View = Design["view"];
export type Shape = Panel["shape"];
export type Colormap = (typeof COLORMAPS)[number];
export type Viewpoint = v.InferOutput<typeof viewpoint>;
export type Camera = Viewpoint["camera"];

export const VIEWPOINT_PARTS = Object.keys(viewpoint.entries) as (keyof Viewpoint)[];

/** Throws if `data` is not a whole design. */
export function readDesign(data: unknown): Design {
  return v.parse(design, data, { abortEarly: true });
}

/** `design` as seen from the parts of a viewpoint in `data`, if those are sound. */
export function seenFrom(design: Design, data: unknown): Design {
  const { success, output } = v.safeParse(v.partial(viewpoint), data);
  const seen = success ? { ...design, ...output } : design;
  const isThere = seen.panels.some(({ id }) => id === seen.active);
  return isThere ? seen : { ...seen, active: seen.panels[0].id };
}

export const PLAIN_PANEL: Panel = {
  id: 0,
  recipe: 0,
  label: "",
  labelledStage: null,
  stage: null,
  shape: "flat",
  settings: {},
  range: null,
  isBelow: false,
  isMistake: false,
};

export const PLAIN_DESIGN: Design = {
  name: "",
  scene: "",
  recipes: [{ name: "field", text: "", settings: {} }],
  panels: [PLAIN_PANEL],
  closed: [],
  active: 0,
  seed: 0,
  time: 0,
  playing: false,
  camera: { x: 4, y: 4, span: 8 },
  cameraBeforeRepeat: null,
  areaView: null,
  home: null,
  orbit: { yaw: 0.6, pitch: 0.55 },
  view: "height",
  colormap: null,
  lattice: false,
  repeat: false,
  tile: 8,
  lift: 1,
  sea: false,
  showsLine: false,
  line: [
    [0.12, 0.42],
    [0.88, 0.58],
  ],
};

export function designOfFile(file: string, text: string, images?: Recipe["images"]): Design {
  const name = file.replace(/\.(noise|tres|tscn)$/i, "").slice(0, LONGEST_NAME);
  return { ...PLAIN_DESIGN, name, recipes: [{ name, text, settings: {}, images }] };
}
