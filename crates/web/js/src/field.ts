import { Handle } from "./handle.js";
import type { Ends } from "./map.js";
import type { FieldOptions } from "./options.js";
import { checked, type Point } from "./points.js";
import type * as native from "./wasm/navigation.js";

export interface FieldRequest extends Omit<FieldOptions, "to" | "from" | "flee"> {
  /** The goals that its steps lead to. */
  to?: Ends;
  /** Or the starts that its costs are counted from. */
  from?: Ends;
  /** Or the threats that its steps lead away from. */
  flee?: Ends;
}

/** Every cell's cost, and the step to take from it. */
export class Field extends Handle<native.Field> {
  /** Whether it is incomplete, or the map has been edited since. */
  get stale(): boolean {
    return this.raw.is_stale();
  }

  /** Catches up with the edits of its map, in time that follows what they change. */
  refresh(): this {
    this.raw.advance(Infinity);
    return this;
  }

  /** Does up to `nodes` cells of that work, and tells whether it is then up to date. */
  advance(nodes: number): boolean {
    return this.raw.advance(nodes);
  }

  /** `Infinity` if the cell is not reached. */
  cost(at: Point): number {
    return this.raw.cost(...checked(at));
  }

  /** The cost of every cell, row by row. */
  costs(): Float64Array {
    return this.raw.costs();
  }

  /** The cell to step to, unless the way ends here. With a turn cost, give the unit's last cell too. */
  next(at: Point, previous: Point = at): Point | undefined {
    const to = this.raw.next(...checked(at), ...checked(previous));
    return to && [to[0], to[1]];
  }
}
