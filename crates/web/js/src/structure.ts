// Levels with a structure: sketching one, and inspecting and furnishing any.

import type { Source } from "./generate.js";
import { freshSeed } from "./host.js";
import { Level } from "./level.js";
import { engine } from "./main.js";
import type { FurnishOptions, InspectOptions, SketchOptions } from "./options.js";
import type { Point } from "./points.js";

export interface SketchRequest extends Omit<SketchOptions, "kind"> {
  /** The source whose tiles it is drawn in. */
  dress?: Source;
}

export interface Structure {
  /** The number of cells of ground. */
  ground: number;
  /** The number of cells in each part that cannot be reached from the others. */
  regions: number[];
  rooms: { center: Point; corners: [Point, Point]; cells: number; joins: number }[];
  /** Doors and corridors, each with the places in `rooms` of those that it joins. */
  joins: { rooms: number[]; at: Point; cells: number }[];
  chokepoints: Point[];
  loops: number;
  deadEnds: Point[];
  farthest: { from: Point; to: Point; steps: number; exact: boolean } | null;
}

export interface Furnished {
  /** The level with the things on it. */
  level: Level;
  start: Point;
  exit: Point;
  /** The steps between the two, with every door open. */
  distance: number;
  /** In the order in which they are opened. */
  locks: { key: Point; door: Point }[];
  things: { name: string; kind: string; mark: string; at: Point }[];
  /** A walk from the start, by each key and its door in turn, to the exit. */
  route: Point[];
}

/** A playable level of walls and ground, which also serves as a `guide`. */
export function sketch(
  kind: NonNullable<SketchOptions["kind"]>,
  { dress, ...options }: SketchRequest = {},
): Level {
  const seed = options.seed ?? freshSeed();
  return new Level((dress?.raw ?? engine().Level).sketch({ ...options, kind, seed }), seed);
}

/** A level's rooms and how they join, its chokepoints, loops and dead ends. */
export function inspect(level: Level, options: InspectOptions = {}): Structure {
  const { dead_ends, ...found } = level.raw.inspect(options);
  return { ...found, deadEnds: dead_ends };
}

/** Places a start, an exit, locks with their keys, and things. It digs nothing. */
export function furnish(level: Level, options: FurnishOptions = {}): Furnished {
  const seed = options.seed ?? freshSeed();
  const [raw, { start, exit, distance, locks, things, route }] = level.raw.furnish({
    ...options,
    seed,
  });
  return { level: new Level(raw, seed), start, exit, distance, locks, things, route };
}
