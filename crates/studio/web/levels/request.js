// The Levels view's work as requests and as commands, and the shapes of the answers.

import { textFile } from "../shared/level.js";
import { command } from "../shared/words.js";
import { CONTROLS, DRAWN, DROPPED, hasOwnFiles } from "./state.js";

/** @typedef {import("../shared/types.js").Level} Level */
/** @typedef {import("../shared/types.js").Upload} Upload */
/** @typedef {import("./state.js").State} State */
/** A cell in the file's own coordinates. @typedef {[x: number, y: number]} At */

/** @typedef {{plan: Level, files: Upload[], sources: string[], level: number | null, notes: string[]}} Sketched */

/**
 * @typedef {object} Inspected
 * @property {string} map
 * @property {number[]} regions
 * @property {{center: At, cells: number, joins: number}[]} rooms
 * @property {{rooms: number[], at: At}[]} joins
 * @property {At[]} chokepoints
 * @property {At[]} dead_ends
 * @property {number} loops
 * @property {{from: At, to: At, steps: number} | null} farthest
 * @property {Preview} preview
 * @property {string[]} notes
 */

/**
 * @typedef {object} Preview
 * @property {Level} level
 * @property {string | null} picture
 * @property {number | null} aspect
 * @property {boolean} is_isometric
 * @property {At} origin
 * @property {number[]} labels By cell: its room, or -1.
 * @property {string[]} tints By room.
 * @property {number[]} route The cells between the farthest two.
 */

/**
 * @typedef {object} Furnished
 * @property {At} start
 * @property {At} exit
 * @property {number} distance
 * @property {{key: At, door: At}[]} locks
 * @property {{name: string, kind: string, mark: string, at: At}[]} things
 * @property {At[]} route
 * @property {string[]} notes
 */

/** @param {string} text */
const listed = (text) => text.split(",").flatMap((word) => word.trim() || []);

/** @param {string} text */
const numeric = (text) => (text === "" ? undefined : Number(text));

/** What the API and the command line spell alike. @param {State} state */
function sketchFlags(state) {
  const { size, seed, room_size, source } = state;
  const controls = CONTROLS[source].map((name) => [
    name,
    name === "room_size" ? room_size || undefined : numeric(Reflect.get(state, name)),
  ]);
  return { size: size || undefined, seed, ...Object.fromEntries(controls) };
}

/** @param {State} state */
const readingFlags = (state) => ({
  ...(state.source === DROPPED ? state.reading : {}),
  wall: hasOwnFiles(state) ? listed(state.wall) : [],
});

/** @param {State} state */
export const furnishFlags = (state) => ({
  seed: state.seed,
  start: state.start || undefined,
  exit: state.exit || undefined,
  distance: numeric(state.distance),
  locks: state.locks || undefined,
  door_width: numeric(state.door_width),
  scatter: listed(state.scatter),
  spacing: listed(state.spacing),
  from_start: listed(state.from_start),
  in_dead_ends: listed(state.in_dead_ends),
});

/** @param {State} state */
const dressFlags = ({ dress, tilesReading }) => (dress === DROPPED ? tilesReading : {});

/** The files that a level's own may name. @param {State} state */
export const linkedFiles = (state) =>
  state.source === DROPPED ? state.files : state.dress === DROPPED ? state.tiles : [];

/** @param {State} state */
export const sketchRequest = (state) => ({
  kind: state.source,
  ...sketchFlags(state),
  ...dressFlags(state),
  ...(state.dress === DROPPED ? { files: state.tiles } : { dress: state.dress || undefined }),
});

/** A sketch that has joined an LDtk project is one of its levels. @param {Sketched} [sketched] */
const newLevel = (sketched) => (sketched?.level ? { level: `${sketched.level}` } : {});

/** The map that is inspected and furnished. @param {State} state @param {Sketched} [sketched] */
export function subject(state, sketched) {
  if (sketched) {
    const { files } = sketched;
    const others = linkedFiles(state).filter(({ name }) => name !== files[0].name);
    return {
      files: [...others, ...files],
      map: files[0].name,
      ...readingFlags(state),
      ...newLevel(sketched),
    };
  }
  const drawn = state.source === DRAWN && state.drawn;
  return { files: drawn ? [textFile("level.txt", drawn)] : state.files, ...readingFlags(state) };
}

/** @param {State} state @param {string} map @param {Sketched} [sketched] @returns {[string, [name: string, format: string][]]} */
export function commandLine(state, map, sketched) {
  const out = `ready.${/\.(txt|csv|tmj|json|ldtk)$/.exec(map)?.[1] ?? "tmx"}`;
  const reading = { ...readingFlags(state), ...newLevel(sketched) };
  const last =
    state.show === "structure"
      ? command(["level", "inspect", map], reading)
      : command(["level", "furnish", map], { ...reading, ...furnishFlags(state), out });
  if (!sketched) return [last, state.source === DRAWN ? [[map, "drawn"]] : []];
  const flags = { ...sketchFlags(state), ...dressFlags(state), dress: sketched.sources, out: map };
  return [`${command(["level", "sketch", state.source], flags)} && ${last}`, []];
}
