let answer: boolean | undefined;

/** Whether WebGL runs on the CPU. */
export function isSoftware(): boolean {
  if (answer !== undefined) return answer;
  const gl = document.createElement("canvas").getContext("webgl2");
  // Firefox names the driver here, and warns of the extension that the others need.
  let name = String(gl?.getParameter(gl.RENDERER));
  const extension = name.includes("WebGL") && gl?.getExtension("WEBGL_debug_renderer_info");
  if (extension) name = gl?.getParameter(extension.UNMASKED_RENDERER_WEBGL);
  return (answer = /swiftshader|llvmpipe|softpipe|software|basic render/i.test(name));
}
