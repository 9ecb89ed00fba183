// The package for development servers, which move its code and leave the WebAssembly file behind.

import BASE64 from "./embedded.js";
import { init as initFrom } from "./wasm.js";

export * from "./index.js";

export function init(source?: BufferSource | WebAssembly.Module): Promise<void> {
  return initFrom(source ?? Uint8Array.from(atob(BASE64), (letter) => letter.charCodeAt(0)));
}
