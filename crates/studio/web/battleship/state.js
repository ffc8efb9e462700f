// The Battleship view's work, and the settings that change it.

import { box, button, hint, section } from "../shared/dom.js";
import { capitalized, freshSeed } from "../shared/words.js";

/** @typedef {import("../shared/form.js").Choice} Choice */

export const START = {
  mode: "odds",
  preset: "classic",
  width: 10,
  height: 10,
  fleet: "5,4,3,3,2",
  touching: "allowed",
  sinkings: "length",
  /** Those of the board that was opened. @type {import("./paint.js").Labels | null} */
  labels: null,
  method: "auto",
  /** Squares and their characters in a board file, in the order of marking. @type {[number, string][]} */
  marks: [
    [44, "-"],
    [66, "-"],
    [22, "-"],
    [71, "#"],
    [72, "#"],
    [73, "#"],
    [58, "-"],
    [17, "-"],
    [87, "-"],
    [36, "+"],
  ],
  shooter: "champion",
  seed: 7,
  /** The player's shots in a game. @type {string[]} */
  shots: [],
  hints: true,
};

/** @typedef {typeof START} State */

/** @param {import("../shared/types.js").Preset} preset */
const rulesOf = ({ width, height, fleet, touching, sinkings }) => ({
  width,
  height,
  fleet: fleet.join(),
  touching,
  sinkings,
});

/** The preset, and what differs from it, as both the API and the command line spell them. @param {State} state @param {import("../shared/types.js").Catalog} catalog */
export function ruleChanges(state, catalog) {
  const usual = rulesOf(
    catalog.presets.find(({ name }) => name === state.preset) ?? catalog.presets[0],
  );
  const changed = (/** @type {"fleet" | "touching" | "sinkings"} */ key) =>
    state[key] === usual[key] ? undefined : state[key];
  const size =
    state.width === usual.width && state.height === usual.height
      ? undefined
      : `${state.width}x${state.height}`;
  return {
    size,
    fleet: changed("fleet"),
    touching: changed("touching"),
    sinkings: changed("sinkings"),
    axes: state.labels?.axes,
  };
}

/** @param {import("./view.js").BattleshipView} view @param {Node} conflicts */
export function panel(view, conflicts) {
  const { form, store, catalog } = view;
  const newGame = () => ({ shots: [] });
  const newBoard = () => ({ shots: [], marks: [], labels: null });
  const named = (/** @type {string} */ name) =>
    /** @type {Choice} */ ([name, capitalized(name.replaceAll("-", " "))]);
  const preset = (/** @type {string} */ name) => {
    const rules = rulesOf(catalog.presets.find((each) => each.name === name) ?? catalog.presets[0]);
    return {
      ...rules,
      ...(rules.width === store.state.width && rules.height === store.state.height
        ? newGame()
        : newBoard()),
    };
  };
  return [
    section(
      "Game",
      form.select("mode", "Mode", [
        ["odds", "Odds for my marks"],
        ["play", "Play the computer"],
      ]),
      form.when(
        (state) => state.mode === "odds",
        box(
          "row",
          form.select("method", "Method", ["auto", "exact", "sample", "density"].map(named)),
          button("Clear board", () => store.set({ marks: [] })),
        ),
        conflicts,
      ),
      form.when(
        (state) => state.mode === "play",
        box(
          "row",
          form.select("shooter", "Opponent", catalog.shooters.map(named), newGame),
          button("New game", () => store.set({ shots: [], seed: freshSeed() })),
        ),
        form.check("hints", "Show me the odds"),
        hint("Both fleets are placed at random, and you fire first."),
      ),
    ),
    section(
      "Rules",
      form.select(
        "preset",
        "Preset",
        catalog.presets.map(({ name }) => named(name)),
        preset,
      ),
      box(
        "row",
        form.number("width", "Columns", 1, 26, newBoard),
        form.number("height", "Rows", 1, 26, newBoard),
      ),
      form.text("fleet", "Ship lengths", newGame),
      box(
        "row",
        form.select(
          "touching",
          "Ships touch",
          [
            ["allowed", "Anywhere"],
            ["corners", "At corners"],
            ["none", "Never"],
          ],
          newGame,
        ),
        form.select(
          "sinkings",
          "Sinkings told",
          [
            ["length", "With length"],
            ["plain", "Plainly"],
            ["untold", "Not at all"],
          ],
          newGame,
        ),
      ),
    ),
    view.fileSection("Open a board…", [
      ["png", "Heat map (.png)"],
      ["svg", "Heat map (.svg)"],
      ["txt", "Board (.txt)"],
      ["log", "Shots of a game (.log)"],
    ]),
  ];
}
