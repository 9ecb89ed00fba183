/** The package's own module. Bundlers know this form of address, and copy the file. */
export async function readOwn(): Promise<BufferSource> {
  const address = new URL("./noisefield.wasm", import.meta.url);
  // Node's `fetch` reads no files. An import of its module would stop browsers and bundlers.
  const files = globalThis.process?.getBuiltinModule?.("node:fs/promises");
  if (files && address.protocol === "file:") return files.readFile(address);
  const response = await fetch(address);
  if (!response.ok) throw new Error(`cannot fetch ${response.url}: status ${response.status}`);
  // Streaming would refuse what a server does not label as WebAssembly.
  return response.arrayBuffer();
}
