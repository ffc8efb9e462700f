import { Field, type FieldRequest } from "./field.js";
import { GridwiseError } from "./host.js";
import type { Level } from "./level.js";
import { loaded } from "./load.js";
import type { CostOptions, Effort, LevelOptions, RoutingOptions, ViewOptions } from "./options.js";
import { type Cells, checked, flatten, type Point, pairs } from "./points.js";
import { type Routing, Search } from "./route.js";
import { costGrid, Router } from "./router.js";
import { Crowd } from "./units.js";
import type * as native from "./wasm/navigation.js";

/** One or more cells, or the mark that a cell of the level holds, such as `"S"`. */
export type Ends = Cells | string;

let Native: typeof native.PathMap | undefined;

/** Two entry points have the engine, and either will do. @internal */
export function useEngine(engine: typeof native.PathMap): void {
  Native ??= engine;
}

/** Terrain to find ways across, which may be edited at any time. */
export class PathMap extends Router<native.PathMap, Ends, RoutingOptions> {
  /** From a cost for each cell, row by row. `Infinity` is a wall. */
  static fromCosts(
    width: number,
    height: number,
    costs: ArrayLike<number>,
    options: CostOptions = {},
  ): PathMap {
    return new PathMap(loaded(Native).of_costs(...costGrid(width, height, costs), options));
  }

  /** From the terrain of a level. */
  static fromLevel(level: Level, options: LevelOptions = {}): PathMap {
    return new PathMap(level.raw.path_map(options));
  }

  /** Builds the index that makes later searches faster. */
  prepare(effort: Effort = {}): this {
    this.raw.prepare(effort);
    return this;
  }

  /** The one cell that holds a mark such as `"S"`. */
  locate(mark: string): Point {
    return pairs(this.raw.locate(mark))[0];
  }

  /** Makes cells block sight or not, whether or not they are walls. */
  setOpaque(cells: Cells, opaque = true): void {
    this.raw.set_opaque(flatten(cells), opaque);
  }

  /** Adds a one-way step between any two cells. A cost of `Infinity` removes it. */
  setPortal(from: Point, to: Point, cost = 1): void {
    this.raw.set_portal(...checked(from), ...checked(to), cost);
  }

  /** Starts the same search as `find`, to be advanced a slice at a time. */
  search(from: Ends, to: Ends, how?: Routing | RoutingOptions): Search {
    return new Search(
      this.routed(how, (it) => this.raw.search(this.ends(from), this.ends(to), it)),
    );
  }

  /** Whether walls on these cells would leave a start, which now has a route, with none. */
  wouldCut(walls: Cells, from: Ends, to: Ends, how?: Routing | RoutingOptions): boolean {
    return this.routed(how, (it) =>
      this.raw.would_cut(flatten(walls), this.ends(from), this.ends(to), it),
    );
  }

  /** Every cell's cost and step: toward goals, from starts, or away from threats. */
  field(request: FieldRequest): Field {
    return this.emptyField(request).refresh();
  }

  /** The same field with no cells yet, to be advanced a slice at a time. */
  emptyField({ to, from, flee, ...options }: FieldRequest): Field {
    const list = (ends?: Ends) => (ends === undefined ? [] : pairs(this.ends(ends)));
    return new Field(
      this.raw.field({ ...options, to: list(to), from: list(from), flee: list(flee) }),
    );
  }

  /** Whether the line between the centres of two cells is clear. */
  lineOfSight(from: Point, to: Point): boolean {
    return this.raw.line_of_sight(...checked(from), ...checked(to));
  }

  /** The cells that are seen from `eye`, as `x, y, x, y, ...` in no order. */
  view(eye: Point, options: ViewOptions = {}): Int32Array {
    return this.raw.view(...checked(eye), options);
  }

  /** A crowd with no units yet, which follows the edits of this map. */
  crowd(): Crowd {
    return new Crowd(this.raw.crowd());
  }

  /** The crowd that `toBytes` saved, on this map, which must have the same shape. */
  loadCrowd(saved: Uint8Array): Crowd {
    if (!(saved instanceof Uint8Array)) throw new GridwiseError("a saved crowd is a Uint8Array");
    return new Crowd(this.raw.load_crowd(saved));
  }

  /** @internal */
  protected override ends(ends: Ends): Int32Array {
    return typeof ends === "string" ? this.raw.locate(ends) : flatten(ends);
  }
}
