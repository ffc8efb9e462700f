// The Levels view's settings.

import { box, button, element, hint, section } from "../shared/dom.js";
import { capitalized, freshSeed } from "../shared/words.js";
import { CONTROLS, DRAWN, DROPPED, hasOwnFiles, isSketched, UNPLACED, UNSHAPED } from "./state.js";

/** @typedef {import("../shared/form.js").Choice} Choice */
/** @typedef {import("./state.js").State} State */
/** @typedef {import("./view.js").LevelsView} View */

/** @type {Choice[]} */
const FORMATS = [
  ["tmx", "Tiled (.tmx)"],
  ["tmj", "Tiled (.tmj)"],
  ["json", "Tiled, for Phaser (.json)"],
  ["ldtk", "LDtk (.ldtk)"],
  ["txt", "Text (.txt)"],
  ["csv", "Table (.csv)"],
  ["picture", "Picture (.png)"],
  ["svg", "Picture (.svg)"],
  ["structure", "Its structure (.png)"],
];

/** @type {Choice[]} */
const SHOWN = [
  ["things", "Things"],
  ["structure", "Structure"],
];

const unplaced = () => UNPLACED;

/** The choice of some dropped files, if there are any. @param {{name: string}[]} files @returns {Choice[]} */
const dropped = (files) =>
  files.length > 0 ? [[DROPPED, files.map(({ name }) => name).join(", ")]] : [];

/** @param {View} view */
export const sections = (view) => [
  mapSection(view),
  thingsSection(view),
  view.fileSection("Open a map…", FORMATS),
];

/** @param {View} view */
function mapSection(view) {
  const { form, store } = view;
  /** @returns {Choice[]} */
  const sources = () => [
    ...Object.keys(CONTROLS).map((kind) => /** @type {Choice} */ ([kind, capitalized(kind)])),
    ...(store.state.drawn ? [/** @type {Choice} */ ([DRAWN, "Your drawing"])] : []),
    ...dropped(store.state.files),
  ];
  /** @param {string} source @returns {Partial<State>} */
  const usual = (source) => ({
    ...UNSHAPED,
    locks: source === "rooms" || source === "maze" ? 2 : 0,
    dress: store.state.dress === DROPPED ? DROPPED : "",
  });
  return section(
    "Map",
    box("row", form.select("source", "Kind", sources, usual), form.select("show", "Show", SHOWN)),
    box(
      "row",
      form.number("seed", "Seed", 0, Number.MAX_SAFE_INTEGER, unplaced),
      button("New seed", () => store.set({ ...UNPLACED, seed: freshSeed() })),
    ),
    form.when(isSketched, ...sketchControls(view)),
    form.when(
      hasOwnFiles,
      form.text("wall", "Walls", unplaced, () => "As the file says"),
    ),
  );
}

/** @param {View} view */
function sketchControls(view) {
  const { form, store, catalog } = view;
  /** @param {string} name @param {Node[]} controls */
  const row = (name, ...controls) =>
    form.when(({ source }) => CONTROLS[source]?.includes(name), box("row", ...controls));
  /** @returns {Choice[]} */
  const dresses = () => [
    ["", "Nothing"],
    ...catalog.built_ins
      .filter(({ is_cubic }) => !is_cubic)
      .map(({ name }) => /** @type {Choice} */ ([name, capitalized(name)])),
    ...dropped(store.state.tiles),
  ];
  const picker = element("input", { type: "file", multiple: true, hidden: true });
  picker.onchange = () => {
    view.openTiles([...(picker.files ?? [])]);
    picker.value = "";
  };
  return [
    box(
      "row",
      form.text("size", "Size", unplaced, () => "60x36"),
      form.optional("thickness", "Thickness", { min: 1 }, unplaced),
    ),
    row(
      "rooms",
      form.optional("rooms", "Rooms", { min: 1 }, unplaced),
      form.text("room_size", "Room size", unplaced, () => "MIN:MAX"),
    ),
    row(
      "loops",
      form.optional("loops", "Loops", {}, unplaced),
      form.optional("dead_ends", "Dead ends", {}, unplaced),
    ),
    row(
      "share",
      form.optional("share", "Share of ground", { max: 1, step: 0.01 }, unplaced),
      form.optional("scale", "Scale", { min: 2 }, unplaced),
    ),
    box(
      "row",
      form.select("dress", "Dress in", dresses, unplaced),
      button("Your tiles…", () => picker.click()),
    ),
    picker,
  ];
}

/** @param {View} view */
function thingsSection(view) {
  const { form, store } = view;
  const send = button("Send to Navigate", () => view.sendOn(), "primary");
  form.follow(() => {
    send.disabled = !view.furnished;
  });
  return section(
    "Things",
    box(
      "row",
      form.number("locks", "Locks", 0, 999),
      form.optional("door_width", "Door width", { min: 1 }),
      form.optional("distance", "Distance", {}),
    ),
    box(
      "row",
      form.text("scatter", "Scatter", undefined, () => "chest=4, orc=6"),
      form.text("in_dead_ends", "In dead ends", undefined, () => "chest"),
    ),
    box(
      "row",
      form.text("spacing", "Spacing", undefined, () => "orc=6"),
      form.text("from_start", "From the start", undefined, () => "orc=15:"),
    ),
    form.when(
      ({ start, exit }) => start || exit,
      hint("The start or the exit stays where you put it."),
      button("Choose both anew", () => store.set(UNPLACED)),
    ),
    send,
  );
}
