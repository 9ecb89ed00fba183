/** A part of a recipe, as `recipe.slice(from, to)`. */
export interface Span {
  from: number;
  to: number;
}

/** A low and a high value. */
export type Range = readonly [low: number, high: number];

/** Something for each of the inputs x, y, z and t. */
export type ByInput<T> = Record<"x" | "y" | "z" | "t", T>;

/**
 * Evenly spaced samples along one to three axes. Sample `i` of an axis lies at
 * `origin + (start + i) * step`, so any chunk has the bits of the whole grid.
 */
export interface Grid {
  /** How many samples lie along x, y and z. */
  size: readonly number[];
  /** The distance between samples: one for all axes, or by axis. The last serves the rest. */
  step: number | readonly number[];
  /** Where sample 0 lies. A z puts a flat grid at that height. The default is 0. */
  origin?: readonly number[];
  /** The whole number of the first sample. The default is 0. */
  start?: readonly number[];
  /** The value of `t`. The default is 0. */
  time?: number;
}

/** A named line of a recipe. */
export interface Stage {
  /** A last line that has no name is `output`. */
  name: string;
  /** 1 for a number, 2 to 4 for a vector. */
  channels: number;
  isColor: boolean;
  /** Its black and white, if the recipe declares them, as in `height in -200..800`. */
  range: Range | null;
  span: Span;
}

/** A number that a recipe lets its caller set. A vector or a colour has one for each component. */
export interface Param {
  /** `scale`, or for a component `town.x` or `tint.r`. */
  name: string;
  value: number;
  default: number;
  range: Range | null;
  /** Whether changing it compiles the recipe again, as when it sets `octaves`. */
  shapesCode: boolean;
  span: Span;
}

/** Something that works, but perhaps not as its author meant. */
export interface Warning {
  message: string;
  span: Span | null;
}

/** What is known of a field without sampling it. */
export interface FieldInfo {
  seed: number;
  /** Whether the channels are an sRGB colour, and not data. */
  isColor: boolean;
  /** Whether the recipe says `precision double`. */
  isDouble: boolean;
  /** The grid of the recipe's `area`. */
  area: { size: [number, number]; origin: [number, number]; step: number } | null;
  /** About how many arithmetic operations a sample takes, to a factor of a few. Not frozen. */
  cost: number;
  /** Which inputs the output depends on. */
  uses: ByInput<boolean>;
  /** The values that a picture shows as black and white. */
  defaultRange: Range;
  /** The same for each channel, since each stage of `outputs` has its own. */
  channelRanges: Range[];
  /** In order, so the recipe's own output is last. */
  stages: Stage[];
  params: Param[];
  warnings: Warning[];
}

/** A fractal of two or more octaves that lies in no other. */
export interface Fractal {
  /** The first stage that uses it. */
  stage: string;
  span: Span;
  octaves: number;
}

/** One stage over a grid, with its channels pooled. The measures count finite values only. */
export interface StageReport {
  name: string;
  channels: number;
  span: Span | null;
  /** Proved for the grid's whole box. */
  bounds: Range;
  min: number;
  max: number;
  mean: number;
  std: number;
  /** How many values are NaN or infinite. */
  notFinite: number;
  /** How many values lie in each of 32 equal parts of `min` to `max`. */
  histogram: number[];
}

/** The stages in order with the output last, and what spoils the picture. */
export interface Inspection {
  stages: StageReport[];
  warnings: Warning[];
}

/** The shading languages, and then the hosts that a whole file can be printed for. */
export const SHADER_TARGETS = Object.freeze([
  ...(["wgsl", "glsl", "glsl-es", "hlsl"] as const),
  ...(["shadertoy", "three", "godot", "unity", "tsl"] as const),
] as const);

export type ShaderTarget = (typeof SHADER_TARGETS)[number];

/** How much of its recipe a shader can hold. */
export const SHADER_RECORDS = Object.freeze(["needed", "full", "none"] as const);

export interface ShaderOptions {
  /** What the function is called, and what all other names begin with. The default is `field`. */
  name?: string;
  /** Whether to print the slower form that keeps the CPU's bits. */
  exact?: boolean;
  /**
   * How much of the recipe the source holds. The default, `needed`, leaves out comments, and the
   * stages and params that the field does not use.
   */
  record?: (typeof SHADER_RECORDS)[number];
}

/** An argument that goes by keyword. */
export interface FunctionOption {
  name: string;
  accepts: "expression" | "constant" | "flag" | "word";
  /** The words that it accepts, if it accepts words. */
  words: string[];
  /** As a recipe would write it. */
  default: string;
  help: string;
}

/** A function that recipes can call. */
export interface FunctionInfo {
  name: string;
  /** A heading, such as `Sources`. */
  group: string;
  /** A call with every argument, and every option at its default. */
  signature: string;
  options: FunctionOption[];
  help: string;
  /** A whole recipe that shows it. */
  example: string;
}

/** A recipe that comes with the library. */
export interface Preset {
  name: string;
  summary: string;
  recipe: string;
}

/** What `scatter` is asked for. */
export interface ScatterOptions {
  /** The least distance between two points. */
  spacing: number;
  /** The region along x. Its far edge is left out. */
  x: Range;
  /** The same along y. */
  y: Range;
  /** The stage that gives the share of points to keep. By default all are kept. */
  density?: string;
  /** The stages whose values each point gets. */
  stages?: readonly string[];
}

/** Scattered points. */
export interface Points {
  /** As `[point][column]`: x, y, a random number from 0 up to 1, then the stages' channels. */
  values: Float64Array;
  count: number;
  columns: number;
}

/** The pixels of a recipe's `image`. A canvas's `ImageData` is one. */
export interface Image {
  width: number;
  height: number;
  /** As `[y][x][channel]`. Unsigned arrays of 8 or 16 bits read as 0..1, and others as they are. */
  data: ArrayLike<number>;
  /** Whether the first row is the top one, as in `ImageData`. Otherwise it is at v = 0. */
  flipY?: boolean;
  /** Whether three or four channels are an sRGB colour, as in `ImageData`. */
  isColor?: boolean;
}

/** An export. */
export interface Shader {
  source: string;
  /** Each is one channel of 32-bit floats, from the texture's row 0 on. */
  textures: { name: string; width: number; height: number; data: Float32Array }[];
}

/** What `importGodot` makes of a file. */
export interface Imported {
  recipe: string;
  /** What could not come along. */
  warnings: string[];
}
