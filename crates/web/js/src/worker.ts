// The worker of `generateAsync`.

import { generate } from "./generate.js";
import { briefly } from "./handle.js";
import { type ErrorKind, GridwiseError } from "./host.js";
import { Level } from "./level.js";
import { node } from "./load.js";
import { engine, init } from "./main.js";

/** Levels travel packed. */
export interface Task {
  module: WebAssembly.Module;
  origin: string | Uint8Array[];
  fill?: Uint8Array;
  guide?: Uint8Array;
  options: object;
}

export type Reply =
  | { done: number; total: number }
  | { level: Uint8Array; seed?: number | bigint }
  | { error: string; kind: ErrorKind };

const port = node?.("node:worker_threads").parentPort;
const send = (reply: Reply) => (port ? port.postMessage(reply) : postMessage(reply));

async function work({ module, origin, fill, guide, options }: Task): Promise<void> {
  const given: Level[] = [];
  const unpack = (bytes: Uint8Array) => {
    given.push(new Level(engine().Level.unpack(bytes)));
    return given[given.length - 1];
  };
  try {
    await init(module);
    const level = generate(typeof origin === "string" ? origin : origin.map(unpack), {
      ...options,
      fill: fill && unpack(fill),
      guide: guide && unpack(guide),
      onProgress: (done, total) => send({ done, total }),
    });
    send(briefly(level, ({ raw, seed }) => ({ level: raw.pack(), seed })));
  } catch (error) {
    const known = error instanceof GridwiseError ? error : new GridwiseError(`${error}`, "bug");
    send({ error: known.message, kind: known.kind });
  }
  for (const level of given) level.free();
}

if (port) port.on("message", work);
else self.onmessage = ({ data }) => work(data);
