// The Navigate view's settings.

import { box, button, element, hint, section } from "../shared/dom.js";
import { field } from "../shared/form.js";
import { hasArt } from "./ground.js";
import { allowedWrap, METHODS, mapFormats, methodName, wrapsFor } from "./state.js";
import { ValueLists } from "./values.js";

/** @typedef {import("./view.js").NavigateView} NavigateView */
/** @typedef {import("../shared/form.js").Choice} Choice */

/** @type {Choice[]} */
const SHOWS = [
  ["search", "Route and search"],
  ["route", "Route alone"],
  ["range", "Range from the start"],
  ["flow", "Flow to the goal"],
  ["flee", "Flight from a threat"],
  ["view", "Field of view"],
  ["crowd", "A crowd"],
];
/** @type {Choice[]} */
const PACES = [
  ["1", "A step a tick"],
  ["0.5", "Half"],
  ["0.25", "A quarter"],
];
/** @type {Choice[]} */
const DARINGS = [
  ["1.05", "Timid (1.05)"],
  ["1.2", "Usual (1.2)"],
  ["2", "Bold (2)"],
  ["5", "Reckless (5)"],
];
/** @type {Choice[]} */
const DIAGONALS = [
  ["never", "Never"],
  ["no-walls", "Clear of walls"],
  ["one-wall", "Past one wall"],
  ["always", "Always"],
];
/** @type {Choice[]} */
const LAYOUTS = [
  ["square", "Square"],
  ...["hex", "diamond"].flatMap((shape) =>
    ["odd-rows", "even-rows", "odd-columns", "even-columns"].map(
      (stagger) =>
        /** @type {Choice} */ ([
          `${shape}-${stagger}`,
          `${shape === "hex" ? "Hex" : "Diamond"}, ${stagger.replace("-", " ")}`,
        ]),
    ),
  ),
];
/** @type {Choice[]} */
const PICTURES = [
  ["png", "Picture (.png)"],
  ["svg", "Picture (.svg)"],
];

const LARGEST_SIDE = 1024;
const LARGEST_UNIT = 6;

/** @param {NavigateView} view */
export function panel(view) {
  const formats = () => [
    ...(view.scene.hasPicture ? PICTURES : []),
    ...mapFormats(view.store.state),
  ];
  return [search(view), terrain(view), map(view), view.fileSection("Open a map…", formats)];
}

/** @param {NavigateView} view */
function search(view) {
  const { form, store, routes } = view;
  /** @param {string[]} shows @param {Node[]} nodes */
  const within = (shows, ...nodes) => form.when(({ show }) => shows.includes(show), ...nodes);
  // A method that an edit has made unsuited stays chosen, for when the edit is undone.
  const methods = (/** @type {string} */ chosen) =>
    METHODS.filter(([method]) => method === chosen || !(method in routes.unsuited));
  const unsuited = hint("");
  form.follow(() => {
    const reasons = Object.entries(routes.unsuited);
    const refused = (/** @type {string} */ what) =>
      reasons.flatMap(([method, why]) => (why === what ? `“${methodName(method)}”` : []));
    unsuited.hidden = reasons.length === 0;
    unsuited.textContent = [...new Set(Object.values(routes.unsuited))]
      .map((what) => `${refused(what).join(" and ")} cannot honour ${what}.`)
      .join(" ");
  });
  const searches = ["search", "route", "range", "flow"];
  return section(
    "Search",
    form.select("show", "Show", SHOWS),
    within(["range"], form.number("range", "Range", 1, 100000)),
    within(["flee"], form.select("daring", "Daring", DARINGS)),
    within(["view"], form.number("radius", "Radius", 0, 2000), hint("A radius of 0 has no limit.")),
    within(
      searches,
      box(
        "row",
        form.select("method", "Method", () => methods(store.state.method)),
        form.select("rival", "Compare with", () => [
          ["", "Nothing"],
          ...methods(store.state.rival),
        ]),
      ),
      unsuited,
    ),
    box(
      "row",
      form.when(
        ({ layout, show }) => !layout.startsWith("hex") && show !== "view",
        form.select("diagonal", "Diagonals", DIAGONALS),
      ),
      form.select("wrap", "Wrap", () => wrapsFor(store.state.level, store.state.layout)),
    ),
    within(
      [...searches, "flee"],
      box(
        "row",
        form.number("unitSize", "Unit size", 1, LARGEST_UNIT),
        within(searches, form.number("turnCost", "Turn cost", 0, 1000)),
        within(searches, form.check("smooth", "Smooth")),
      ),
      button("Put the ends in one region", () => view.joinEnds()),
    ),
    within(["crowd"], ...crowd(view)),
  );
}

/** @param {NavigateView} view */
function crowd({ form, crowd, catalog }) {
  return [
    box(
      "row",
      form.number("unitSize", "Size of new units", 1, LARGEST_UNIT),
      form.select("pace", "Their pace", PACES),
    ),
    box(
      "row",
      form.number("scattered", "Units to scatter", 1, catalog.limits.units),
      button("Scatter", () => crowd.scatter()),
    ),
    box(
      "row",
      button("Stop", () => crowd.stop(false)),
      button("Hold", () => crowd.stop(true)),
      button("Remove", () => crowd.remove()),
    ),
    hint("Idle units make way for others, unless they hold."),
  ];
}

/** @param {NavigateView} view */
function terrain(view) {
  const { form, ground } = view;
  const lists = new ValueLists(view.store, (name) => {
    ground.pointed = name;
    view.render();
  });
  form.follow((state) => lists.show(state));
  return section(
    "Walls and costs",
    lists.element,
    form.when(({ level }) => level.legend.some(hasArt), form.check("tint", "Tint walls and costs")),
  );
}

/** @param {NavigateView} view */
function map(view) {
  const { form, store } = view;
  const keepWrap = (/** @type {string} */ layout) => ({
    wrap: allowedWrap(store.state.level, layout, store.state.wrap),
  });
  return section(
    "Map",
    form.when(({ original }) => !original, form.select("layout", "Grid", LAYOUTS, keepWrap)),
    blankMap(view),
    box(
      "row",
      button("Marsh", () => view.openSample("marsh")),
      button("Rooms", () => view.openSample("rooms")),
    ),
    hint("Jump point search needs squares of one cost, as in Rooms."),
  );
}

/** @param {NavigateView} view */
function blankMap(view) {
  const side = (/** @type {string} */ value) =>
    element("input", { type: "number", min: "2", max: `${LARGEST_SIDE}`, required: true, value });
  const sides = [side("40"), side("24")];
  const create = () => {
    if (sides.every((input) => input.reportValidity()))
      view.openBlank(sides[0].valueAsNumber, sides[1].valueAsNumber);
  };
  return box("row", field("Width", sides[0]), field("Height", sides[1]), button("New map", create));
}
