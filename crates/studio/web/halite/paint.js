// Drawing Halite: the sea, and one ship's window. Halite is grey, so colour is left for the players,
// and each of the first four also has a shape.

import { color, css, mix, theme } from "../shared/colors.js";
import { CHANNELS } from "./channels.js";

/** @typedef {import("../shared/pen.js").Pen} Pen */
/** @typedef {[id: number, owner: number, cell: number, cargo: number]} Ship */
/** @typedef {{banks: number[], ships: Ship[], structures: [owner: number, cell: number][], halite: [cell: number, amount: number][]}} Frame */
/** @typedef {{stats: Record<number, {rank: number, score: number}>}} Results */
/** @typedef {{game: string, width: number, height: number, seed: number, players: string[], frames: Frame[], results: Results, last_turns: number[]}} Film */
/** @typedef {{side: number, channels: {name: string, values: number[]}[], moves: {name: string, probability: number}[]}} ShipWindow */

export const SHAPES = [
  { glyph: "●", corners: 0, size: 1 },
  { glyph: "◆", corners: 4, size: 1.25 },
  { glyph: "▲", corners: 3, size: 1.3 },
  { glyph: "⬟", corners: 5, size: 1.1 },
];

/** The name of the view that shows four channels at once. */
export const PICTURE = "picture";

/** The root spreads out the small amounts, which most cells hold. @param {number} halite */
const shade = (halite) => mix(theme.floor, theme.ore, Math.min(1, halite / 1000) ** 0.5);

/** @param {Pen} pen @param {Uint32Array} halite @param {Frame} frame @param {string[]} colors */
export function drawSea(pen, halite, frame, colors) {
  pen.fillAll((cell) => shade(halite[cell]));
  for (const [owner, cell] of frame.structures) {
    pen.fill([cell], colors[owner], 1.15);
    pen.outline([cell], css(theme.ink), 1.5, 1.15);
  }
  for (const [, owner, cell, cargo] of frame.ships) {
    const [{ corners, size }, own] = [SHAPES[owner % SHAPES.length], color(colors[owner])];
    // A touch of ink lifts the darker colours off a dark sea.
    const rim = mix(own, theme.ink, 0.2);
    const fill = mix(theme.panel, own, 0.3 + 0.7 * Math.min(1, cargo / 1000));
    pen.token(cell, pen.scale * 0.36 * size, fill, {
      corners,
      rim,
      rimWidth: Math.max(1, pen.scale / 8),
    });
  }
}

/** @param {Pen} pen @param {number} cell */
export function drawChosen(pen, cell) {
  const [x, y] = pen.at(cell);
  pen.context.beginPath();
  pen.context.arc(x, y, Math.max(9, pen.scale * 0.95), 0, 2 * Math.PI);
  pen.stroke(css(theme.panel), 5);
  pen.stroke(css(theme.ink), 2.5);
}

/** @param {ShipWindow} window @param {string} name */
export const valuesOf = (window, name) =>
  window.channels.find((channel) => channel.name === name)?.values ?? [];

/**
 * The colour of each cell of a window, in one channel or as the picture.
 * @param {ShipWindow} window @param {string} name @param {(share: number) => number} amount
 * @returns {(cell: number) => number}
 */
export function windowColors(window, name, amount) {
  if (name !== PICTURE) {
    const [values, low] = [valuesOf(window, name), CHANNELS[name].least ?? 0];
    return (cell) => amount((values[cell] - low) / (1 - low));
  }
  const [halite, cargo, structures, owners] = ["halite", "ships", "structures", "owners"].map(
    (each) => valuesOf(window, each),
  );
  const side = (/** @type {number} */ sign) => (sign > 0 ? theme.accent : theme.goal);
  return (cell) => {
    if (structures[cell]) return mix(side(structures[cell]), theme.ink, 0.45);
    return owners[cell]
      ? mix(theme.panel, side(owners[cell]), 0.5 + 0.5 * Math.abs(cargo[cell]))
      : shade(halite[cell] * 1000);
  };
}

/** Frames the structures and crosses the enemies, which colour alone would not tell apart. @param {Pen} pen @param {ShipWindow} window */
export function drawPictureMarks(pen, window) {
  const [structures, owners] = ["structures", "owners"].map((name) => valuesOf(window, name));
  pen.outline(
    pen.visible.filter((cell) => structures[cell]),
    css(theme.ink),
    1.5,
    1.1,
  );
  for (const cell of pen.visible.filter((each) => (structures[each] || owners[each]) < 0)) {
    pen.label(cell, "×", theme.panel, pen.scale, 700);
  }
}
