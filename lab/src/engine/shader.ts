// Chooses the shader that draws a field, if any should.

import type { Field, Shader } from "noisefield";

import { codeOf } from "../text/declarations";

/** What the page's WebGL can do. */
export interface Gpu {
  isSoftware: boolean;
  maxTextureSize: number;
}

/** Past either, a driver may take so long to compile or run a shader that the page freezes. */
const MOST_COST = 60_000;
const MOST_LETTERS = 200_000;
/**
 * Software drivers inline every call, and SwiftShader has taken 13 GB for 7,600 such operations.
 * A worker is about as quick as they are.
 */
const MOST_SOFTWARE_OPERATIONS = 6000;
/** WebGL 2 promises 16, and the lab's entry point takes one. */
const MOST_TEXTURES = 15;
/** Each edit sends them to the GPU again. */
const MOST_TEXELS = 1 << 24;

/**
 * Whether the recipe may hash its numbers, by `white`, by a sine or by wrapping twice. That
 * magnifies a last bit, so a plain shader would draw another field than is measured.
 */
function mayHash(recipe: string): boolean {
  const code = codeOf(recipe);
  if (/\bwhite\s*\(|["']sine["']/.test(code)) return true;
  const wraps = code.match(/\b(fract|mod)\s*\(|%/g)?.length ?? 0;
  const hasWave = /\b(sin|cos|tan)\s*\(/.test(code);
  return wraps > 1 || (hasWave && (wraps > 0 || /\bfloor\s*\(/.test(code)));
}

/** The operations of a shader's largest function, with those of each call counted in. */
function inlinedOperations(shader: string): number {
  const counts = new Map<string, number>();
  for (const [, name, body] of shader.matchAll(/^\w+ (\w+)\([^{]*\{$([^]*?)^\}/gm)) {
    const parts = [...body.matchAll(/(\w+)\(|[-+*/%^&|?<>]+/g)];
    counts.set(
      name,
      parts.reduce((sum, [, called]) => sum + 1 + (counts.get(called) ?? 0), 0),
    );
  }
  return Math.max(0, ...counts.values());
}

function fits(textures: Shader["textures"], { maxTextureSize }: Gpu): boolean {
  return (
    textures.length <= MOST_TEXTURES &&
    textures.every(({ width, height }) => Math.max(width, height) <= maxTextureSize) &&
    textures.reduce((sum, { data }) => sum + data.length, 0) <= MOST_TEXELS
  );
}

/** GLSL ES, or `null` where a worker has to fill the field. */
export function shaderOf(field: Field, gpu: Gpu): Shader | null {
  const { cost, isDouble } = field.info;
  if (isDouble || cost > MOST_COST) return null;
  // In full, so that it takes every live param.
  const shader = field.shaderWithTextures("glsl-es", {
    exact: mayHash(field.recipe),
    record: "full",
  });
  const { source, textures } = shader;
  if (source.length > MOST_LETTERS || !fits(textures, gpu)) return null;
  return gpu.isSoftware && inlinedOperations(source) > MOST_SOFTWARE_OPERATIONS ? null : shader;
}
