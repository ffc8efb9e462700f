// Stands in for `shared/link.js` of the studio: requests go to WebAssembly in workers, and to no server.

/** How long work that nobody waits for may go on, before its worker is ended with all that it keeps. */
const GRACE_MS = 300;

/** @typedef {{route: string, body: string, job: string | null, finish: (reply: Response) => void, fail: (error: unknown) => void, progress?: object}} Task */

/** @type {Promise<WebAssembly.Module> | undefined} */
let compiled;

async function compile() {
  const response = await fetch(new URL("../wasm/studio_bg.wasm", import.meta.url));
  return WebAssembly.compile(await response.arrayBuffer());
}

/** A worker, and the tasks that it has yet to answer. It is at work on the first. */
class Queue {
  /** @type {Task[]} */
  tasks = [];
  /** @type {Worker | undefined} */
  #worker;

  /** @param {Task} task */
  add(task) {
    if (this.tasks.push(task) === 1) this.#run();
  }

  /** @param {Task} task */
  cancel(task) {
    if (task !== this.tasks[0]) this.tasks = this.tasks.filter((other) => other !== task);
    else setTimeout(() => task === this.tasks[0] && this.#restart(), GRACE_MS);
  }

  #restart() {
    this.#worker?.terminate();
    this.#worker = undefined;
    this.#next();
  }

  #next() {
    this.tasks.shift();
    if (this.tasks.length > 0) this.#run();
  }

  async #run() {
    const [task] = this.tasks;
    /** @param {unknown} error */
    const fail = (error) => {
      task.fail(error);
      if (task === this.tasks[0]) this.#restart();
    };
    compiled ??= compile();
    const module = await compiled.catch((error) => {
      compiled = undefined;
      fail(error);
    });
    if (task !== this.tasks[0]) return;
    this.#worker ??= new Worker(new URL("../worker.js", import.meta.url), { type: "module" });
    this.#worker.onerror = fail;
    this.#worker.onmessage = ({ data: { progress, status, body } }) => {
      if (progress) return Object.assign(task, { progress });
      task.finish(new Response(body, { status }));
      // A bug leaves the WebAssembly in any state.
      return status >= 500 ? this.#restart() : this.#next();
    };
    this.#worker.postMessage({ module, route: task.route, body: task.body });
  }
}

/** One for each engine, so that a long game does not hold up a route. @type {Map<string, Queue>} */
const queues = new Map();

export const SILENCE = "the studio's engines did not load: is the network down?";

/** @param {string} route @param {RequestInit} [options] @returns {Promise<Response>} */
export async function send(route, { body, headers, signal } = {}) {
  const [area, name] = route.split("/");
  if (area === "jobs") {
    const running = [...queues.values()].find(({ tasks }) => tasks[0]?.job === name);
    return Response.json(running?.tasks[0].progress ?? null);
  }
  signal?.throwIfAborted();
  const queue = queues.get(area) ?? new Queue();
  queues.set(area, queue);
  return new Promise((finish, fail) => {
    const task = {
      route,
      body: `${body ?? ""}`,
      job: new Headers(headers).get("gridwise-job"),
      finish,
      fail,
    };
    queue.add(task);
    signal?.addEventListener("abort", () => {
      fail(signal.reason);
      queue.cancel(task);
    });
  });
}

// A browser allows this only over HTTPS and on localhost.
navigator.serviceWorker?.register(new URL("../offline.js", import.meta.url));
