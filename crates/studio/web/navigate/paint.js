// The layers that the Navigate view draws over a level.

import { css, inkOn, mix, theme, WHITE } from "../shared/colors.js";
import { rounded } from "../shared/words.js";

/** @typedef {import("../shared/pen.js").Pen} Pen */
/** @typedef {{steps: number, opened: number[], closed: number[]}} Trace */
/** @typedef {{reached: number, costs: (number | null)[], next: (number | null)[], straight_on?: [number, number][], seconds: number}} Field */

/** @param {number} value @param {number} opacity */
export const veil = (value, opacity) => mix(value & 0xffffff, value, opacity);

/** The search after so many steps. @param {Pen} pen @param {Trace} trace @param {number} step */
export function drawSearch(pen, { opened, closed }, step) {
  const [closedColor, openColor] = [veil(theme.closed, 0.38), veil(theme.open, 0.75)];
  const isBy = (/** @type {number} */ when) => when > 0 && when <= step;
  pen.fillAll((cell) => (isBy(closed[cell]) ? closedColor : isBy(opened[cell]) ? openColor : 0));
  if (pen.scale < 12) return;
  // The dots tell the open cells from the closed without colour.
  pen.fill(
    pen.visible.filter((cell) => isBy(opened[cell]) && !isBy(closed[cell])),
    "#0008",
    0.14,
  );
}

/**
 * The cells of a field that cost at most `limit`, each with an arrow or its cost.
 * @param {Pen} pen @param {Field} field
 * @param {{limit: number, colorOf: (cost: number) => number, arrows: boolean}} style
 */
export function drawField(
  pen,
  { costs, next, straight_on: straightOn = [] },
  { limit, colorOf: colorOfCost, arrows },
) {
  const colorOf = (/** @type {number} */ cell) => {
    const cost = costs[cell];
    return cost === null || cost > limit ? 0 : colorOfCost(cost);
  };
  pen.fillAll((cell) => veil(colorOf(cell), 0.85));
  if (arrows && pen.scale >= 13) {
    const visible = new Set(pen.visible);
    for (const [cell, toward] of straightOn)
      if (visible.has(cell) && colorOf(cell)) pen.arrow(cell, toward, css(theme.route));
  }
  for (const cell of pen.scale >= 13 ? pen.visible.filter(colorOf) : []) {
    const [ink, toward, cost] = [inkOn(colorOf(cell)), next[cell], costs[cell] ?? 0];
    if (!arrows)
      pen.label(
        cell,
        pen.scale < 36 ? cost.toFixed(0) : rounded(cost),
        ink,
        Math.min(14, pen.scale / 2.1),
      );
    else if (toward !== null) pen.arrow(cell, toward, css(ink, 0.8));
  }
}

/** @param {Pen} pen @param {number[]} path @param {number[]} [corners] What smoothing has kept of it. */
export function drawRoute(pen, path, corners) {
  const width = Math.max(2.5, Math.min(8, pen.scale / 5.5));
  pen.path(path, corners && new Set(corners));
  pen.stroke(css(theme.panel, 0.9), width + 3);
  pen.stroke(css(theme.route), width);
}

/** @param {Pen} pen @param {number} cell */
export function drawStart(pen, cell) {
  const radius = Math.max(9, pen.scale * 0.5);
  pen.token(cell, radius, theme.start, { rimWidth: 2 });
  pen.label(cell, "S", WHITE, radius * 1.1, 700);
}

/** @param {Pen} pen @param {number} cell @param {string} letter */
export function drawGoal(pen, cell, letter) {
  const radius = Math.max(9, pen.scale * 0.5);
  pen.token(cell, radius * 1.25, theme.goal, { corners: 4, rimWidth: 2 });
  pen.label(cell, letter, WHITE, radius * 1.1, 700);
}

/** @param {Pen} pen @param {number[]} cells @param {string} style @param {number} width */
export function drawCrosses(pen, cells, style, width) {
  const { context, scale, geometry } = pen;
  const arm = scale * (geometry.isSquare ? 0.2 : 0.15 * Math.min(1, geometry.boxHeight));
  context.beginPath();
  for (const cell of cells) {
    const [x, y] = pen.at(cell);
    for (const slope of [-arm, arm]) {
      context.moveTo(x - arm, y - slope);
      context.lineTo(x + arm, y + slope);
    }
  }
  pen.stroke(style, width);
}

/** Fills what a large unit covers in any of some places. @param {Pen} pen @param {number[]} places @param {string} layout @param {number} size @param {string} style */
export function drawBody(pen, places, layout, size, style) {
  if (size === 1) return;
  pen.fill(new Set(places.flatMap((cell) => covered(pen.geometry, layout, cell, size))), style);
}

/** A unit's cell is the middle of its hexagon, or else the first corner of its square. @param {Pen["geometry"]} geometry @param {string} layout @param {number} cell @param {number} size */
export function covered(geometry, layout, cell, size) {
  const { width, height, boxHeight, flatness } = geometry;
  if (layout === "square") {
    const [column, row] = [cell % width, Math.floor(cell / width)];
    const at = (/** @type {number} */ index) =>
      ((row + Math.floor(index / size)) % height) * width + ((column + (index % size)) % width);
    return Array.from({ length: size * size }, (_, index) => at(index));
  }
  const [[x, y], tall] = [geometry.center(cell), size * boxHeight];
  const isWithin = (/** @type {number} */ length) => length > -0.01 && length < size - 0.99;
  return geometry.cellsIn(x - size, y - tall, x + size, y + tall).filter((other) => {
    const [across, down] = geometry.center(other).map((at, axis) => at - [x, y][axis]);
    return layout.startsWith("hex")
      ? isWithin(Math.hypot(across, down * flatness))
      : isWithin(down / boxHeight + across) && isWithin(down / boxHeight - across);
  });
}
