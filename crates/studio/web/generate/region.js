// A rectangle of cells, such as the one that is generated again.

import { BLACK, css, theme, WHITE } from "../shared/colors.js";

/** The cells of the rectangle with these corners. @param {{width: number}} shape @param {number} from @param {number} to */
export function between({ width }, from, to) {
  const span = (/** @type {number} */ a, /** @type {number} */ b) =>
    Array.from({ length: Math.abs(a - b) + 1 }, (_, step) => Math.min(a, b) + step);
  const columns = span(from % width, to % width);
  return span(Math.floor(from / width), Math.floor(to / width)).flatMap((y) =>
    columns.map((x) => y * width + x),
  );
}

/** @param {import("../shared/pen.js").Pen} pen @param {number} from @param {number} to @param {boolean} isVeiled */
export function drawRegion(pen, from, to, isVeiled) {
  if (isVeiled) pen.fill(between(pen.geometry, from, to), css(theme.panel, 0.75));
  pen.context.beginPath();
  for (const [x, y] of pen.geometry.frame(from, to))
    pen.context.lineTo(pen.camera.left + x * pen.scale, pen.camera.top + y * pen.scale);
  pen.context.closePath();
  pen.stroke(css(BLACK), 2);
  pen.context.setLineDash([5, 7]);
  pen.stroke(css(WHITE), 2);
  pen.context.setLineDash([]);
}
