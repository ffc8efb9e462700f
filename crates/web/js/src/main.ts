// The WebAssembly of the entry point `gridwise`.

import { initializer, loaded, type WasmSource } from "./load.js";
import { useEngine } from "./map.js";
import * as native from "./wasm/main.js";

let compiled: WebAssembly.Module | undefined;

/** Loads the WebAssembly. Await it before anything else. */
export const init: (source?: WasmSource) => Promise<void> = initializer(
  new URL("./wasm/main_bg.wasm", import.meta.url),
  async (module) => {
    await native.default({ module_or_path: module });
    useEngine(native.PathMap);
    compiled = module;
  },
);

/** @internal */
export const engine = (): typeof native => loaded(compiled && native);

/** What a worker starts from. @internal */
export const engineModule = (): WebAssembly.Module => loaded(compiled);
