import { refuse } from "./error.js";
import { aNumber, byInput, sendBox, sendGrid, withinLimit } from "./grid.js";
import { sendImages } from "./images.js";
import {
  type ByInput,
  type FieldInfo,
  type Fractal,
  type Grid,
  type Image,
  type Inspection,
  type Points,
  type Range,
  SHADER_RECORDS,
  SHADER_TARGETS,
  type ScatterOptions,
  type Shader,
  type ShaderOptions,
  type ShaderTarget,
} from "./types.js";
import {
  type Handle,
  checked,
  numbers,
  reply,
  samples,
  sendNumbers,
  sendText,
  wasm,
} from "./wasm.js";

const collected = new FinalizationRegistry<Handle>((handle) => wasm().nf_free(handle));

/** The names cross as lines of one text. */
function sendStages(stages: readonly string[]): void {
  for (const name of stages) {
    if (typeof name !== "string" || !/^.+$/.test(name)) {
      refuse(`give each stage's name as a string of its own, not ${JSON.stringify(name)}`);
    }
  }
  sendText(stages.join("\n"), "a stage's name");
}

/**
 * A compiled recipe: a function of `x`, `y`, `z` and `t`. Each method that changes one returns a
 * new field.
 *
 * ```js
 * const field = Field.parse("fbm(perlin(x, y))").withSeed(42);
 * const heights = field.fill({ size: [256, 256], step: 1 / 64 });
 * ```
 */
export class Field {
  #handle: Handle | undefined;
  #info: FieldInfo | undefined;
  /** The text that was parsed, which all spans refer to. */
  readonly recipe: string;
  /** How many numbers a sample has. */
  readonly channels: number;

  private constructor(handle: Handle, recipe: string) {
    this.#handle = checked(handle);
    this.recipe = recipe;
    this.channels = wasm().nf_channels(handle);
    collected.register(this, handle, this);
  }

  /** Compiles a recipe, with seed 0. `images` has the pixels of each `image` in it, by name. */
  static parse(recipe: string, { images = {} }: { images?: Record<string, Image> } = {}): Field {
    sendImages(images);
    sendText(recipe, "a recipe");
    return new Field(wasm().nf_parse(), recipe);
  }

  get #live(): Handle {
    return this.#handle ?? refuse("this field has been freed");
  }

  /** Its stages, params, warnings and more, as plain data. */
  get info(): FieldInfo {
    return (this.#info ??= reply<FieldInfo>(wasm().nf_describe(this.#live)));
  }

  /** The same field with another seed of up to 64 bits. Compiles nothing. */
  withSeed(seed: number | bigint): Field {
    const fits = typeof seed === "bigint" && seed >= -(2n ** 63n) && seed < 2n ** 64n;
    if (!fits && !Number.isSafeInteger(seed)) {
      refuse(`a seed must be a whole number of 64 bits, from 2⁵³ on a bigint, not ${String(seed)}`);
    }
    return new Field(wasm().nf_with_seed(this.#live, BigInt(seed)), this.recipe);
  }

  /**
   * The same field with a param set to a number, a vector, or a colour such as `"#3f7a3a"`.
   * Compiles nothing, unless the param shapes the code.
   */
  withParam(name: string, value: number | readonly number[] | `#${string}`): Field {
    sendText(name, "a param's name");
    if (typeof value === "string" && value.startsWith("#")) {
      sendText(`${name}\n${value}`, "a colour");
      return new Field(wasm().nf_with_color(this.#live), this.recipe);
    }
    sendNumbers([value].flat().map((part) => aNumber(part, `the param \`${name}\``)));
    return new Field(wasm().nf_with_param(this.#live), this.recipe);
  }

  /** The field whose channels are those of these stages. Comes before `tiled` and `derive`. */
  outputs(...stages: string[]): Field {
    sendStages(stages);
    return new Field(wasm().nf_outputs(this.#live), this.recipe);
  }

  /** The field inside `tile`, repeating after these sizes. */
  tiled(sizes: Partial<ByInput<number>>): Field {
    const given = byInput(sizes, 0, "a tile's sizes");
    const [x, y, z, t] = given.map((size) => aNumber(size, "a tile's size"));
    return new Field(wasm().nf_tiled(this.#live, x, y, z, t), this.recipe);
  }

  /** The field that an expression describes in which `output` is this one: `normal(output)`. */
  derive(expression: string): Field {
    sendText(expression, "an expression");
    return new Field(wasm().nf_derive(this.#live), this.recipe);
  }

  /** The recipe's fractals, in the order of their stages. */
  fractals(): Fractal[] {
    return reply(wasm().nf_fractals(this.#live));
  }

  /** The field whose channels are what each octave adds to `fractals()[fractal]`. */
  octaves(fractal: number): Field {
    if (fractal !== fractal >>> 0) refuse(`there is no fractal number ${String(fractal)}`);
    return new Field(wasm().nf_octaves(this.#live, fractal), this.recipe);
  }

  /** The first channel at a point. For many points, `sampleMany` and `fill` are far faster. */
  sample(x: number, y = 0, z = 0, t = 0): number {
    return wasm().nf_sample(this.#live, x, y, z, t);
  }

  /**
   * Every channel at each point, as `[point][channel]`. `points` holds `dimensions` coordinates
   * for each, and `time` is the `t` of points that have none.
   */
  sampleMany(
    points: ArrayLike<number>,
    dimensions: 1 | 2 | 3 | 4,
    { time = 0, out }: { time?: number; out?: Float32Array } = {},
  ): Float32Array {
    if (![1, 2, 3, 4].includes(dimensions)) {
      refuse(`a point has 1 to 4 coordinates, not ${String(dimensions)}`);
    }
    if (points?.length % dimensions !== 0) {
      refuse(`the points must be a flat array with ${dimensions} numbers for each`);
    }
    withinLimit(points.length);
    sendNumbers(points);
    const count = points.length / dimensions;
    return this.#evaluate(count, out, () =>
      wasm().nf_sample_many(this.#live, dimensions, aNumber(time, "the time")),
    );
  }

  /** Every channel at each sample of a grid, as `[z][y][x][channel]`: the fastest way. */
  fill(grid: Grid, out?: Float32Array): Float32Array {
    return this.#evaluate(sendGrid(grid), out, () => wasm().nf_fill(this.#live));
  }

  #evaluate(count: number, out: Float32Array | undefined, run: () => number): Float32Array {
    const length = withinLimit(count * this.channels);
    if (out !== undefined && !(out instanceof Float32Array && out.length === length)) {
      refuse(`the buffer must be a Float32Array of ${length} numbers: ${this.channels} a sample`);
    }
    samples(length);
    checked(run());
    if (!out) return samples(length).slice();
    out.set(samples(length));
    return out;
  }

  /** Points no two of which are closer than a spacing. Regions made apart give those of the whole. */
  scatter(options: ScatterOptions): Points {
    const { spacing, x, y, density, stages = [], ...others } = { ...options };
    for (const key of Object.keys(others)) {
      refuse(`scatter takes spacing, x, y, density and stages, but no ${key}`);
    }
    if (!Array.isArray(stages)) refuse("a scatter's stages must be an array of names");
    const ends = [x?.[0], x?.[1], y?.[0], y?.[1]];
    const densities = density === undefined ? [] : [density];
    sendStages([...densities, ...stages]);
    sendNumbers([
      aNumber(spacing, "the spacing"),
      ...ends.map((end) => aNumber(end, "each end of a region's x and y, as [low, high],")),
      densities.length,
    ]);
    const [count, columns] = reply<[number, number]>(wasm().nf_scatter(this.#live));
    return { values: numbers(count * columns).slice(), count, columns };
  }

  /** A proved range of every channel in a box. Inputs that the box lacks are 0. */
  bounds(box: Partial<ByInput<Range>>): Range {
    sendBox(box);
    return reply(wasm().nf_bounds(this.#live));
  }

  /** Measures each stage over a grid, and says what spoils the picture, if anything does. */
  inspect(grid: Grid): Inspection {
    sendGrid(grid);
    return reply(wasm().nf_inspect(this.#live));
  }

  /** Source that defines `field(p, seed)` in a language, or a whole file for a host. */
  shader(target: ShaderTarget, options: ShaderOptions = {}): string {
    return this.shaderWithTextures(target, options).source;
  }

  /** The same, with the textures that it declares for its images and rasters. */
  shaderWithTextures(
    target: ShaderTarget,
    { name = "field", exact = false, record = "needed" }: ShaderOptions = {},
  ): Shader {
    const index = SHADER_TARGETS.indexOf(target);
    if (index < 0) refuse(`a shader is for ${SHADER_TARGETS.join(", ")}, not ${String(target)}`);
    const kept = SHADER_RECORDS.indexOf(record);
    if (kept < 0) refuse(`a record is ${SHADER_RECORDS.join(", ")}, not ${String(record)}`);
    sendText(name, "a shader's name");
    const shader = reply<Shader>(wasm().nf_shader(this.#live, index, exact ? 1 : 0, kept));
    let texels = samples(shader.textures.reduce((all, it) => all + it.width * it.height, 0));
    for (const texture of shader.textures) {
      texture.data = texels.slice(0, texture.width * texture.height);
      texels = texels.subarray(texture.data.length);
    }
    return shader;
  }

  /** Gives its memory back now, and not when the garbage collector gets to it. */
  free(): void {
    if (this.#handle === undefined) return;
    collected.unregister(this);
    wasm().nf_free(this.#handle);
    this.#handle = undefined;
  }
}
