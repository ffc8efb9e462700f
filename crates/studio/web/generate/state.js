// The Generate view's work.

/** @typedef {import("../shared/types.js").Level} Level */

/** The sources that are not built-ins. */
export const [PAINTED, DROPPED] = ["(painted)", "(dropped)"];

/** Nothing of an earlier level is kept. */
export const UNKEPT = {
  /** @type {import("./edits.js").Fill | null} */
  fill: null,
  /** The outlined rectangle, to which a new seed or setting applies. */
  region: "",
};

/** What another way of learning makes meaningless, since the values get other names. */
export const UNLEARNED = {
  ...UNKEPT,
  /** The name of a value, by the name of a cell. @type {Record<string, string>} */
  pins: {},
  pattern: "",
  symmetry: "",
  /** From `above`, or from the `side`, which keeps the ground at the bottom. */
  seen: "above",
  connect: "",
  polish: false,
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
  source: "isle",
  /** @type {import("../shared/types.js").Upload[]} */
  files: [],
  /** What the files left in doubt, such as which `level` is meant. @type {Record<string, string>} */
  reading: {},
  /** @type {Level} */
  sample: { width: 1, height: 1, layout: "square", legend: [{ name: ".", cost: 1 }], cells: [0] },
  wrap: "none",
  seed: 7,
  /** More than one are shown side by side, to pick from. */
  count: "1",
};

/** @typedef {typeof START} State */

/** A painted sample is generated again at every stroke, so its output starts small. */
export const PAINTED_SIZE = "28x22";

/** Whether the source is a Tiled map that was dropped. @param {State} state */
export const isTiledMap = ({ source, files }) =>
  source === DROPPED && files.some(({ name }) => /\.(tmx|tmj|json)$/i.test(name));

/** The dropped files, without the tilesets and pictures that came with others. @param {State} state */
export function droppedName({ files }) {
  const names = files.map(({ name }) => name);
  const maps = names.filter((name) => !/\.(tsx|tsj|tx|png)$/i.test(name));
  return (maps.length > 0 ? maps : names).join(", ");
}

/** The first release learned only patterns, and refilled one rectangle. @param {any} saved @returns {Partial<State>} */
export function upgraded(saved) {
  const state = { learn: "patterns", ...saved };
  if (!saved.fill?.erase) return state;
  const { erase, ...level } = saved.fill;
  return { ...state, region: erase, fill: { ...level, holes: [erase], margin: 0 } };
}
