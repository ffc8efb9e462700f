import { Handle } from "./handle.js";
import type * as native from "./wasm/navigation.js";

const STATUSES = ["found", "partial", "unreachable", "gave-up"] as const;

export interface Route {
  /** It is `partial` if the goal cannot be reached, and `closest` was asked for. */
  status: (typeof STATUSES)[number];
  /** `Infinity` if there is no route. */
  cost: number;
  /** Its cells as `x, y, x, y, ...`, both ends included. `pairs` makes points of them. */
  path: Int32Array;
}

/** @internal */
export function routeOf(finder: Omit<native.Search, "advance">, path: Int32Array): Route {
  return { status: STATUSES[finder.last_status()], cost: finder.last_cost(), path };
}

/** The options of searches, read once. */
export class Routing extends Handle<native.Routing> {}

/** A search that can be paused. The map may be edited meanwhile. */
export class Search extends Handle<native.Search> {
  /** Expands up to `nodes` more cells, and gives the route if that ends the search. */
  advance(nodes: number): Route | undefined {
    const path = this.raw.advance(nodes);
    return path && routeOf(this.raw, path);
  }
}
