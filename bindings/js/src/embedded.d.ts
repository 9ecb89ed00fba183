/** The bytes of `noisefield.wasm`. The script `build` writes this module. */
declare const BASE64: string;
export default BASE64;
