// The layers that the Navigate view draws over a level.

import { css, inkOn, mix, theme, WHITE } from "../shared/colors.js";
import { rounded } from "../shared/words.js";

/** @typedef {import("../shared/pen.js").Pen} Pen */
/** @typedef {{steps: number, opened: number[], closed: number[]}} Trace */
/** @typedef {{reached: number, costs: (number | null)[], next: (number | null)[], straight_on?: [number, number][], seconds: number}} Field */

/** @param {number} value @param {number} opacity */
const veil = (value, opacity) => mix(value & 0xffffff, value, opacity);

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
 * @param {{limit: number, most: number, colorAt: (share: number) => number, arrows: boolean}} style
 */
export function drawField(
  pen,
  { costs, next, straight_on: straightOn = [] },
  { limit, most, colorAt, arrows },
) {
  const colorOf = (/** @type {number} */ cell) => {
    const cost = costs[cell];
    return cost === null || cost > limit ? 0 : colorAt(cost / most);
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

/** The start is a disc and the goal a diamond. @param {Pen} pen @param {number} from @param {number} to */
export function drawEnds(pen, from, to) {
  const radius = Math.max(9, pen.scale * 0.5);
  pen.token(to, radius * 1.25, theme.goal, { corners: 4, rimWidth: 2 });
  pen.label(to, "G", WHITE, radius * 1.1, 700);
  pen.token(from, radius, theme.start, { rimWidth: 2 });
  pen.label(from, "S", WHITE, radius * 1.1, 700);
}

/** @param {Pen} pen @param {number[]} cells */
export function drawNeighbors(pen, cells) {
  pen.fill(cells, css(theme.highlight, 0.4));
  pen.outline(cells, css(theme.highlight), 1.5);
}
