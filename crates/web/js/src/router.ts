import { briefly, Handle } from "./handle.js";
import { type Cells, checked, flatten, isPoint, type Point, whole } from "./points.js";
import { type Route, Routing, routeOf } from "./route.js";
import type * as native from "./wasm/path.js";

/** The engine's first arguments for a map of costs. @internal */
export const costGrid = (width: number, height: number, costs: ArrayLike<number>) =>
  [whole(width, "the width"), whole(height, "the height"), new Float64Array(costs)] as const;

type Engine = Omit<native.PathMap, "prepare">;

/** What the `PathMap` of every entry point can do. */
export class Router<Raw extends Engine, Ends, Options extends object> extends Handle<Raw> {
  readonly width: number;
  readonly height: number;
  /** The top left cell. */
  readonly origin: Point;

  protected constructor(raw: Raw) {
    super(raw);
    const [left, top, width, height] = raw.bounds();
    [this.origin, this.width, this.height] = [[left, top], width, height];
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

  /** Reads the options of searches once, which saves a few microseconds on each. */
  routing(options: Options): Routing {
    return new Routing(this.raw.routing(options));
  }

  /** The cheapest route from any of the starts to any of the goals. */
  find(from: Ends, to: Ends, how?: Routing | Options): Route {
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
      this.routed(how, (it) => raw.find_any(this.ends(from), this.ends(to), it)),
    );
  }

  /** @internal */
  protected ends(ends: Ends): Int32Array {
    return flatten(ends as Cells);
  }

  /** @internal */
  protected routed<T>(how: Routing | Options | undefined, work: (raw: native.Routing) => T): T {
    return how instanceof Routing ? work(how.raw) : briefly(this.raw.routing(how ?? {}), work);
  }
}
