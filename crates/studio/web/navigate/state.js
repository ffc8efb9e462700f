// The Navigate view's work, and what it allows.

import { WRAPS } from "../shared/form.js";
import { BRUSHES, isPlain } from "../shared/level.js";
import { command } from "../shared/words.js";

/** @typedef {import("../shared/types.js").Level} Level */
/** @typedef {import("../shared/form.js").Choice} Choice */
/** @typedef {typeof START} State */

export const START = {
  level: /** @type {Level} */ ({
    width: 1,
    height: 1,
    layout: "square",
    legend: [BRUSHES[1].tile],
    cells: [0],
  }),
  /** The values that the level was opened with, which are the first of its legend. */
  values: /** @type {import("./terrain.js").Value[]} */ ([]),
  rules: /** @type {import("./terrain.js").Rule[]} */ ([]),
  original: /** @type {import("./original.js").Original | null} */ (null),
  tint: true,
  /** It overrides the level's own. */
  layout: "square",
  from: 0,
  to: 0,
  wrap: "none",
  diagonal: "no-walls",
  method: "astar",
  rival: "",
  show: "search",
  range: 14,
  daring: "1.2",
  radius: 0,
  unitSize: 1,
  turnCost: 0,
  smooth: false,
  crowd: /** @type {import("./film.js").Bookmark | null} */ (null),
  /** The speed of new units, and how many are scattered. */
  pace: "1",
  scattered: 200,
};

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

/** @param {string} method */
export const methodName = (method) => METHODS.find(([value]) => value === method)?.[1] ?? method;

/** What is searched. @param {State} state @returns {import("./courier.js").World} */
export const worldOf = ({ level, layout, wrap, diagonal }) => ({
  level,
  layout,
  wrap,
  diagonal: layout.startsWith("hex") ? undefined : diagonal,
});

/** A cell as the command line, and the map's own editor, name it. @param {State} state @param {number} cell */
export function placeName({ level: { width }, original }, cell) {
  const [left, top] = original?.origin ?? [0, 0];
  return `${left + (cell % width)},${top + Math.floor(cell / width)}`;
}

/** Staggered lines interlock across an edge only if their number is even. @param {{width: number, height: number}} size @param {string} layout */
export function wrapsFor({ width, height }, layout) {
  const [axis, count] = layout.endsWith("rows") ? ["y", height] : ["x", width];
  return WRAPS.filter(([wrap]) => layout === "square" || count % 2 === 0 || !wrap.includes(axis));
}

/** `wrap`, or none if the grid cannot have it. @param {Level} level @param {string} layout @param {string} wrap */
export const allowedWrap = (level, layout, wrap) =>
  wrapsFor(level, layout).some(([each]) => each === wrap) ? wrap : START.wrap;

/** The name and the format of the file that holds all of the map. @param {State} state @returns {[string, string]} */
export function mapFile({ level, original }) {
  if (original) return [original.map, original.format];
  const format = level.legend.every(isPlain) ? "txt" : "tmx";
  return [`map.${format}`, format];
}

/** The formats that can hold the map. @param {State} state @returns {Choice[]} */
export function mapFormats({ level, layout, original }) {
  const isUsed = new Uint8Array(level.legend.length);
  for (const index of level.cells) isUsed[index] = 1;
  const tiles = level.legend.filter((_, index) => isUsed[index]);
  const isArray = layout === "square" && !tiles.some((tile) => tile.open_sides);
  /** @type {[format: string, label: string, isOffered: boolean][]} */
  const formats = [
    ["tmx", "Tiled", true],
    ["tmj", "Tiled", true],
    ["json", "Tiled for the web", true],
    ["ldtk", "LDtk", layout === "square"],
    ["txt", "Text", true],
    ["csv", "Costs", true],
    ["npy", "Costs", isArray],
    ["map", "Moving AI", isArray && tiles.every(({ cost }) => cost === null || cost === 1)],
  ];
  return formats
    .filter(([, , isOffered]) => isOffered)
    .map(([format, label]) => [
      format,
      `${format === original?.format ? "Your map, edited" : label} (.${format})`,
    ]);
}

/** A `gridwise path` command on the map. @param {State} state @param {string} verb @param {Parameters<typeof command>[1]} flags */
export function pathCommand(state, verb, flags) {
  const [[file, format], { layout, wrap, diagonal }] = [mapFile(state), worldOf(state)];
  return command(["path", verb, file], {
    level: state.original?.level ?? undefined,
    ...flags,
    layout: format === "txt" && layout !== "square" && layout,
    diagonal: diagonal !== START.diagonal && diagonal,
    wrap: wrap !== START.wrap && wrap,
  });
}
