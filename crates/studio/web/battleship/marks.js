// The marks that a user has made, in order, and the position that they give.

/**
 * A square, and what it was marked: `unknown`, `wreck` for a square of a sunk ship that is marked
 * whole, or an answer as in a log, such as `miss`, `hit` or `sunk 3`.
 * @typedef {[cell: number, mark: string]} Mark
 */
/** The marks of each press or drag. Later ones cover earlier ones. @typedef {Mark[][]} Steps */

/** @type {Record<string, string>} */
const SYMBOLS = { unknown: ".", miss: "-", hit: "+", wreck: "#", sunk: "#" };

/** A mark's character in a board file. @param {string} mark */
export const symbolOf = (mark) => SYMBOLS[mark.split(" ")[0]];

/** The mark for a character of a board file. @param {string} symbol */
export const markOf = (symbol) =>
  Object.keys(SYMBOLS).find((mark) => SYMBOLS[mark] === symbol) ?? "unknown";

/** Whether a mark is the shot that sank a ship. @param {string} mark */
export const isSinking = (mark) => mark.startsWith("sunk");

/** The marks that stand after some steps, in the order in which they were made. @param {Steps} steps */
export function standing(steps) {
  /** @type {Map<number, string>} */
  const marks = new Map();
  for (const [cell, mark] of steps.flat()) {
    marks.delete(cell);
    if (mark !== "unknown") marks.set(cell, mark);
  }
  return [...marks];
}

/** The rows of a board file. @param {{width: number, height: number}} shape @param {Mark[]} marks */
export function rowsOf({ width, height }, marks) {
  const rows = Array.from({ length: height }, () => Array(width).fill("."));
  for (const [cell, mark] of marks) rows[Math.floor(cell / width)][cell % width] = symbolOf(mark);
  return rows.map((row) => row.join(""));
}

/** Whether some mark says more than a board can, so that it takes a log. @param {Mark[]} marks */
export const needsLog = (marks) => marks.some(([, mark]) => mark !== markOf(symbolOf(mark)));

/**
 * What the Sunk tool means on one square. Beside a hit, it is the shot that sank the ship. Where
 * lengths are told, that is the length of the line of hits, if a ship afloat has it.
 * @param {import("./state.js").State} state
 * @param {string} board The squares as they are shown, where the hits on a sunk ship are `#`.
 * @param {number} cell
 */
export function sinkingAt({ width, height, fleet, sinkings, steps }, board, cell) {
  const [x, y] = [cell % width, Math.floor(cell / width)];
  const isHit = (/** @type {number} */ x, /** @type {number} */ y) =>
    x >= 0 && x < width && y >= 0 && y < height && board[y * width + x] === "+";
  const run = (/** @type {number} */ right, /** @type {number} */ down) => {
    let hits = 0;
    while (isHit(x + right * (hits + 1), y + down * (hits + 1))) hits++;
    return hits;
  };
  const lines = [run(-1, 0) + run(1, 0), run(0, -1) + run(0, 1)].filter(Boolean);
  if (lines.length === 0) return "wreck";
  const told = `sunk ${lines[0] + 1}`;
  const ships = lengthsOf(fleet).filter((length) => length === lines[0] + 1);
  const gone = standing(steps).filter(([, mark]) => mark === told);
  return sinkings === "length" && lines.length === 1 && ships.length > gone.length ? told : "sunk";
}

/** @param {string} text A fleet as it was typed, or a mark. */
export const lengthsOf = (text) => (text.match(/\d+/g) ?? []).map(Number);

/** A mark that gives its ship a length which the fleet lacks. @param {Mark[]} marks @param {string} fleet */
export const strayMark = (marks, fleet) =>
  marks.find(([, mark]) => lengthsOf(mark).some((length) => !lengthsOf(fleet).includes(length)));

/** The first release kept a character for each square. A ship that was marked at once stays one step. @param {Mark[]} marks @returns {Steps} */
export function stepsOfRelease(marks) {
  /** @type {Steps} */
  const steps = [];
  marks.forEach(([cell, symbol], index) => {
    if (symbol !== "#" || marks[index - 1]?.[1] !== "#") steps.push([]);
    steps[steps.length - 1].push([cell, markOf(symbol)]);
  });
  return steps;
}
