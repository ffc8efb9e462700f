// `gridwise/crowd`: crowds, and all of `gridwise/path`.

import { initializer, type WasmSource } from "./load.js";
import { useEngine } from "./map.js";
import start, { PathMap } from "./wasm/crowd.js";

export * from "./paths.js";
export { Crowd, type Member } from "./units.js";

/** Loads the WebAssembly. Await it before anything else. */
const init: (source?: WasmSource) => Promise<void> = initializer(
  new URL("./wasm/crowd_bg.wasm", import.meta.url),
  async (module) => {
    await start({ module_or_path: module });
    useEngine(PathMap);
  },
);
export default init;
