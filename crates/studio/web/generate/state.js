// The Generate view's work, and how it reads as a request and as a command.

import { command } from "../shared/words.js";
import { sketchOf } from "./sketch.js";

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
 * @property {import("./preview.js").Preview} preview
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

/** What another way of learning makes meaningless, since the values get other names. */
export const UNLEARNED = {
  ...UNPINNED,
  pattern: "",
  symmetry: "",
  connect: "",
  /** @type {import("./guide.js").Guide | null} */
  guide: null,
};

/** What a new source makes meaningless. */
export const UNCONTROLLED = {
  ...UNLEARNED,
  size: "",
  /** What a Tiled map teaches: its `style`, or its `patterns`. */
  learn: "style",
  ownControls: true,
};

export const START = {
  ...UNCONTROLLED,
  // Work that was saved without this key has the pins and the refill of patterns.
  learn: "patterns",
  source: "isle",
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

/** Whether the source is a Tiled map that was dropped. @param {State} state */
export const isTiledMap = ({ source, files }) =>
  source === DROPPED && files.some(({ name }) => /\.(tmx|tmj|json)$/i.test(name));

/** A level whose values are characters. @param {string} name @param {Level} level */
function textFile(name, { width, legend, cells }) {
  const text = cells
    .map((index, cell) => legend[index].name + ((cell + 1) % width ? "" : "\n"))
    .join("");
  return { name, data: btoa(text) };
}

/** The painted `sample` or `guide`, as the command reads it. @param {State} state @param {string} format */
export function inputFile(state, format) {
  const level = { sample: state.sample, guide: sketchOf(state.guide)?.level }[format];
  return level && textFile(`${format}.txt`, level);
}

/** What the API and the command line spell alike. @param {State} state */
function flags(state) {
  const sketch = sketchOf(state.guide);
  // A symmetry of 1 asks for patterns and changes nothing else.
  const isPlain = isTiledMap(state) && state.learn === "patterns" && !state.pattern;
  return {
    // Without a size, a level would be as small as its guide.
    size: state.fill?.size || state.size || (sketch && state.guide?.size),
    seed: state.seed,
    pattern: Number(state.pattern) || undefined,
    symmetry: Number(state.symmetry) || (isPlain ? 1 : undefined),
    wrap: state.wrap === "none" ? undefined : state.wrap,
    connect: state.connect ? [state.connect] : [],
    bare: !state.ownControls,
    erase: state.fill ? [state.fill.erase] : [],
    pin: Object.entries(state.pins).map(([cell, value]) => `${cell}=${value}`),
    means: sketch?.means,
  };
}

/** @param {State} state */
export function request(state) {
  const files =
    state.source === PAINTED
      ? [inputFile(state, "sample")]
      : state.source === DROPPED
        ? state.files
        : undefined;
  return {
    ...(files ? { files } : { built_in: state.source }),
    ...flags(state),
    fill: state.fill?.cells,
    fill_tiles: state.fill?.tiles,
    guide: sketchOf(state.guide)?.level,
  };
}

/** @param {State} state @param {Generated} result @returns {[string, [name: string, format: string][]]} */
export function commandLine(state, { sources, own_format, level, preview }) {
  const before = state.fill ? `before.${own_format}` : undefined;
  const guide = sketchOf(state.guide) && "guide.txt";
  const isPicture =
    !preview.style && (level.legend.some((tile) => tile.picture) || level.depth > 1);
  const out = isPicture ? "map.png" : `map.${own_format}`;
  /** @type {[string, string][]} */
  const inputs = state.source === PAINTED ? [["sample.txt", "sample"]] : [];
  if (before) inputs.push([before, "fill"]);
  if (guide) inputs.push([guide, "guide"]);
  return [
    command(["wfc", "generate", ...sources], { fill: before, guide, ...flags(state), out }),
    inputs,
  ];
}
