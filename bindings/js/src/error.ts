import type { Span } from "./types.js";

export interface ErrorDetails {
  /** The recipe is wrong, the recipe or grid is past a limit, or the call is wrong. */
  kind: "recipe" | "limit" | "call";
  message: string;
  /** The part of the recipe that is at fault. */
  span: Span | null;
  /** The likely fix. */
  help: string | null;
}

/** A refusal that names its cause. */
export class NoisefieldError extends Error implements ErrorDetails {
  override readonly name = "NoisefieldError";
  readonly kind: ErrorDetails["kind"];
  readonly span: Span | null;
  readonly help: string | null;

  constructor({ kind, message, span, help }: ErrorDetails) {
    super(message);
    this.kind = kind;
    this.span = span;
    this.help = help;
  }
}

export function refuse(message: string, kind: "call" | "limit" = "call"): never {
  throw new NoisefieldError({ kind, message, span: null, help: null });
}
