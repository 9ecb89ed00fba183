import { type Imported, NoisefieldError, importGodot } from "noisefield";

/** Only an error's message reaches the page, so its help goes into that. */
export function importResource(text: string): Imported {
  try {
    return importGodot(text);
  } catch (error) {
    if (!(error instanceof NoisefieldError) || !error.help) throw error;
    throw new Error(`${error.message}; ${error.help}`, { cause: error });
  }
}
