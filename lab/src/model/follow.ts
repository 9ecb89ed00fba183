import { type ReadonlySignal, effect } from "@preact/signals";

import { Abandoned } from "../engine/client";
import { notice } from "../state/store";

export function pause(milliseconds: number): Promise<void> {
  return new Promise((resolve) => setTimeout(resolve, milliseconds));
}

/**
 * Runs `work` on a signal's value whenever that changes, one run at a time. Values that come
 * during a run are skipped but for the last, so slow work never queues up.
 */
export function follow<T>(source: ReadonlySignal<T>, work: (value: T) => Promise<void>): void {
  let isRunning = false;
  async function run(): Promise<void> {
    isRunning = true;
    // Leaves the effect, so that what `work` reads does not become its source.
    await Promise.resolve();
    for (let isDone = false; !isDone;) {
      const value = source.peek();
      try {
        await work(value);
      } catch (error) {
        if (error instanceof Abandoned) continue;
        notice.value = `The lab could not finish its work: ${String(error)}`;
      }
      isDone = source.peek() === value;
    }
    isRunning = false;
  }
  effect(() => {
    void source.value;
    if (!isRunning) void run();
  });
}
