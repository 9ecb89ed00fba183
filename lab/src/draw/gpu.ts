import type { Gpu } from "../engine/shader";

let known: Gpu | undefined;

export function gpu(): Gpu {
  if (known) return known;
  const gl = document.createElement("canvas").getContext("webgl2");
  // Firefox names the driver here, and warns of the extension that the others need.
  let name = String(gl?.getParameter(gl.RENDERER));
  const extension = name.includes("WebGL") && gl?.getExtension("WEBGL_debug_renderer_info");
  if (extension) name = gl?.getParameter(extension.UNMASKED_RENDERER_WEBGL);
  return (known = {
    isSoftware: /swiftshader|llvmpipe|softpipe|software|basic render/i.test(name),
    maxTextureSize: gl?.getParameter(gl.MAX_TEXTURE_SIZE) ?? 0,
  });
}
