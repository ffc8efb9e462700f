// Drawing a Battleship board. Every mark has a shape of its own, so none rests on colour.

import { css, inkOn, theme } from "../shared/colors.js";

/** @typedef {import("../shared/pen.js").Pen} Pen */

/**
 * @typedef {object} Odds
 * @property {"possible" | "impossible" | "fleet-does-not-fit"} status
 * @property {string[]} board The marks, with the hits on each sunk ship as sunk.
 * @property {string} method
 * @property {string | null} layouts
 * @property {number[]} values
 * @property {number[]} best
 * @property {{cell: number, text: string}[][]} mends
 * @property {number} seconds
 */

/**
 * A board's own labels, which `axes` spells for the API and the command line.
 * @typedef {{axes: string, columns: string[], rows: string[]}} Labels
 * @typedef {{width: number, height: number, labels: Labels | null}} Shape
 */

/** In pixels. */
const SMALLEST_TEXT = 8;

/** @param {Shape} shape @param {number} x */
const columnLabel = ({ labels }, x) => labels?.columns[x] ?? `${x + 1}`;

/** @param {Shape} shape @param {number} y */
const rowLabel = ({ labels }, y) => labels?.rows[y] ?? String.fromCharCode(65 + y);

/** A square's letter and then its number, such as `B7`. @param {Shape} shape @param {number} cell */
export function squareName(shape, cell) {
  const column = columnLabel(shape, cell % shape.width);
  const row = rowLabel(shape, Math.floor(cell / shape.width));
  return /\d/.test(column) ? row + column : column + row;
}

/** @param {Shape} shape @param {string} shot Such as `B7 miss`. */
export const squareOf = (shape, shot) =>
  Array.from({ length: shape.width * shape.height }).findIndex((_, cell) =>
    shot.startsWith(`${squareName(shape, cell)} `),
  );

/** Only what is impossible reads as 0, and only what is certain as 100. @param {Odds} odds @param {number} cell @param {number} decimals */
export function valueText({ method, values }, cell, decimals) {
  if (method === "density") return `${values[cell]}`;
  const [percent, unit] = [100 * values[cell], 10 ** -decimals];
  if (percent === 0 || percent === 100) return `${percent}%`;
  return percent < unit / 2 ? `<${unit}%` : `${Math.min(percent, 100 - unit).toFixed(decimals)}%`;
}

/** The highest value on an unknown square. @param {Odds} odds */
export const topValue = (odds) => odds.values[odds.best[0]] ?? 0;

/**
 * @param {Pen} pen
 * @param {string} marks A character for each square, as in a board file.
 * @param {{shape: Shape, odds?: Odds, heat: (share: number) => number, ships?: [number, number][] | null}} extras
 */
export function drawBoard(pen, marks, { shape, odds, heat, ships }) {
  /** @type {Record<string, number>} */
  const known = { "-": theme.water, "+": theme.accent, "#": theme.faint };
  const shown = odds?.status === "possible" ? odds : undefined;
  const colorOf = (/** @type {number} */ cell) =>
    known[marks[cell]] ?? (shown ? heat(shown.values[cell] / topValue(shown)) : theme.floor);
  pen.fillAll(colorOf);
  pen.grid(css(theme.panel), 2);
  for (const ship of ships ?? []) drawShip(pen, ship);
  // A number leaves a fifth of its square clear, and so a small square has no room for a `%`.
  const size = Math.min(14, Math.floor(pen.scale * (pen.scale < 40 ? 0.36 : 0.28)));
  const text = (/** @type {Odds} */ odds, /** @type {number} */ cell) =>
    valueText(odds, cell, pen.scale < 64 ? 0 : 1).replace("%", pen.scale < 40 ? "" : "%");
  for (const cell of pen.visible) {
    const ink = inkOn(colorOf(cell));
    if (marks[cell] === "-") pen.token(cell, pen.scale * 0.09, theme.faint, { rim: theme.faint });
    else if (marks[cell] !== ".") drawHit(pen, cell, marks[cell] === "#", colorOf(cell));
    else if (shown && size >= SMALLEST_TEXT) pen.label(cell, text(shown, cell), ink, size);
  }
  drawAxes(pen, shape);
}

/** A frame that shows on any colour. @param {Pen} pen @param {number[]} cells @param {number} color */
export function drawFrames(pen, cells, color) {
  pen.outline(cells, css(theme.panel), 7);
  pen.outline(cells, css(color), 4);
}

/** A cross, which is ringed if the ship has sunk. @param {Pen} pen @param {number} cell @param {boolean} isSunk @param {number} back */
function drawHit(pen, cell, isSunk, back) {
  const [[x, y], arm, ink] = [pen.at(cell), pen.scale * 0.15, inkOn(back)];
  const width = Math.max(1.5, pen.scale / 16);
  pen.token(cell, pen.scale * 0.31, back, { rim: isSunk ? ink : back, rimWidth: width });
  pen.context.beginPath();
  for (const way of [arm, -arm]) {
    pen.context.moveTo(x - arm, y - way);
    pen.context.lineTo(x + arm, y + way);
  }
  pen.stroke(css(ink), width);
}

/** @param {Pen} pen @param {[number, number]} ends */
function drawShip(pen, ends) {
  const [[left, top], [right, bottom]] = ends.map((cell) => pen.at(cell));
  const beam = pen.scale * 0.78;
  const [width, height] = [right - left + beam, bottom - top + beam];
  pen.context.beginPath();
  pen.context.roundRect(left - beam / 2, top - beam / 2, width, height, beam / 2);
  pen.context.fillStyle = css(theme.hull);
  pen.context.fill();
}

/** @param {Pen} pen @param {Shape} shape */
function drawAxes(pen, shape) {
  const [{ width, height }, away, size] = [
    pen.geometry,
    -pen.scale / 2 - 11,
    Math.min(12, pen.scale * 0.7),
  ];
  for (let x = 0; x < width; x++)
    pen.label(x, columnLabel(shape, x), theme.faint, size, 500, [0, away]);
  for (let y = 0; y < height; y++)
    pen.label(y * width, rowLabel(shape, y), theme.faint, size, 500, [away, 0]);
}
