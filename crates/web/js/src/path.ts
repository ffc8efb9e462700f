// `gridwise/path`: routes across an array of costs, and nothing else.

import { initializer, loaded, type WasmSource } from "./load.js";
import type * as all from "./options.js";
import type { Cells } from "./points.js";
import { costGrid, Router } from "./router.js";
import start, * as native from "./wasm/path.js";

export { type ErrorKind, GridwiseError } from "./host.js";
export type { WasmSource } from "./load.js";
export { type Cells, type Point, pairs } from "./points.js";
export { type Route, Routing } from "./route.js";

export type CostOptions = Omit<all.CostOptions, "portal">;
export type RoutingOptions = Omit<
  all.RoutingOptions,
  "algorithm" | "budget" | "heading" | "smooth" | "timeLimit"
> & {
  /** Give up after this much work; the same on every machine */
  budget?: number;
};

let Native: typeof native.PathMap | undefined;

/** Terrain to find ways across, which may be edited at any time. */
export class PathMap extends Router<native.PathMap, Cells, RoutingOptions> {
  /** From a cost for each cell, row by row. `Infinity` is a wall. */
  static fromCosts(
    width: number,
    height: number,
    costs: ArrayLike<number>,
    options: CostOptions = {},
  ): PathMap {
    return new PathMap(loaded(Native).of_costs(...costGrid(width, height, costs), options));
  }

  /** Builds the index that makes later searches faster. The map must be unwrapped squares of one cost. */
  prepare(): this {
    this.raw.prepare();
    return this;
  }
}

/** Loads the WebAssembly. Await it before anything else. */
const init: (source?: WasmSource) => Promise<void> = initializer(
  new URL("./wasm/path_bg.wasm", import.meta.url),
  async (module) => {
    await start({ module_or_path: module });
    Native = native.PathMap;
  },
);
export default init;
