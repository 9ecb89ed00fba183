import { type Remote, wrap } from "comlink";

import type { Engine } from "./worker";

/** Work that is younger than this is cheaper to finish than a worker is to start. */
const PATIENCE_MS = 1500;

/** What a call gives when its worker was stopped. */
export class Abandoned extends Error {}

interface Running {
  worker: Worker;
  engine: Remote<Engine>;
  ready: Promise<void>;
}

/** The page's end of a worker, which starts when it is first needed. */
export class WorkerClient {
  #running: Running | undefined;
  readonly #calls = new Set<{ since: number; reject: (error: Error) => void }>();

  #start(): Running {
    const worker = new Worker(new URL("./worker.ts", import.meta.url), { type: "module" });
    const engine = wrap<Engine>(worker);
    worker.onerror = () => this.#stop(new Error("a worker could not start"));
    return { worker, engine, ready: engine.init() };
  }

  #stop(reason: Error): void {
    this.#running?.worker.terminate();
    this.#running = undefined;
    for (const call of this.#calls) call.reject(reason);
    this.#calls.clear();
  }

  ask<T>(work: (engine: Remote<Engine>) => Promise<T>): Promise<T> {
    const { engine, ready } = (this.#running ??= this.#start());
    return new Promise((resolve, reject) => {
      const call = { since: performance.now(), reject };
      this.#calls.add(call);
      ready
        .then(() => work(engine))
        .then(resolve, reject)
        .finally(() => this.#calls.delete(call));
    });
  }

  /** For when the present calls' answers no longer matter: stops the worker if they take long. */
  abandonSlowWork(): void {
    for (const call of this.#calls) {
      const left = call.since + PATIENCE_MS - performance.now();
      setTimeout(() => this.#calls.has(call) && this.#stop(new Abandoned("it was stopped")), left);
    }
  }
}
