import { Handle } from "./handle.js";
import type { MemberOptions } from "./options.js";
import { checked, type Point, whole } from "./points.js";
import type * as native from "./wasm/navigation.js";

const STATES = ["idle", "moving", "arrived", "blocked", "unreachable"] as const;
const ROW = 7;

/** A unit, as it is now. */
export interface Member {
  id: number;
  /** The cell that it is on, or is entering. */
  at: Point;
  /** The cell that it is leaving, or else `at`. */
  from: Point;
  /** How much of that step is done, from 0 to 1. */
  progress: number;
  state: (typeof STATES)[number];
}

const id = (unit: number) => whole(unit, "a unit's number");

/** Units that are stepped once a tick, and never collide. */
export class Crowd extends Handle<native.Crowd> {
  /** Adds an idle unit, and gives its number. */
  add(at: Point, options: MemberOptions = {}): number {
    return this.raw.add(...checked(at), options);
  }

  /** Takes a unit off the map. A later one may get its number. */
  remove(unit: number): void {
    this.raw.remove(id(unit));
  }

  /** Orders one unit to a cell, or several to spread around it. */
  send(units: number | Iterable<number>, goal: Point): void {
    const list = Uint32Array.from(typeof units === "number" ? [units] : units, id);
    this.raw.send(list, ...checked(goal));
  }

  /** Takes back a unit's order. */
  stop(unit: number): void {
    this.raw.stop(id(unit));
  }

  /** Changes what a unit is like, but for its size. */
  set(unit: number, { hold, speed, priority }: Omit<MemberOptions, "size">): void {
    if (speed !== undefined) this.raw.set_speed(id(unit), speed);
    if (priority !== undefined) this.raw.set_priority(id(unit), whole(priority, "a priority"));
    if (hold !== undefined) this.raw.set_hold(id(unit), hold);
  }

  /** Moves every unit on by one tick, and tells whether any is still under way. */
  step(): boolean {
    return this.raw.step();
  }

  /** The units, in the order of their numbers. */
  members(): Member[] {
    const rows = this.table();
    return Array.from({ length: rows.length / ROW }, (_, index) => {
      const at = index * ROW;
      return {
        id: rows[at],
        at: [rows[at + 1], rows[at + 2]],
        from: [rows[at + 3], rows[at + 4]],
        progress: rows[at + 5],
        state: STATES[rows[at + 6]],
      };
    });
  }

  /** All that decides its next steps, but for its map. `PathMap.loadCrowd` reads it. */
  toBytes(): Uint8Array {
    return this.raw.save();
  }

  /** The units again, with no object for a unit: `id, x, y, fromX, fromY, progress, state` for each. */
  table(): Float64Array {
    return this.raw.members();
  }
}
