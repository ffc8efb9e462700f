// `gridwise/navigation`: paths, fields, sight and crowds, without levels.

import { initializer, type WasmSource } from "./load.js";
import { useEngine } from "./map.js";
import start, { PathMap } from "./wasm/navigation.js";

export * from "./navigating.js";

/** Loads the WebAssembly. Await it before anything else. */
const init: (source?: WasmSource) => Promise<void> = initializer(
  new URL("./wasm/navigation_bg.wasm", import.meta.url),
  async (module) => {
    await start({ module_or_path: module });
    useEngine(PathMap);
  },
);
export default init;
