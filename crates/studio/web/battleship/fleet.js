// The player's own fleet: moving its ships, and what the computer remembers of earlier ones.

import { squareName } from "./paint.js";

/** @typedef {import("./state.js").State} State */
/** The cells of its top left and bottom right squares. @typedef {[number, number]} Ship */
/** A game in which the player placed their fleet. @typedef {{rules: string, seed: number, fleet: string}} Seen */

/** As many as the computer would weigh. */
const MOST_REMEMBERED = 100;

/** @param {State} state @param {Ship} ship */
const boundsOf = ({ width }, [start, end]) => ({
  left: start % width,
  top: Math.floor(start / width),
  right: end % width,
  bottom: Math.floor(end / width),
});

/** The columns and the rows from one ship to the other. @param {State} state @param {Ship} one @param {Ship} other */
function gaps(state, one, other) {
  const [a, b] = [boundsOf(state, one), boundsOf(state, other)];
  return [
    Math.max(0, a.left - b.right, b.left - a.right),
    Math.max(0, a.top - b.bottom, b.top - a.bottom),
  ];
}

/** The index of the ship on a cell, or -1. @param {State} state @param {Ship[]} ships @param {number} cell */
export const shipAt = (state, ships, cell) =>
  ships.findIndex((ship) => gaps(state, ship, [cell, cell]).every((gap) => gap === 0));

/**
 * The fleet after a ship is carried from one cell to another, or turned if those are the same. It
 * is kept on the board. There is none if it would lie too near another ship.
 * @param {State} state @param {Ship[]} ships @param {number} from @param {number} to
 * @returns {Ship[] | undefined}
 */
export function moved(state, ships, from, to) {
  const { width, height, touching } = state;
  const index = shipAt(state, ships, from);
  const { left, top, right, bottom } = boundsOf(state, ships[index]);
  const [held, size] = [
    [(from % width) - left, Math.floor(from / width) - top],
    [right - left, bottom - top],
  ].map((pair) => (from === to ? pair.reverse() : pair));
  const x = Math.min(Math.max(0, (to % width) - held[0]), width - 1 - size[0]);
  const y = Math.min(Math.max(0, Math.floor(to / width) - held[1]), height - 1 - size[1]);
  /** @type {Ship} */
  const ship = [y * width + x, (y + size[1]) * width + x + size[0]];
  const isClear = (/** @type {Ship} */ other, /** @type {number} */ at) => {
    const [across, down] = gaps(state, ship, other);
    const distance = touching === "none" ? Math.max(across, down) : across + down;
    return at === index || distance > (touching === "allowed" ? 0 : 1);
  };
  return x >= 0 && y >= 0 && ships.every(isClear) ? ships.with(index, ship) : undefined;
}

/** A fleet as the API and the command line spell it. @param {import("./paint.js").Shape} shape @param {Ship[]} ships */
export const fleetText = (shape, ships) =>
  ships.map((ship) => ship.map((cell) => squareName(shape, cell)).join("-")).join();

/** @param {State} state */
const rulesKey = ({ width, height, fleet, touching, labels }) =>
  [width, height, fleet, touching, labels?.axes].join(" ");

/** The fleets of the games before this one, under its rules. @param {State} state */
export const seenBefore = (state) =>
  state.memory
    .filter(({ rules, seed }) => rules === rulesKey(state) && seed !== state.seed)
    .map(({ fleet }) => fleet);

/** The memory once this game is over. A fleet that was placed at random shows no habit. @param {State} state */
export function remembering(state) {
  const { memory, seed, ships } = state;
  if (ships.length === 0 || memory.some((game) => game.seed === seed)) return memory;
  const game = { rules: rulesKey(state), seed, fleet: fleetText(state, ships) };
  return [...memory, game].slice(-MOST_REMEMBERED);
}
