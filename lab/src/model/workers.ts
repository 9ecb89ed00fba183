// Which worker does what.

import { functions } from "noisefield";

import { loadImage } from "../documents/images";
import { type Work, WorkerClient } from "../engine/client";
import type { Source } from "../engine/spec";
import { codeOf } from "../text/declarations";

/** One for each kind of work, so that a slow survey holds up neither an edit nor the pointer. */
export const workers = {
  compile: new WorkerClient(),
  fill: new WorkerClient(),
  survey: new WorkerClient(),
  probe: new WorkerClient(),
  /** All work on a recipe with rasters. Workers share no memory, so each would compute them anew. */
  rasters: new WorkerClient(),
};

type Job = Exclude<keyof typeof workers, "rasters">;

let rasterCall: RegExp | undefined;

/** By the text alone, since asking a field about itself may already compute them. */
export function hasRasters({ text }: Pick<Source, "text">): boolean {
  if (!rasterCall) {
    const names = functions().flatMap(({ group, name }) => (group === "Areas" ? name : []));
    rasterCall = new RegExp(`\\b(${names.join("|")})\\s*\\(`);
  }
  return rasterCall.test(codeOf(text));
}

export function workerFor(job: Job, source: Source): WorkerClient {
  return workers[hasRasters(source) ? "rasters" : job];
}

/** Runs `work` in the right worker, once that has the recipe's pictures. */
export function ask<T>(job: Job, source: Source, work: Work<T>): Promise<T> {
  return workerFor(job, source).ask(async (engine) => {
    const files = [];
    for (const [path, id] of Object.entries(source.images)) {
      const file = await loadImage(id);
      if (file) files.push({ id, path, file });
    }
    if (files.length > 0) await engine.loadImages(files);
    return work(engine);
  });
}
