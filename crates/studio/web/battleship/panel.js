// The Battleship view's settings.

import { box, button, element, hint, section } from "../shared/dom.js";
import { field, offer } from "../shared/form.js";
import { capitalized, counted } from "../shared/words.js";
import { isSinking, lengthsOf, standing } from "./marks.js";
import { squareName } from "./paint.js";
import { inMode, newFleets, newGame, presetRules } from "./state.js";

/** @typedef {import("../shared/form.js").Choice} Choice */
/** @typedef {import("./view.js").BattleshipView} View */

/** @type {Record<string, Choice[]>} */
const CHOICES = {
  mode: [
    ["odds", "Odds for my marks"],
    ["play", "Play the computer"],
  ],
  touching: [
    ["allowed", "Anywhere"],
    ["corners", "At corners"],
    ["none", "Never"],
  ],
  sinkings: [
    ["length", "With length"],
    ["plain", "Plainly"],
    ["untold", "Not at all"],
  ],
  formats: [
    ["png", "Heat map (.png)"],
    ["svg", "Heat map (.svg)"],
    ["txt", "Board (.txt)"],
    ["log", "Shots (.log)"],
  ],
};

/** @param {string} name @returns {Choice} */
const named = (name) => [name, capitalized(name.replaceAll("-", " "))];

/** @param {View} view @param {Node} conflicts */
export const panel = (view, conflicts) => [
  gameSection(view, conflicts),
  rulesSection(view),
  view.fileSection("Open a board or a log…", CHOICES.formats),
];

/** @param {View} view @param {Node} conflicts */
function gameSection(view, conflicts) {
  const { form, store, catalog } = view;
  return section(
    "Game",
    form.select("mode", "Mode", CHOICES.mode, (mode) => inMode(store.state, mode)),
    form.when(
      (state) => state.mode === "odds",
      box(
        "row",
        form.select("method", "Method", ["auto", "exact", "sample", "density"].map(named)),
        button("Clear board", () => store.set({ steps: [] })),
      ),
      lastSinking(view),
      conflicts,
    ),
    form.when(
      (state) => state.mode === "play",
      box(
        "row",
        form.select("shooter", "Opponent", catalog.shooters.map(named), newGame),
        button("New game", () => store.set(newGame())),
      ),
      form.check("hints", "Show me the odds"),
      hint("Before your first shot, drag your ships to move them, or press one to turn it."),
      box(
        "row",
        button("Random fleet", () => store.set(newFleets())),
        button("Hard to find", () => view.hideFleet()),
      ),
      memory(view),
    ),
  );
}

/** What the computer remembers of the player. @param {View} view */
function memory({ form, store }) {
  const said = hint("");
  const forget = button("Forget me", () => store.set({ ...newGame(), memory: [] }));
  form.follow(({ memory }) => {
    forget.disabled = memory.length === 0;
    said.textContent = forget.disabled
      ? "The computer will remember the fleets that you place."
      : `The computer remembers your fleets from ${counted(memory.length, "game")}.`;
  });
  return box("stack", said, forget);
}

/** Shows how the latest sinking was understood, and corrects it. @param {View} view */
function lastSinking({ form, store }) {
  const latest = () => standing(store.state.steps).findLast(([, mark]) => isSinking(mark));
  const select = element("select");
  select.onchange = () => {
    const old = `${latest()}`;
    const steps = store.state.steps.map((step) =>
      step.map((mark) => (`${mark}` === old ? [mark[0], select.value] : mark)),
    );
    store.set({ steps: /** @type {import("./marks.js").Steps} */ (steps) });
  };
  form.follow((state) => {
    const [cell, mark] = latest() ?? [0, "sunk"];
    const choice = (/** @type {string} */ mark, /** @type {string} */ words) =>
      /** @type {Choice} */ ([mark, `${squareName(state, cell)} ${words}`]);
    const lengths = [...new Set(lengthsOf(state.fleet))];
    offer(select, [
      ...lengths.map((length) => choice(`sunk ${length}`, `sank a ship of length ${length}`)),
      choice("sunk", "sank a ship of untold length"),
      choice("wreck", "is one square of a sunk ship"),
    ]);
    select.value = mark;
  });
  return form.when(latest, field("Last sinking", select));
}

/** @param {View} view */
function rulesSection({ form, store, catalog }) {
  // Marks outlast other rules on a board of their size. A game against the computer does not.
  const changed = () => (store.state.mode === "play" ? newFleets() : {});
  const resized = () => ({
    ...(store.state.mode === "play" ? newFleets() : { steps: [] }),
    labels: null,
  });
  const preset = (/** @type {string} */ name) => {
    const [rules, { width, height }] = [presetRules(catalog, name), store.state];
    return {
      ...rules,
      ...(rules.width === width && rules.height === height ? changed : resized)(),
    };
  };
  const presets = catalog.presets.map(({ name }) => named(name));
  return section(
    "Rules of this game",
    form.select("preset", "Preset", presets, preset),
    box(
      "row",
      form.number("width", "Columns", 1, 26, resized),
      form.number("height", "Rows", 1, 26, resized),
    ),
    box(
      "row",
      form.text("fleet", "Ship lengths", changed),
      form.number("salvo", "Shots a turn", 1, 26, changed),
    ),
    box(
      "row",
      form.select("touching", "Ships touch", CHOICES.touching, changed),
      form.select("sinkings", "Sinkings told", CHOICES.sinkings, changed),
    ),
  );
}
