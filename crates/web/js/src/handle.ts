import { GridwiseError } from "./host.js";

/** An object in WebAssembly's memory. It is freed when it is collected, or sooner by `free`. */
export class Handle<Raw extends { free(): void }> {
  #raw: Raw | undefined;

  /** @internal */
  constructor(raw: Raw) {
    this.#raw = raw;
  }

  /** @internal */
  get raw(): Raw {
    if (!this.#raw) throw new GridwiseError(`this ${this.constructor.name} has been freed`);
    return this.#raw;
  }

  /** Gives its memory back now. A second call does nothing. */
  free(): void {
    this.#raw?.free();
    this.#raw = undefined;
  }
}

/** Runs `work` on objects that are needed no longer than that. @internal */
export function briefly<Raw extends { free(): void }, T>(raw: Raw, work: (raw: Raw) => T): T {
  try {
    return work(raw);
  } finally {
    raw.free();
  }
}

/** The options that have these names, and the others. @internal */
export function split(options: object, names: readonly string[]): [object, object] {
  const entries = Object.entries(options);
  const those = (wanted: boolean) => entries.filter(([name]) => names.includes(name) === wanted);
  return [Object.fromEntries(those(true)), Object.fromEntries(those(false))];
}
