// The Levels view's work.

/** The sources that are no sketch. */
export const [DRAWN, DROPPED] = ["(drawn)", "(dropped)"];

/** The controls of each kind of sketch. @type {Record<string, string[]>} */
export const CONTROLS = {
  rooms: ["rooms", "room_size", "loops", "dead_ends", "thickness"],
  caves: ["share", "scale", "thickness"],
  maze: ["loops", "dead_ends", "thickness"],
  islands: ["share", "scale", "thickness"],
};

/** What another map makes meaningless. */
export const UNPLACED = { start: "", exit: "" };

/** What another source makes meaningless. An empty control is left to the engine. */
export const UNSHAPED = {
  ...UNPLACED,
  rooms: "",
  room_size: "",
  loops: "",
  dead_ends: "",
  share: "",
  scale: "",
  thickness: "",
  distance: "",
  locks: 0,
  door_width: "",
};

export const START = {
  ...UNSHAPED,
  source: "rooms",
  size: "48x32",
  seed: 7,
  locks: 2,
  /** A built-in, the dropped `tiles`, or nothing. */
  dress: "dungeon",
  /** @type {import("../shared/types.js").Upload[]} */
  tiles: [],
  /** @type {Record<string, string>} */
  tilesReading: {},
  /** @type {import("../shared/types.js").Level | null} */
  drawn: null,
  /** A dropped map, with what it names. @type {import("../shared/types.js").Upload[]} */
  files: [],
  /** What those left in doubt, such as which `level` is meant. @type {Record<string, string>} */
  reading: {},
  wall: "",
  scatter: "chest=4, orc=6",
  spacing: "",
  from_start: "",
  in_dead_ends: "",
  /** The `things`, or the `structure`. */
  show: "things",
};

/** @typedef {typeof START} State */

/** @param {State} state */
export const isSketched = ({ source }) => source in CONTROLS;

/** Whether the map or its tiles are the user's, which may not say what the walls are. @param {State} state */
export const hasOwnFiles = (state) => (isSketched(state) ? state.dress : state.source) === DROPPED;
