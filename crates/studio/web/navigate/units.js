// How a crowd's units look.

import { css, theme } from "../shared/colors.js";

/** @typedef {import("../shared/pen.js").Pen} Pen */
/** @typedef {import("./film.js").Activity} Activity */
/** @typedef {import("./film.js").Place} Place */
/** @typedef {import("./film.js").Unit} Unit */
/** @typedef {{x: number, y: number, across: number, down: number, hold: boolean}} Figure Its middle and its radii, in pixels. */

/** @type {Record<Activity, {word: string, color: keyof typeof theme}>} */
export const ACTIVITIES = {
  idle: { word: "idle", color: "idle" },
  moving: { word: "moving", color: "accent" },
  arrived: { word: "arrived", color: "start" },
  blocked: { word: "held up", color: "open" },
  unreachable: { word: "cut off", color: "goal" },
};

/**
 * A disc for each unit, or a square if it holds.
 * @param {Pen} pen @param {string} layout @param {Set<number>} selected
 * @param {{units: Unit[], places: Place[], next: Place[]}} scene
 * @param {number} share How much of the next tick has passed.
 */
export function drawUnits(pen, layout, selected, { units, places, next }, share) {
  const figures = units.map((unit, at) =>
    figureOf(pen, layout, unit, between(pen.geometry, places[at], next[at], share)),
  );
  const having = (/** @type {string} */ state) =>
    figures.filter((_, at) => places[at][3] === state);
  const line = Math.min(1.5, pen.scale / 10);
  const chosen = figures.filter((_, at) => selected.has(units[at].id));
  trace(pen, chosen);
  pen.stroke(css(theme.ink), 3.5 * line);
  for (const [state, { color }] of Object.entries(ACTIVITIES)) {
    trace(pen, having(state));
    pen.context.fillStyle = css(theme[color]);
    pen.context.fill();
    pen.stroke(css(theme.panel), line);
  }
  // The bar tells units that are cut off without colour.
  pen.context.beginPath();
  for (const { x, y, across } of having("unreachable")) {
    pen.context.moveTo(x - across / 2, y);
    pen.context.lineTo(x + across / 2, y);
  }
  pen.stroke(css(theme.panel), 1.5 * line);
}

/** The middle of a unit's cell on its way from one tick to the next. @param {Pen["geometry"]} geometry @param {Place} now @param {Place} then @param {number} share */
function between(geometry, [cell, from, progress], [to, , reached], share) {
  // A tick either goes on with the step in hand, or begins another.
  const [start, end, done] =
    to === cell
      ? [from, cell, progress + (reached - progress) * share]
      : [cell, to, reached * share];
  const [[x, y], [wayX, wayY]] = [geometry.center(end), geometry.step(start, end)];
  const [startX, startY] = geometry.center(start);
  // Across a wrapped edge it leaves on one side, and comes in on the other.
  return done < 0.5
    ? [startX + wayX * done, startY + wayY * done]
    : [x - wayX * (1 - done), y - wayY * (1 - done)];
}

/** @param {Pen} pen @param {string} layout @param {Unit} unit @param {number[]} place @returns {Figure} */
function figureOf({ geometry, camera, scale }, layout, { size, hold }, [x, y]) {
  const isHex = layout.startsWith("hex");
  const [radius, right, lower] = geometry.isSquare
    ? [size / 2 - 0.1, (size - 1) / 2, (size - 1) / 2]
    : isHex
      ? [0.87 * size - 0.46, 0, 0]
      : [0.35 * size - 0.04, 0, (size - 1) / 2];
  const across = Math.max(1.5, radius * scale);
  return {
    x: camera.left + (x + right) * scale,
    y: camera.top + (y + lower * geometry.boxHeight) * scale,
    across,
    down: across / geometry.flatness,
    hold,
  };
}

/** @param {Pen} pen @param {Figure[]} figures */
function trace({ context }, figures) {
  context.beginPath();
  for (const { x, y, across, down, hold } of figures) {
    context.moveTo(x + across, y);
    if (hold) context.rect(x - 0.8 * across, y - 0.8 * down, 1.6 * across, 1.6 * down);
    else context.ellipse(x, y, across, down, 0, 0, 2 * Math.PI);
  }
}
