// The module's instance, and the buffers through which `rust/mailbox.rs` talks.

import { type ErrorDetails, NoisefieldError, refuse } from "./error.js";
import { readOwn } from "./read.js";

/** A field's address in the module's memory. */
export type Handle = number;
/** 0 for a failure, which leaves its error as the reply. */
type Success = number;

interface Exports {
  memory: WebAssembly.Memory;
  nf_text(length: number): number;
  nf_text_length(): number;
  nf_numbers(length: number): number;
  nf_samples(length: number): number;
  nf_forget_images(): void;
  nf_image(width: number, height: number, channels: number, isColor: number): Success;
  nf_parse(): Handle;
  nf_free(field: Handle): void;
  nf_with_seed(field: Handle, seed: bigint): Handle;
  nf_with_param(field: Handle): Handle;
  nf_with_color(field: Handle): Handle;
  nf_outputs(field: Handle): Handle;
  nf_tiled(field: Handle, x: number, y: number, z: number, t: number): Handle;
  nf_derive(field: Handle): Handle;
  nf_octaves(field: Handle, fractal: number): Handle;
  nf_channels(field: Handle): number;
  nf_sample(field: Handle, x: number, y: number, z: number, t: number): number;
  nf_sample_many(field: Handle, dimensions: number, time: number): Success;
  nf_fill(field: Handle): Success;
  nf_scatter(field: Handle): Success;
  nf_describe(field: Handle): Success;
  nf_fractals(field: Handle): Success;
  nf_bounds(field: Handle): Success;
  nf_inspect(field: Handle): Success;
  nf_shader(field: Handle, target: number, exact: number, record: number): Success;
  nf_import_godot(in3d: number): Success;
  nf_functions(): Success;
  nf_presets(): Success;
}

let loaded: Exports | undefined;

/**
 * Loads the WebAssembly module: once in each page, worker or process, before all else. Give it
 * the bytes or the compiled module of `noisefield/noisefield.wasm` to load that in your own way.
 */
export async function init(source?: BufferSource | WebAssembly.Module): Promise<void> {
  if (loaded) return;
  const given = source ?? (await readOwn());
  const module = given instanceof WebAssembly.Module ? given : await WebAssembly.compile(given);
  const { exports } = await WebAssembly.instantiate(module);
  // Fields live in the first instance, so a call that overlapped this one must not replace it.
  loaded ??= exports as unknown as Exports;
}

export function wasm(): Exports {
  return loaded ?? refuse("noisefield is not loaded yet: `await init()` first");
}

/** The memory and a place in it, for a typed array. The memory may have just grown. */
function at(address: number): [ArrayBuffer, number] {
  if (address === 0) refuse("WebAssembly has run out of memory", "limit");
  return [wasm().memory.buffer, address >>> 0];
}

export function sendText(text: unknown, what: string): void {
  if (typeof text !== "string") refuse(`${what} must be a string, not ${typeof text}`);
  const bytes = new TextEncoder().encode(text);
  new Uint8Array(...at(wasm().nf_text(bytes.length)), bytes.length).set(bytes);
}

/** The buffer of 64-bit numbers, at this length. The view lasts until the next call. */
export function numbers(length: number): Float64Array {
  return new Float64Array(...at(wasm().nf_numbers(length)), length);
}

export function sendNumbers(given: ArrayLike<number>): void {
  numbers(given.length).set(given);
}

/** The buffer that calls fill, at this length. The view lasts until the next call. */
export function samples(length: number): Float32Array {
  return new Float32Array(...at(wasm().nf_samples(length)), length);
}

function readReply(): unknown {
  const length = wasm().nf_text_length();
  const text = new TextDecoder().decode(new Uint8Array(...at(wasm().nf_text(length)), length));
  return JSON.parse(text, (_, value) => (value?.$number ? Number(value.$number) : value));
}

/** What a call gave, unless it failed. */
export function checked(result: Handle | Success): number {
  if (result === 0) throw new NoisefieldError(readReply() as ErrorDetails);
  return result;
}

/** The reply of a call that has just returned `success`. */
export function reply<T>(success: Success): T {
  checked(success);
  return readReply() as T;
}
