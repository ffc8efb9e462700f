// What is drawn over a level: its structure, or its things and a walk through them.

import { color, css, inkOn, theme } from "../shared/colors.js";
import { swatch } from "../shared/dom.js";

/** @typedef {import("../shared/pen.js").Pen} Pen */
/** @typedef {import("./request.js").At} At */
/** @typedef {import("./request.js").Furnished} Furnished */
/** @typedef {import("./request.js").Inspected} Inspected */

/** A key has the colour of its door. */
const LOCKS = ["#f0a020", "#b455c8", "#56b4e9", "#f0e442"].map(color);
const THINGS = ["#7a4a28", "#a63d40", "#3b6f6a", "#5b5f97"].map(color);
/** Cells that are smaller, in pixels, get no letters. */
const LEGIBLE = 9;

/** The number of the cell at a place. @param {Inspected} found @returns {(at: At) => number} */
export const cellsOf =
  ({ preview: { origin, level } }) =>
  ([x, y]) =>
    (y - origin[1]) * level.width + x - origin[0];

/** @param {Pen} pen @param {number} cell @param {number} fill @param {string} text */
function badge(pen, cell, fill, text, corners = 0) {
  const radius = Math.max(3, pen.scale * 0.62) * (corners ? 1.25 : 1);
  pen.token(cell, radius, fill, { corners, turn: 0.5 });
  if (pen.scale >= LEGIBLE) pen.label(cell, text, inkOn(fill), pen.scale * 0.8, 700);
}

/** @param {Pen} pen @param {number[]} cells */
function drawRoute(pen, cells) {
  const width = Math.max(1.5, pen.scale / 5);
  pen.path(cells);
  // The rim shows it on dark tiles.
  pen.stroke(css(theme.panel), width + 2);
  pen.stroke(css(theme.route), width);
}

/** A text map's own marks and doors. @param {Pen} pen @param {import("../shared/types.js").Level} level */
export function drawMarks(pen, { legend, cells }) {
  for (const cell of pen.scale >= LEGIBLE ? pen.visible : []) {
    const { name, picture, color: own } = legend[cells[cell]];
    if (!picture && !own && /^[^\s#.\d]$/.test(name)) pen.label(cell, name, theme.ink, pen.scale);
  }
}

/** @param {Pen} pen @param {Inspected} found */
export function drawStructure(pen, found) {
  const [{ labels, tints, route }, cellOf] = [found.preview, cellsOf(found)];
  const colors = labels.map((room) => (room < 0 ? 0 : color(`${tints[room]}88`)));
  for (const at of found.chokepoints) colors[cellOf(at)] = theme.highlight;
  for (const at of found.dead_ends) colors[cellOf(at)] = theme.goal;
  pen.fillAll((cell) => colors[cell]);
  drawRoute(pen, route);
  if (pen.scale >= LEGIBLE) {
    for (const [index, room] of found.rooms.entries())
      badge(pen, cellOf(room.center), theme.panel, `${index}`);
  }
  for (const at of found.farthest ? [found.farthest.from, found.farthest.to] : [])
    badge(pen, cellOf(at), theme.ink, "@");
}

export const structureKey = () => [
  [swatch(css(theme.highlight)), "Chokepoint"],
  [swatch(css(theme.goal)), "Dead end"],
  [swatch(css(theme.route)), "The way between the farthest cells"],
];

/** The things that are neither an end nor a lock, by name, each with its colour. @param {Furnished} level */
function scattered({ things }) {
  const others = things.filter(({ kind }) => !["start", "exit", "key", "door"].includes(kind));
  const names = [...new Set(others.map(({ name }) => name))];
  return new Map(names.map((name, index) => [name, THINGS[index % THINGS.length]]));
}

/**
 * Under way, the keys that the walker holds and the doors that it has opened are gone.
 * @param {Pen} pen @param {Inspected} found @param {Furnished} level @param {number} step
 */
export function drawThings(pen, found, level, step) {
  const cellOf = cellsOf(found);
  const walked = level.route.slice(0, step + 1).map(cellOf);
  const isUnderWay = walked.length < level.route.length;
  const [passed, colors] = [new Set(isUnderWay ? walked : []), scattered(level)];
  const gone = new Set(
    level.things.flatMap(({ name, at }) => (passed.has(cellOf(at)) ? name : [])),
  );
  drawRoute(pen, walked);
  let lock = -1;
  for (const { name, kind, mark, at } of level.things) {
    if (kind === "key") lock += 1;
    const fill = colors.get(name);
    if (fill) badge(pen, cellOf(at), fill, mark);
    else if ((kind === "key" || kind === "door") && !gone.has(name))
      badge(pen, cellOf(at), LOCKS[lock % LOCKS.length], mark, kind === "door" ? 4 : 0);
  }
  badge(pen, cellOf(level.start), theme.start, "S");
  badge(pen, cellOf(level.exit), theme.goal, "E");
  if (isUnderWay) badge(pen, walked[walked.length - 1], theme.ink, "@");
}

/** @param {Furnished} level */
export const thingsKey = (level) => [
  ...level.locks
    .slice(0, LOCKS.length)
    .map((_, index) => [swatch(css(LOCKS[index])), `Key and door ${index + 1}`]),
  ...[...scattered(level)].map(([name, fill]) => [swatch(css(fill)), name]),
  [swatch(css(theme.route)), "A way through"],
];
