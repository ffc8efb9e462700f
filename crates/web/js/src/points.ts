// Cells as JavaScript writes them. WebAssembly would round or wrap a wrong number, so each is checked.

import { GridwiseError } from "./host.js";

/** A cell, as its column and its row. */
export type Point = readonly [x: number, y: number];
/** One cell, a list of cells, or their numbers in a row: `x, y, x, y, ...`. */
export type Cells = Point | readonly Point[] | Int32Array;
/** A width and a height, and for cubes a depth. Also written `"48x32"`. */
export type Size = readonly [number, number] | readonly [number, number, number] | string;

/** The cells of a flat list, such as a route's `path`. */
export function pairs(flat: ArrayLike<number>): [x: number, y: number][] {
  return Array.from({ length: flat.length / 2 }, (_, at) => [flat[2 * at], flat[2 * at + 1]]);
}

/** @internal */
export function whole(number: number, what: string): number {
  if (number !== (number | 0))
    throw new GridwiseError(`${what} must be a whole number, not ${number}`);
  return number;
}

/** @internal */
export function checked(point: Point): Point {
  if (point?.length !== 2 || point[0] !== (point[0] | 0) || point[1] !== (point[1] | 0)) {
    throw new GridwiseError(`a cell is [x, y] in whole numbers, not ${JSON.stringify(point)}`);
  }
  return point;
}

/** @internal */
export const isPoint = (cells: unknown): cells is Point =>
  Array.isArray(cells) && typeof cells[0] === "number";

/** @internal */
export function flatten(cells: Cells): Int32Array {
  if (cells instanceof Int32Array) {
    if (cells.length % 2) throw new GridwiseError("a flat list of cells has an x without its y");
    return cells;
  }
  const list = isPoint(cells) || !Array.isArray(cells) ? [cells as Point] : cells;
  return Int32Array.from(list.flatMap(checked));
}
