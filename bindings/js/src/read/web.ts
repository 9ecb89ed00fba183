/** The package's own module. Bundlers know this form of address, and copy the file. */
export async function compileOwn(): Promise<WebAssembly.Module> {
  const response = await fetch(new URL("../noisefield.wasm", import.meta.url));
  if (!response.ok) throw new Error(`cannot fetch ${response.url}: status ${response.status}`);
  // Streaming would refuse what a server does not label as WebAssembly.
  return WebAssembly.compile(await response.arrayBuffer());
}
