// What the WebAssembly calls: errors, warnings, progress and fresh seeds.

/**
 * - `input`: a file, an option or a cell is wrong.
 * - `too-large`: it asks for more than WebAssembly has room for.
 * - `no-answer`: it is proved that there is none.
 * - `gave-up`: a budget or a time limit ran out.
 * - `bug`: Gridwise is at fault.
 */
export type ErrorKind = "input" | "too-large" | "no-answer" | "gave-up" | "bug";

/** What Gridwise throws. */
export class GridwiseError extends Error {
  override readonly name = "GridwiseError";
  readonly kind: ErrorKind;

  constructor(message: string, kind: ErrorKind = "input") {
    super(message);
    this.kind = kind;
  }
}

/** Following and stopping long work. */
export interface Watching {
  /** Hears how much is done. If it throws, the work stops with that error. */
  onProgress?: (done: number, total: number) => void;
  /** Stops the work with the signal's reason. */
  signal?: AbortSignal;
}

let watch: (Watching & { failure?: { error: unknown } }) | undefined;

/** Runs `work` while its progress is heard. @internal */
export function watched<T>({ onProgress, signal }: Watching, work: () => T): T {
  signal?.throwIfAborted();
  const outer = watch;
  const own: typeof watch = { onProgress, signal };
  watch = own;
  try {
    return work();
  } catch (error) {
    throw own.failure ? own.failure.error : error;
  } finally {
    watch = outer;
  }
}

/** Nothing may be thrown through the WebAssembly, which would then not clean up. @internal */
export function report(done: number, total: number): boolean {
  if (!watch) return true;
  try {
    watch.onProgress?.(done, total);
    watch.signal?.throwIfAborted();
  } catch (error) {
    watch.failure ??= { error };
  }
  return !watch.failure;
}

/** @internal */
export const warn = (message: string): void => console.warn(`gridwise: ${message}`);

/** @internal */
export const freshSeed = (): number => crypto.getRandomValues(new Uint32Array(1))[0];
