// Getting an entry point's WebAssembly, in Node.js and in a browser.

import { GridwiseError } from "./host.js";

/** Where the WebAssembly is, if not beside the package's scripts: its address, or it itself. */
export type WasmSource = string | URL | BufferSource | WebAssembly.Module;

/** Node's modules are asked for in a way that a bundler does not follow. @internal */
export const node = globalThis.process?.getBuiltinModule;

/** @internal */
export async function bytesAt(
  address: string | URL,
): Promise<ArrayBuffer | Uint8Array<ArrayBuffer>> {
  if (node && !/^(https?|data|blob):/.test(`${address}`)) {
    return node("node:fs/promises").readFile(
      `${address}`.startsWith("file:") ? new URL(address) : address,
    );
  }
  const response = await fetch(address);
  if (!response.ok)
    throw new GridwiseError(`${address}: cannot fetch it: status ${response.status}`);
  return response.arrayBuffer();
}

/**
 * Makes an `init`, which does its work once however often it is called, unless that fails.
 * @internal
 */
export function initializer(
  usual: URL,
  start: (module: WebAssembly.Module) => Promise<unknown>,
): (source?: WasmSource) => Promise<void> {
  let started: Promise<unknown> | undefined;
  const compile = async (source: WasmSource) => {
    if (source instanceof WebAssembly.Module) return source;
    const isAddress = typeof source === "string" || source instanceof URL;
    return WebAssembly.compile(isAddress ? await bytesAt(source) : source);
  };
  return async (source = usual) => {
    started ??= compile(source).then(start);
    await started.catch((error) => {
      started = undefined;
      throw error;
    });
  };
}

/** @internal */
export function loaded<T>(native: T | undefined): T {
  if (!native) throw new GridwiseError("the WebAssembly is not loaded: first await init()");
  return native;
}
