import { type Field, NoisefieldError, type Range } from "noisefield";

import type { View } from "../state/design";
import { parseWithImages } from "./images";
import { fitted, fittedSlopes } from "./range";
import { type LayerName, type Source, type Spec, valueOf } from "./spec";

/** As `noisefield render` has them, so that an exported command makes the same picture. */
const SHAPE_STAGES = ["height", "density"];
const LIGHT = "max(0, dot(normal(output, height=0.35), normalize(vec(-1, 1, 1))))";
const VIEW_EXPRESSIONS: Record<View, string> = {
  height: "output",
  slope: "length(gradient(output, x, y))",
  relief: LIGHT,
  normal: "normal(output, height=1)",
};
const LIT_VALUE = `vec(output, min(1, 0.35 + 0.85 * ${LIGHT}))`;

/** Far from the origin, a 32-bit sample of the place itself would have no fraction left. */
const withinCells = (place: string): string => `vec(fract(${place}), ${place} % 1024)`;

/** What `work` gives, or nothing if the library refuses it. */
export function attempt<T>(work: () => T): T | undefined {
  try {
    return work();
  } catch (error) {
    if (error instanceof NoisefieldError) return undefined;
    throw error;
  }
}

let lastParsed: { key: string; field: Field } | undefined;

/** Keeps the last recipe, since a slider or a seed asks for the same again. */
export function parsed(source: Source): Field {
  const key = JSON.stringify([source.text, source.images]);
  if (lastParsed?.key !== key) {
    const field = parseWithImages(source);
    lastParsed?.field.free();
    lastParsed = { key, field };
  }
  return lastParsed.field;
}

/** The fields that one spec leads to. Each is compiled when it is first asked for. */
export class Fields {
  readonly #made = new Map<string, Field>();
  /** The recipe with its params and seed. */
  readonly base: Field;
  /** The stage that was chosen, or the output if the recipe has no such stage any more. */
  readonly stage: string;
  /** The stage that stands in where one number is needed, if the recipe has any such. */
  readonly subjectStage: string | undefined;
  readonly view: View;

  constructor(readonly spec: Spec) {
    let field = parsed(spec).withSeed(BigInt(spec.seed));
    const replace = (next: Field): void => {
      field.free();
      field = next;
    };
    for (const param of field.info.params) {
      const value = valueOf(param, spec.settings);
      if (value !== param.default) replace(field.withParam(param.name, value));
    }
    this.base = this.keep("base", () => field);

    const { stages } = field.info;
    const numbers = stages.filter(({ channels }) => channels === 1).map(({ name }) => name);
    this.stage = (stages.find(({ name }) => name === spec.stage) ?? stages[stages.length - 1]).name;
    this.subjectStage =
      [this.stage, ...SHAPE_STAGES].find((name) => numbers.includes(name)) ?? numbers.at(-1);
    this.view = spec.shape === "flat" && this.subjectStage ? spec.view : "height";
  }

  keep(key: string, make: () => Field): Field {
    const field = this.#made.get(key) ?? make();
    this.#made.set(key, field);
    return field;
  }

  plain(stage: string): Field {
    return this.keep(`stage ${stage}`, () => this.base.outputs(stage));
  }

  /** A stage as it is shown: inside a tile, if the view repeats. */
  shown(stage: string): Field {
    const { tile } = this.spec;
    if (tile === null) return this.plain(stage);
    return this.keep(`tiled ${stage}`, () => this.plain(stage).tiled({ x: tile, y: tile }));
  }

  get subject(): Field {
    if (this.subjectStage) return this.shown(this.subjectStage);
    return this.keep("first channel", () => this.shown(this.stage).derive("output.x"));
  }

  ofSubject(expression: string): Field {
    return this.keep(`derived ${expression}`, () => this.subject.derive(expression));
  }

  /** Whether the picture's first channel goes through the colour map. A second is its light. */
  get isMapped(): boolean {
    return this.spec.hasColormap && this.view !== "normal" && this.subjectStage !== undefined;
  }

  /** The stage that the picture is a view of. */
  get pictureStage(): string {
    const needsNumber = this.isMapped || this.view !== "height";
    return (needsNumber && this.subjectStage) || this.stage;
  }

  /** The picture's default black and white. */
  get range(): Range {
    if (this.view === "normal") return [-1, 1];
    if (this.view === "slope") return fittedSlopes(this.layer("picture"));
    return this.view === "height" || this.isMapped ? this.#rangeOf(this.pictureStage) : [0, 1];
  }

  get subjectRange(): Range {
    if (this.subjectStage) return this.#rangeOf(this.subjectStage);
    return fitted(this.subject, this.subject.info.defaultRange);
  }

  #rangeOf(stage: string): Range {
    const field = this.plain(stage);
    const { defaultRange, isColor, stages } = field.info;
    const isSettled = isColor || stages.find(({ name }) => name === stage)?.range;
    return isSettled ? defaultRange : fitted(field, defaultRange);
  }

  layer(name: LayerName): Field {
    switch (name) {
      case "picture":
        if (this.view === "height") return this.shown(this.pictureStage);
        return this.ofSubject(
          this.view === "relief" && this.isMapped ? LIT_VALUE : VIEW_EXPRESSIONS[this.view],
        );
      case "subject":
        return this.subject;
      case "surface":
        return this.ofSubject(
          `vec(output, gradient(output, x, y${this.spec.shape === "sphere" ? ", z" : ""}))`,
        );
      case "paint":
        return this.shown(this.stage);
      case "lattice":
        return this.keep("lattice", () =>
          this.base.info.stages.some(({ name, channels }) => name === "p" && channels > 1)
            ? this.plain("p").derive(withinCells("output.xy"))
            : this.base.derive(withinCells("vec(x, y)")),
        );
    }
  }

  free(): void {
    for (const field of this.#made.values()) field.free();
  }
}

let last: { key: string; fields: Fields } | undefined;

/** Keeps the fields of the last spec, since a pointer or a clock asks for the same again. */
export function fieldsOf(spec: Spec): Fields {
  const key = JSON.stringify(spec);
  if (last?.key !== key) {
    const fields = new Fields(spec);
    last?.fields.free();
    last = { key, fields };
  }
  return last.fields;
}
