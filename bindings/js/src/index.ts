import type { FunctionInfo, Imported, Preset } from "./types.js";
import { reply, sendText, wasm } from "./wasm.js";

export { type ErrorDetails, NoisefieldError } from "./error.js";
export { Field } from "./field.js";
export * from "./types.js";
export { init } from "./wasm.js";

/** Every function that recipes can call, by group. */
export function functions(): FunctionInfo[] {
  return reply(wasm().nf_functions());
}

/** Every built-in recipe. */
export function presets(): Preset[] {
  return reply(wasm().nf_presets());
}

/** A recipe for the FastNoiseLite resources in the text of a Godot `.tres` or `.tscn` file. */
export function importGodot(text: string, { in3d = false }: { in3d?: boolean } = {}): Imported {
  sendText(text, "a Godot file");
  return reply(wasm().nf_import_godot(in3d ? 1 : 0));
}
