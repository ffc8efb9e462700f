// Asking the handlers.

import { SILENCE, send } from "./link.js";
import { freshName } from "./names.js";

/** @typedef {{advice: string, options: {name: string}[]}} Hint */

/** The server's reason for giving no result. */
export class Refusal extends Error {
  /** @param {{error: string, cause?: string, hints?: Hint[], gave_up?: boolean}} answer @param {number} status */
  constructor({ error, cause = error, hints = [], gave_up = false }, status) {
    super(error);
    /** The message without its hints. */
    this.reason = cause;
    this.hints = hints;
    this.gaveUp = gave_up;
    this.status = status;
  }
}

/** No answer came, so the same request may yet succeed. */
export class Silence extends Error {}

/** Whether the server has restarted, or dropped what a request names. @param {unknown} error */
export const isForgotten = (error) => error instanceof Refusal && error.status === 404;

/** Whether an option would mend a refusal. @param {unknown} error @param {string} option */
export const asksFor = (error, option) =>
  error instanceof Refusal &&
  error.hints.some((hint) => hint.options.some(({ name }) => name === option));

/** @param {string} route @param {RequestInit} [options] @returns {Promise<any>} */
export async function get(route, options) {
  const response = await send(route, options).catch(() => {
    options?.signal?.throwIfAborted();
    throw new Silence(SILENCE);
  });
  const answer = await response.json();
  if (!response.ok) throw new Refusal(answer, response.status);
  return answer;
}

/** @param {string} route @param {object} request @param {AbortSignal} [signal] */
export function post(route, request, signal, job = freshName()) {
  const headers = { "content-type": "application/json", "gridwise-job": job };
  return get(route, { method: "POST", headers, body: JSON.stringify(request), signal });
}

/** @typedef {(route: string, request: object) => Promise<any>} Call */
/** @typedef {(call: Call) => Promise<void>} Task */

/** A line of work in which only the newest task matters. */
export class Lane {
  /** @type {{abort: AbortController, since: number, job: string} | undefined} */
  running;
  /** Why the last task failed. @type {Error | undefined} */
  failure;
  /** @type {Task | undefined} */
  #waiting;
  /** @type {Task | undefined} */
  #latest;
  #timer = 0;
  #onchange;
  #patience;

  /**
   * @param {() => void} onchange
   * @param {number} patience How many milliseconds old a task may be and still finish before a
   *   newer one starts. Without it, a steady drag would cancel every answer.
   */
  constructor(onchange, patience) {
    this.#onchange = onchange;
    this.#patience = patience;
  }

  /** @param {Task} task */
  run(task) {
    this.#latest = task;
    const grace = this.running ? this.running.since + this.#patience - performance.now() : 0;
    clearTimeout(this.#timer);
    if (grace > 0) {
      this.#waiting = task;
      this.#timer = window.setTimeout(() => this.#start(task), grace);
    } else {
      this.#start(task);
    }
  }

  retry() {
    if (this.#latest) this.run(this.#latest);
  }

  cancel() {
    this.#stop();
    this.#onchange();
  }

  #stop() {
    clearTimeout(this.#timer);
    this.running?.abort.abort();
    this.running = this.#waiting = undefined;
  }

  /** @param {Task} task */
  async #start(task) {
    this.#stop();
    const running = {
      abort: new AbortController(),
      since: performance.now(),
      job: freshName(),
    };
    const { signal } = running.abort;
    this.running = running;
    this.#onchange();
    /** @type {Call} */
    const call = async (route, request) => {
      const answer = await post(route, request, signal, running.job);
      signal.throwIfAborted();
      return answer;
    };
    const failure = await task(call).then(
      () => undefined,
      (error) => error,
    );
    if (signal.aborted) return;
    this.failure = failure;
    if (this.#waiting) this.#start(this.#waiting);
    else this.cancel();
  }
}
