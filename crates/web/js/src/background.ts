// Generating in a worker, so that a game keeps drawing, and can cancel at any moment.

import type { LevelRequest, Origin, SourceRequest } from "./generate.js";
import { GridwiseError } from "./host.js";
import { Level } from "./level.js";
import { node } from "./load.js";
import { engine, engineModule } from "./main.js";
import type { Reply, Task } from "./worker.js";

/** A worker of a browser or of Node.js. */
interface Thread {
  run(task: Task, hear: (reply: Reply) => void): void;
  /** Lets Node.js exit, though the worker is kept. */
  rest(): void;
  end(): void;
}

/** The last worker that finished its task. */
let spare: Thread | undefined;

function startThread(): Thread {
  let hear: (reply: Reply) => void = () => {};
  const fail = (message = "it did not load") =>
    hear({ error: `the worker failed: ${message}`, kind: "bug" });
  if (node) {
    const script = new URL(import.meta.resolve("./worker.js"));
    const worker = new (node("node:worker_threads").Worker)(script, { execArgv: [] });
    worker.on("message", (reply) => hear(reply)).on("error", (error) => fail(error.message));
    return {
      run(task, listener) {
        hear = listener;
        worker.ref();
        worker.postMessage(task);
      },
      rest: () => worker.unref(),
      end: () => worker.terminate(),
    };
  }
  const worker = new Worker(new URL("./worker.js", import.meta.url), { type: "module" });
  worker.onmessage = ({ data }) => hear(data);
  worker.onerror = ({ message }) => fail(message);
  return {
    run(task, listener) {
      hear = listener;
      worker.postMessage(task);
    },
    rest() {},
    end: () => worker.terminate(),
  };
}

/** What `generate` gives, made in a worker. The `signal` stops it at once. */
export function generateAsync(
  origin: Origin,
  request: SourceRequest & LevelRequest = {},
): Promise<Level> {
  const { fill, guide, onProgress, signal, ...options } = request;
  return new Promise((resolve, reject) => {
    signal?.throwIfAborted();
    const task: Task = {
      module: engineModule(),
      origin: typeof origin === "string" ? origin : [origin].flat().map((it) => it.raw.pack()),
      fill: fill?.raw.pack(),
      guide: guide?.raw.pack(),
      options,
    };
    const thread = spare ?? startThread();
    spare = undefined;
    const abort = () => stop(signal?.reason);
    const stop = (error: unknown) => {
      signal?.removeEventListener("abort", abort);
      thread.end();
      reject(error);
    };
    const hear = (reply: Reply) => {
      if ("done" in reply) return onProgress?.(reply.done, reply.total);
      if ("error" in reply) throw new GridwiseError(reply.error, reply.kind);
      signal?.removeEventListener("abort", abort);
      spare?.end();
      spare = thread;
      thread.rest();
      resolve(new Level(engine().Level.unpack(reply.level), reply.seed));
    };
    const attempt = (work: () => void) => {
      try {
        work();
      } catch (error) {
        stop(error);
      }
    };
    signal?.addEventListener("abort", abort);
    attempt(() => thread.run(task, (reply) => attempt(() => hear(reply))));
  });
}
