import type { WebGLRenderer } from "three";

import { pause } from "../model/follow";

/** Waits for the GPU without holding up the page, as reading pixels from a busy one would. */
export async function finished(renderer: WebGLRenderer): Promise<void> {
  const gl = renderer.getContext() as WebGL2RenderingContext;
  const fence = gl.fenceSync(gl.SYNC_GPU_COMMANDS_COMPLETE, 0);
  gl.flush();
  if (!fence) return;
  // A lost context gives another answer, and so ends the wait.
  do await pause(1);
  while (gl.clientWaitSync(fence, 0, 0) === gl.TIMEOUT_EXPIRED);
  gl.deleteSync(fence);
}
