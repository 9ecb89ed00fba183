import { type Remote, wrap } from "comlink";

import type { Engine } from "./worker";

/** Work that is younger than this is cheaper to finish than a worker is to start. */
const PATIENCE_MS = 1500;

/** What a call gives when its worker was stopped. */
export class Abandoned extends Error {}

export type Work<T> = (engine: Remote<Engine>) => Promise<T>;

interface Running {
  worker: Worker;
  engine: Remote<Engine>;
  ready: Promise<void>;
}

/** The page's end of a worker, which starts when it is first needed and takes one call at a time. */
export class WorkerClient {
  #running: Running | undefined;
  #queue: Promise<unknown> = Promise.resolve();
  #call: { since: number; reject: (error: Error) => void } | undefined;

  #start(): Running {
    const worker = new Worker(new URL("./worker.ts", import.meta.url), { type: "module" });
    const engine = wrap<Engine>(worker);
    worker.onerror = () => this.#stop(new Error("a worker could not start"));
    return { worker, engine, ready: engine.init() };
  }

  #stop(reason: Error): void {
    this.#running?.worker.terminate();
    this.#running = undefined;
    this.#call?.reject(reason);
  }

  async #run<T>(work: Work<T>): Promise<T> {
    const { engine, ready } = (this.#running ??= this.#start());
    try {
      return await new Promise((resolve, reject) => {
        this.#call = { since: performance.now(), reject };
        ready.then(() => work(engine)).then(resolve, reject);
      });
    } finally {
      this.#call = undefined;
    }
  }

  ask<T>(work: Work<T>): Promise<T> {
    const result = this.#queue.then(() => this.#run(work));
    this.#queue = result.catch(() => undefined);
    return result;
  }

  /** For when the present call's answer no longer matters: stops the worker if it takes long. */
  abandonSlowWork(patienceMs = PATIENCE_MS): void {
    const call = this.#call;
    if (!call) return;
    const left = call.since + patienceMs - performance.now();
    setTimeout(() => this.#call === call && this.#stop(new Abandoned("it was stopped")), left);
  }
}
