// Changing a level while the rest of it stays.
//
// The level on show is kept, and holes in it are filled again. The hole of a refill is its rectangle.
// That around a pin, or along an edge that now wraps, grows until the rules can close it.

/** @typedef {import("../shared/types.js").Level} Level */
/** @typedef {import("./state.js").State} State */

/**
 * @typedef {object} Fill
 * @property {number[]} cells
 * @property {number[][]} tiles The tiles that the cells' values stand for, in a Tiled map.
 * @property {string} size
 * @property {string[]} holes Boxes, such as `2,2:8,8`.
 * @property {number | null} margin How many cells around them go too. Null is not known yet.
 * @property {number[]} [origin] Of the sample, if the level is an edit of that.
 */

/** As the command line writes it. @param {Level} level */
export const sizeOf = ({ width, height, depth = 1 }) =>
  [width, height, ...(depth > 1 ? [depth] : [])].join("x");

/** @param {string} size */
const lengthsOf = (size) => size.split("x").map(Number);

/** @param {string} cell @param {string} size */
export const isWithin = (cell, size) =>
  cell.split(",").every((at, axis) => Number(at) < lengthsOf(size)[axis]);

/** @param {Level} level @param {string[]} holes @param {number | null} margin @param {number[]} [origin] @returns {Fill} */
export function keep(level, holes, margin, origin) {
  const tiles = level.legend.flatMap(({ tiles }) => (tiles ? [tiles] : []));
  return { cells: level.cells, tiles, size: sizeOf(level), holes, margin, origin };
}

/** A box or a cell in the coordinates of the file that is filled. @param {string} box @param {Fill | null} fill */
export const inFile = (box, fill) =>
  box
    .split(":")
    .map((corner) => corner.split(",").map((at, axis) => +at + (fill?.origin?.[axis] ?? 0)))
    .join(":");

/** A box or a cell, with more cells on each side as far as the level goes. @param {string} box @param {number} margin @param {string} size */
export function grown(box, margin, size) {
  const [from, to = from] = box.split(":").map((corner) => corner.split(",").map(Number));
  const lengths = lengthsOf(size);
  const least = lengths.map((_, axis) => Math.max(0, Math.min(from[axis], to[axis]) - margin));
  const most = lengths.map((length, axis) =>
    Math.min(length - 1, Math.max(from[axis], to[axis]) + margin),
  );
  return `${least}:${most}`;
}

/** The regions to erase. @param {Fill} fill */
export const erased = ({ holes, margin, size }) => [
  ...new Set(holes.map((box) => grown(box, margin ?? 1, size))),
];

/** The margins to try, of which the last takes in the whole level. @param {Fill} fill */
export function margins({ size }) {
  const all = [1];
  for (let margin = 1; margin < Math.max(...lengthsOf(size)); all.push(margin)) margin *= 2;
  return all;
}

/**
 * Keeps all but what must change around some boxes.
 * @param {State} state
 * @param {Level | undefined} level The state's own, if it is known and solved.
 * @param {string[]} boxes
 * @returns {Fill | null}
 */
export function mended({ fill }, level, boxes) {
  if (level) return keep(level, boxes, null, fill?.origin);
  if (!fill) return null;
  const pending = fill.margin === null ? fill.holes : erased(fill);
  return { ...fill, holes: [...pending, ...boxes], margin: null };
}

/** Keeps what lies outside the outlined region, or nothing if there is none. @param {State} state @param {Level | undefined} level @returns {Fill | null} */
export function afresh({ fill, region }, level) {
  if (!fill || !region) return null;
  return level ? keep(level, [region], 0, fill.origin) : { ...fill, holes: [region], margin: 0 };
}

/** The edges that meet under only one of two wraps. @param {string} size @param {string} before @param {string} after */
export function seams(size, before, after) {
  const last = lengthsOf(size).map((length) => length - 1);
  const side = (/** @type {number} */ axis, /** @type {number} */ at) =>
    [last.map(() => 0), last].map((corner) => corner.map((it, own) => (own === axis ? at : it)));
  return [..."xy"].flatMap((name, axis) =>
    before.includes(name) === after.includes(name)
      ? []
      : [0, last[axis]].map((at) => side(axis, at).join(":")),
  );
}
