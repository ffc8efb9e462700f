// Opening maps. One from Tiled or LDtk keeps its files, so that a download is that map with the edits.

import { readLevel } from "../shared/level.js";
import { rulesToSave, valuesOf, withRules } from "./terrain.js";

/** @typedef {import("./state.js").State} State */
/** @typedef {import("../shared/api.js").Call} Call */
/** @typedef {import("../shared/types.js").Level} Level */
/** @typedef {import("../shared/types.js").Upload} Upload */

/**
 * @typedef {object} Original
 * @property {Upload[]} files
 * @property {string} map The name of the map among them.
 * @property {number | null} [level] Its number in an LDtk project.
 * @property {string} format
 * @property {string[]} made The pictures that the studio made for it, which a download must bring.
 * @property {string[]} missing The files that it names, and that did not come with it.
 * @property {number[]} cells As the file has them.
 * @property {number[]} origin The editor's name for the top left cell.
 * @property {string | null} picture
 * @property {number | null} aspect
 * @property {boolean} is_isometric
 */

/** @typedef {Pick<State, "level" | "values" | "original">} Opened */

/** @param {Level} level @returns {Opened} */
export const plainMap = (level) => ({ level, values: valuesOf(level), original: null });

/**
 * @param {Upload[]} files @param {Call} call @param {{map?: string, level?: number | null, made?: string[]}} known
 * @returns {Promise<{opened: Opened, notes: string[]}>}
 */
export async function readMap(files, call, { map, level: number, made = [] } = {}) {
  const { level, notes, original } = await readLevel(files, call, {
    map,
    level: number,
    preview: true,
  });
  if ((level.depth ?? 1) > 1)
    throw new Error("this map has floors above each other: search it with `gridwise path find`");
  if (!original) return { opened: plainMap(level), notes };
  const { names, ...outline } = original;
  const format = outline.map.match(/\.(tmx|tmj|json|ldtk)$/i)?.[1].toLowerCase() ?? "tmx";
  const kept = { ...outline, files, format, made, cells: level.cells };
  return { opened: { level, values: valuesOf(level, names), original: kept }, notes: [] };
}

/** The same work, with pictures that its map lacked. @param {State} state @param {Original} original @param {Upload[]} files @param {Call} call */
export async function withPictures(state, original, files, call) {
  const { opened } = await readMap([...original.files, ...files], call, original);
  const { legend, cells } = state.level;
  const brushes = legend.slice(state.values.length);
  const level = { ...opened.level, legend: [...opened.level.legend, ...brushes], cells };
  return withRules({ ...state, ...opened, level }, state.rules);
}

/** The `original` of a request. @param {State} state */
export const originalToSend = ({ original, rules }) =>
  original && {
    files: original.files,
    map: original.map,
    level: original.level,
    rules: rulesToSave(rules),
  };
