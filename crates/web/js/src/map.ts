import { Field, type FieldRequest } from "./field.js";
import { briefly, Handle } from "./handle.js";
import { GridwiseError } from "./host.js";
import type { Level } from "./level.js";
import { loaded } from "./load.js";
import type { CostOptions, Effort, LevelOptions, RoutingOptions, ViewOptions } from "./options.js";
import { type Cells, checked, flatten, isPoint, type Point, pairs, whole } from "./points.js";
import { type Route, Routing, routeOf, Search } from "./route.js";
import { Crowd } from "./units.js";
import type * as native from "./wasm/crowd.js";
import type * as lean from "./wasm/path.js";

/** One or more cells, or the mark that a cell of the level holds, such as `"S"`. */
export type Ends = Cells | string;

let Native: typeof native.PathMap | undefined;

/** Three entry points have the engine. One that has crowds is preferred. @internal */
export function useEngine(engine: typeof lean.PathMap): void {
  if (!Native?.prototype.crowd) Native = engine as typeof native.PathMap;
}

/** Terrain to find ways across, which may be edited at any time. */
export class PathMap extends Handle<native.PathMap> {
  readonly width: number;
  readonly height: number;
  /** The top left cell. */
  readonly origin: Point;

  private constructor(raw: native.PathMap) {
    super(raw);
    const [left, top, width, height] = raw.bounds();
    [this.origin, this.width, this.height] = [[left, top], width, height];
  }

  /** From a cost for each cell, row by row. `Infinity` is a wall. */
  static fromCosts(
    width: number,
    height: number,
    costs: ArrayLike<number>,
    options: CostOptions = {},
  ): PathMap {
    const size = [whole(width, "the width"), whole(height, "the height")] as const;
    return new PathMap(loaded(Native).of_costs(...size, new Float64Array(costs), options));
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

  /** What a cell costs to enter. A wall costs `Infinity`. */
  cost(at: Point): number {
    return this.raw.cost(...checked(at));
  }

  /** `Infinity` makes walls. */
  setCost(cells: Cells, cost: number): void {
    this.raw.set_cost(flatten(cells), cost);
  }

  /** Builds walls, or takes them down, after which the cells cost what they did before. */
  setWall(cells: Cells, wall = true): void {
    this.raw.set_wall(flatten(cells), wall);
  }

  /** Makes cells block sight or not, whether or not they are walls. */
  setOpaque(cells: Cells, opaque = true): void {
    this.raw.set_opaque(flatten(cells), opaque);
  }

  /** Adds a one-way step between any two cells. A cost of `Infinity` removes it. */
  setPortal(from: Point, to: Point, cost = 1): void {
    this.raw.set_portal(...checked(from), ...checked(to), cost);
  }

  /** Reads the options of searches once, which saves a few microseconds on each. */
  routing(options: RoutingOptions): Routing {
    return new Routing(this.raw.routing(options));
  }

  /** The cheapest route from any of the starts to any of the goals. */
  find(from: Ends, to: Ends, how?: Routing | RoutingOptions): Route {
    const raw = this.raw;
    if (isPoint(from) && isPoint(to) && (!how || how instanceof Routing)) {
      const [a, b] = [checked(from), checked(to)];
      return routeOf(
        raw,
        how ? raw.find_by(a[0], a[1], b[0], b[1], how.raw) : raw.find(a[0], a[1], b[0], b[1]),
      );
    }
    return routeOf(
      raw,
      this.#routed(how, (it) => raw.find_any(this.#ends(from), this.#ends(to), it)),
    );
  }

  /** Starts the same search as `find`, to be advanced a slice at a time. */
  search(from: Ends, to: Ends, how?: Routing | RoutingOptions): Search {
    return new Search(
      this.#routed(how, (it) => this.raw.search(this.#ends(from), this.#ends(to), it)),
    );
  }

  /** Whether walls on these cells would leave a start, which now has a route, with none. */
  wouldCut(walls: Cells, from: Ends, to: Ends, how?: Routing | RoutingOptions): boolean {
    return this.#routed(how, (it) =>
      this.raw.would_cut(flatten(walls), this.#ends(from), this.#ends(to), it),
    );
  }

  /** Every cell's cost and step: toward goals, from starts, or away from threats. */
  field(request: FieldRequest): Field {
    return this.emptyField(request).refresh();
  }

  /** The same field with no cells yet, to be advanced a slice at a time. */
  emptyField({ to, from, flee, ...options }: FieldRequest): Field {
    const list = (ends?: Ends) => (ends === undefined ? [] : pairs(this.#ends(ends)));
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
    if (!this.raw.crowd) throw new GridwiseError("for crowds, import from gridwise/crowd");
    return new Crowd(this.raw.crowd());
  }

  #ends(ends: Ends): Int32Array {
    return typeof ends === "string" ? this.raw.locate(ends) : flatten(ends);
  }

  #routed<T>(how: Routing | RoutingOptions | undefined, work: (raw: native.Routing) => T): T {
    return how instanceof Routing ? work(how.raw) : briefly(this.raw.routing(how ?? {}), work);
  }
}
