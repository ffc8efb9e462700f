// The Generate view's work as a request and as a command, and the shape of the answer.

import { textFile } from "../shared/level.js";
import { command } from "../shared/words.js";
import { erased, inFile } from "./edits.js";
import { sketchOf } from "./sketch.js";
import { DROPPED, isTiledMap, PAINTED } from "./state.js";

/** @typedef {import("../shared/types.js").Level} Level */
/** @typedef {import("./state.js").State} State */

/**
 * One level.
 * @typedef {object} Made
 * @property {"solved" | "unsolvable" | "gave-up"} status
 * @property {string | null} reason
 * @property {import("../shared/api.js").Hint[]} hints
 * @property {number | null} cell
 * @property {Level & {depth: number}} level
 * @property {string | null} picture
 * @property {string | null} solid
 * @property {number} seed
 * @property {number} choices
 * @property {number} repairs
 * @property {number} seconds
 * @property {import("./film.js").Film | null} film
 */

/**
 * What the levels of one request have in common.
 * @typedef {object} Common
 * @property {Made[]} [levels] If several were asked for.
 * @property {string[]} sources
 * @property {string} own_format
 * @property {string} fill_format
 * @property {string[]} notes
 * @property {import("./preview.js").Preview} preview
 * @property {{formats: string[], connect: string[], pattern: number, polish: boolean}} offers
 */

/** @typedef {Made & Common} Generated */

/** Whether a format is that of a level editor. @param {string} format */
export const isEditors = (format) => format === "tmx" || format === "ldtk";

/** The painted `sample` or `guide`, as the command reads it. @param {State} state @param {string} format */
export function inputFile(state, format) {
  const level = { sample: state.sample, guide: sketchOf(state.guide)?.level }[format];
  return level && textFile(`${format}.txt`, level);
}

/** How the source is read and learned. @param {State} state */
function learning(state) {
  const [isTiled, isSideView] = [isTiledMap(state), state.seen === "side"];
  // A symmetry of 1 asks for a Tiled map's patterns and changes nothing else.
  const plain = state.learn === "patterns" && !state.pattern ? 1 : undefined;
  return {
    ...(state.source === DROPPED ? state.reading : {}),
    pattern: Number(state.pattern) || undefined,
    symmetry: Number(state.symmetry) || (isTiled ? plain : isSideView ? 2 : undefined),
    // The sky does not lead on to the ground.
    wrap_input: isSideView && !isTiled ? "x" : undefined,
    ground: isSideView,
  };
}

/** What the API and the command line spell alike. @param {State} state */
function flags(state) {
  const sketch = sketchOf(state.guide);
  return {
    // Without a size, a level would be as small as its guide.
    size: state.fill?.size || state.size || (sketch && state.guide?.size),
    seed: state.seed,
    count: state.count === "1" ? undefined : Number(state.count),
    ...learning(state),
    wrap: state.wrap === "none" ? undefined : state.wrap,
    connect: state.connect ? [state.connect] : [],
    bare: !state.ownControls,
    polish: state.polish && !sketch,
    erase: state.fill ? erased(state.fill).map((box) => inFile(box, state.fill)) : [],
    pin: Object.entries(state.pins).map(([cell, value]) => `${inFile(cell, state.fill)}=${value}`),
    means: sketch?.means,
  };
}

/** @param {State} state */
export function request(state) {
  const files = { [PAINTED]: [inputFile(state, "sample")], [DROPPED]: state.files }[state.source];
  return {
    ...(files ? { files } : { built_in: state.source }),
    ...flags(state),
    fill: state.fill?.cells,
    fill_tiles: state.fill?.tiles,
    fill_sample: state.fill?.origin !== undefined,
    guide: sketchOf(state.guide)?.level,
  };
}

/** @param {State} state @param {Generated} result @returns {[string, [name: string, format: string][]]} */
export function commandLine(state, { sources, own_format, fill_format, level, levels }) {
  const before = state.fill ? `before.${fill_format}` : undefined;
  const guide = sketchOf(state.guide) && "guide.txt";
  const isPicture =
    !isEditors(own_format) && (level.legend.some((tile) => tile.picture) || level.depth > 1);
  const out = `map${levels ? "-{n}" : ""}.${isPicture ? "png" : own_format}`;
  /** @type {[string, string][]} */
  const inputs = state.source === PAINTED ? [["sample.txt", "sample"]] : [];
  if (before) inputs.push([before, "fill"]);
  if (guide) inputs.push([guide, "guide"]);
  const options = { fill: before, guide, ...flags(state), out, picture: levels && "sheet.png" };
  return [command(["wfc", "generate", ...sources], options), inputs];
}
