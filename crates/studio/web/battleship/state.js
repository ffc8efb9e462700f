// The Battleship view's work. Each of its two modes has a game, under rules of its own.

import { freshSeed } from "../shared/words.js";
import { markOf, stepsOfRelease } from "./marks.js";

/** @typedef {import("../shared/types.js").Catalog} Catalog */
/** @typedef {import("./marks.js").Mark} Mark */

const CLASSIC = {
  preset: "classic",
  width: 10,
  height: 10,
  fleet: "5,4,3,3,2",
  touching: "allowed",
  sinkings: "length",
  salvo: 1,
  /** Those of the board that was opened. @type {import("./paint.js").Labels | null} */
  labels: null,
};

export const START = {
  ...CLASSIC,
  /** The rules of the mode that is not on show. */
  aside: CLASSIC,
  mode: "odds",
  method: "auto",
  /** @type {import("./marks.js").Steps} */
  steps: [
    [[44, "miss"]],
    [[66, "miss"]],
    [[22, "miss"]],
    [71, 72, 73].map((cell) => [cell, "wreck"]),
    [[58, "miss"]],
    [[17, "miss"]],
    [[87, "miss"]],
    [[36, "hit"]],
  ],
  shooter: "champion",
  seed: 0,
  /** The player's squares in a game, a turn's in each. @type {string[]} */
  shots: [],
  /** The player's fleet, unless it is placed at random. @type {import("./fleet.js").Ship[]} */
  ships: [],
  /** What the computer believes in this game, if not what it usually does. @type {string | undefined} */
  layouts: undefined,
  /** @type {import("./fleet.js").Seen[]} */
  memory: [],
  hints: true,
};

/** @typedef {typeof START} State */

/** @param {State} state */
const rulesIn = ({ preset, width, height, fleet, touching, sinkings, salvo, labels }) => ({
  preset,
  width,
  height,
  fleet,
  touching,
  sinkings,
  salvo,
  labels,
});

/** @param {Catalog} catalog @param {string} name */
export function presetRules({ presets }, name) {
  const { width, height, fleet, touching, sinkings, salvo } =
    presets.find((preset) => preset.name === name) ?? presets[0];
  return { width, height, fleet: fleet.join(), touching, sinkings, salvo };
}

/** What differs from the preset, as both the API and the command line spell it. @param {State} state @param {Catalog} catalog */
export function ruleChanges(state, catalog) {
  const usual = presetRules(catalog, state.preset);
  const changed = (/** @type {"fleet" | "touching" | "sinkings" | "salvo"} */ key) =>
    state[key] === usual[key] ? undefined : state[key];
  const isUsualSize = state.width === usual.width && state.height === usual.height;
  return {
    size: isUsualSize ? undefined : `${state.width}x${state.height}`,
    fleet: changed("fleet"),
    touching: changed("touching"),
    sinkings: changed("sinkings"),
    salvo: changed("salvo"),
    axes: state.labels?.axes,
  };
}

/** No shots, and other fleets, but for one that the player has placed. */
export const newGame = () => ({ shots: [], seed: freshSeed(), layouts: undefined });

/** A new game in which both fleets are placed at random. */
export const newFleets = () => ({ ...newGame(), ships: [] });

/** The change to a mode. A game that has begun there has its own rules back. @param {State} state @param {string} mode @returns {Partial<State>} */
export function inMode(state, mode) {
  if (mode === state.mode) return {};
  const work = mode === "play" ? [state.shots, state.ships] : [state.steps];
  const hasBegun = work.some((part) => part.length > 0);
  return { ...(hasBegun ? state.aside : {}), aside: rulesIn(state), mode };
}

/**
 * A board, a log or both, as the server read them.
 * @typedef {object} Read
 * @property {string[]} board
 * @property {Mark[]} shots
 * @property {State["labels"]} labels
 * @property {{fleet: number[], touching: string, sinkings: string, salvo: number} | null} rules
 */

/** The change to files that were opened. Unless they name rules, those on show stay. @param {State} state @param {Read} read @param {Catalog} catalog @returns {Partial<State>} */
export function opened(state, { board, shots, labels, rules }, catalog) {
  const marks = [...board.join("")]
    .map((symbol, cell) => /** @type {Mark} */ ([cell, markOf(symbol)]))
    .filter(([, mark]) => mark !== "unknown");
  const own = {
    ...rulesIn(state),
    ...(rules && { ...rules, fleet: rules.fleet.join() }),
    ...{ width: board[0].length, height: board.length, labels },
  };
  const isOwn = (/** @type {{name: string}} */ { name }) =>
    Object.values(ruleChanges({ ...state, ...own, labels: null, preset: name }, catalog)).every(
      (change) => !change,
    );
  return {
    ...inMode(state, "odds"),
    ...own,
    preset: catalog.presets.find(isOwn)?.name ?? state.preset,
    steps: [...(marks.length > 0 ? [marks] : []), ...shots.map((shot) => [shot])],
  };
}

/** The first release had one set of rules, and one seed for everybody's first game. @param {any} saved @returns {Partial<State>} */
export function upgraded({ marks, ...saved }) {
  if (!marks) return { ...saved, aside: { ...CLASSIC, ...saved.aside } };
  // The computer's shots so far must come out the same.
  const game = saved.shots.length > 0 ? { layouts: "uniform" } : newGame();
  return {
    ...saved,
    ...game,
    aside: rulesIn({ ...START, ...saved }),
    steps: stepsOfRelease(marks),
  };
}
