// `gridwise/path`: paths, fields and sight, and nothing else.

import { initializer, type WasmSource } from "./load.js";
import { useEngine } from "./map.js";
import start, { PathMap } from "./wasm/path.js";

export * from "./paths.js";

/** Loads the WebAssembly. Await it before anything else. */
const init: (source?: WasmSource) => Promise<void> = initializer(
  new URL("./wasm/path_bg.wasm", import.meta.url),
  async (module) => {
    await start({ module_or_path: module });
    useEngine(PathMap);
  },
);
export default init;
