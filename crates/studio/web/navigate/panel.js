// The Navigate view's settings, and the states that they lead to.

import { box, button, element, hint, section } from "../shared/dom.js";
import { field, WRAPS } from "../shared/form.js";
import { tileSwatch } from "../shared/level.js";

/** @typedef {import("./view.js").NavigateView} NavigateView */
/** @typedef {import("../shared/form.js").Choice} Choice */

/** @type {[string, string][]} */
export const METHODS = [
  ["astar", "A*"],
  ["dijkstra", "Dijkstra"],
  ["jps", "Jump points"],
  ["bfs", "Breadth first"],
  ["greedy", "Greedy"],
  ["weighted:1.5", "Weighted A*"],
  ["auto", "Fastest optimal"],
];

/** @type {Choice[]} */
const SHOWS = [
  ["search", "Route and search"],
  ["route", "Route alone"],
  ["range", "Range from the start"],
  ["flow", "Flow to the goal"],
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
const FORMATS = [
  ["png", "Picture (.png)"],
  ["svg", "Picture (.svg)"],
  ["txt", "Text (.txt)"],
  ["csv", "Costs (.csv)"],
  ["npy", "Costs (.npy)"],
  ["map", "Moving AI (.map)"],
  ["tmx", "Tiled (.tmx)"],
  ["tmj", "Tiled (.tmj)"],
];

const LARGEST_SIDE = 1024;
const MOST_TILES_LISTED = 200;

/** @param {NavigateView} view */
export function panel(view) {
  const { form } = view;
  return [
    section(
      "Search",
      form.select("show", "Show", SHOWS),
      form.when((state) => state.show === "range", form.number("range", "Range", 1, 100000)),
      box(
        "row",
        form.select("method", "Method", METHODS),
        form.select("rival", "Compare with", [["", "Nothing"], ...METHODS]),
      ),
      box(
        "row",
        form.when(
          (state) => !state.layout.startsWith("hex"),
          form.select("diagonal", "Diagonals", DIAGONALS),
        ),
        form.select("wrap", "Wrap", WRAPS),
      ),
      box("row", form.number("turnCost", "Turn cost", 0, 1000), form.check("smooth", "Smooth")),
    ),
    section(
      "Map",
      form.select("layout", "Grid", LAYOUTS),
      blankMap(view),
      box(
        "row",
        button("Marsh", () => view.openSample("marsh")),
        button("Rooms", () => view.openSample("rooms")),
      ),
      hint("Jump point search needs squares of one cost, as in Rooms."),
      terrain(view),
    ),
    view.fileSection("Open a map…", FORMATS),
  ];
}

/** @param {NavigateView} view */
function blankMap(view) {
  const side = (/** @type {string} */ value) =>
    element("input", { type: "number", min: "2", max: `${LARGEST_SIDE}`, required: true, value });
  const sides = [side("40"), side("24")];
  const create = () => {
    if (!sides.every((input) => input.reportValidity())) return;
    const [width, height] = sides.map((input) => input.valueAsNumber);
    const legend = [{ name: ".", cost: 1 }];
    view.adopt({
      width,
      height,
      layout: view.store.state.layout,
      legend,
      cells: Array(width * height).fill(0),
    });
  };
  return box("row", field("Width", sides[0]), field("Height", sides[1]), button("New map", create));
}

/** A cost for each value of the map, for files that do not say which are walls. @param {NavigateView} view */
function terrain(view) {
  const list = box("terrain");
  const details = element("details", {}, element("summary", {}, "Cost of each value"), list);
  /** @type {unknown} */
  let listed;
  const show = () => {
    const { legend } = view.store.state.level;
    if (!details.open || legend === listed) return;
    listed = legend;
    list.replaceChildren(...legend.slice(0, MOST_TILES_LISTED).map(row));
    if (legend.length > MOST_TILES_LISTED)
      list.append(hint(`Only the first ${MOST_TILES_LISTED} are listed.`));
  };
  /** @param {import("../shared/types.js").Tile} tile @param {number} index */
  const row = (tile, index) => {
    const input = element("input", {
      type: "number",
      min: "0.01",
      step: "any",
      placeholder: "wall",
      value: `${tile.cost ?? ""}`,
      ariaLabel: `Cost of ${tile.name}`,
    });
    input.onchange = () => {
      const { level } = view.store.state;
      const legend = level.legend.with(index, {
        ...tile,
        cost: input.value ? input.valueAsNumber : null,
      });
      if (input.reportValidity()) view.setLevel({ ...level, legend });
    };
    return element("label", {}, tileSwatch(tile), tile.name, input);
  };
  details.ontoggle = show;
  view.store.watch(show);
  return details;
}
