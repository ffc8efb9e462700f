// The Generate view's work, and how it reads as a request and as a command.

import { command } from "../shared/words.js";

/** @typedef {import("../shared/types.js").Level} Level */

/**
 * @typedef {object} Generated
 * @property {"solved" | "unsolvable" | "gave-up"} status
 * @property {string | null} reason
 * @property {number | null} cell
 * @property {Level & {depth: number}} level
 * @property {string | null} solid
 * @property {string[]} sources
 * @property {boolean} is_sample
 * @property {string} own_format
 * @property {number} choices
 * @property {number} repairs
 * @property {number} seconds
 * @property {string[]} notes
 * @property {import("./film.js").Film | null} film
 */

/** The sources that are not built-ins. */
export const [PAINTED, DROPPED] = ["(painted)", "(dropped)"];

/** What a new size makes meaningless. */
export const UNPINNED = {
  /** The name of a value, by the name of a cell. @type {Record<string, string>} */
  pins: {},
  /** An earlier result, and the region of it to make again. @type {{cells: number[], tiles: number[][], size: string, erase: string} | null} */
  fill: null,
};

/** What a new source makes meaningless. */
export const UNCONTROLLED = {
  ...UNPINNED,
  size: "",
  pattern: "",
  symmetry: "",
  connect: "",
  ownControls: true,
};

export const START = {
  ...UNCONTROLLED,
  source: "coast",
  size: "36x22",
  /** @type {import("../shared/types.js").Upload[]} */
  files: [],
  /** @type {Level} */
  sample: { width: 1, height: 1, layout: "square", legend: [{ name: ".", cost: 1 }], cells: [0] },
  wrap: "none",
  seed: 7,
};

/** @typedef {typeof START} State */

/** A painted sample is generated again at every stroke, so its output starts small. */
export const PAINTED_SIZE = "28x22";

/** @param {Level} sample */
export function sampleFile({ width, legend, cells }) {
  const text = cells
    .map((index, cell) => legend[index].name + ((cell + 1) % width ? "" : "\n"))
    .join("");
  return { name: "sample.txt", data: btoa(text) };
}

/** What the API and the command line spell alike. @param {State} state */
const flags = (state) => ({
  size: state.fill?.size || state.size || undefined,
  seed: state.seed,
  pattern: Number(state.pattern) || undefined,
  symmetry: Number(state.symmetry) || undefined,
  wrap: state.wrap === "none" ? undefined : state.wrap,
  connect: state.connect ? [state.connect] : [],
  bare: !state.ownControls,
  erase: state.fill ? [state.fill.erase] : [],
  pin: Object.entries(state.pins).map(([cell, value]) => `${cell}=${value}`),
});

/** @param {State} state */
export function request(state) {
  const files =
    state.source === PAINTED
      ? [sampleFile(state.sample)]
      : state.source === DROPPED
        ? state.files
        : undefined;
  return {
    ...(files ? { files } : { built_in: state.source }),
    ...flags(state),
    fill: state.fill?.cells,
    fill_tiles: state.fill?.tiles,
  };
}

/** @param {State} state @param {Generated} result @returns {[string, [name: string, format: string][]]} */
export function commandLine(state, { sources, own_format, level }) {
  const before = state.fill ? `before.${own_format}` : undefined;
  const out =
    level.legend.some((tile) => tile.picture) || level.depth > 1 ? "map.png" : `map.${own_format}`;
  /** @type {[string, string][]} */
  const inputs = state.source === PAINTED ? [["sample.txt", "sample"]] : [];
  if (before) inputs.push([before, "fill"]);
  return [command(["wfc", "generate", ...sources], { fill: before, ...flags(state), out }), inputs];
}
