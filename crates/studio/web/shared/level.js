// How a level looks, and painting on one.

import { asksFor } from "./api.js";
import { color, css, mix, theme } from "./colors.js";
import { swatch } from "./dom.js";
import { fromBase64 } from "./files.js";
import { cellName, rounded } from "./words.js";

/** @typedef {import("./types.js").Level} Level */
/** @typedef {import("./types.js").Tile} Tile */

/** The tools that paint, each with its tile as a text map writes it. */
export const BRUSHES = [
  { name: "Wall", key: "w", look: "var(--wall)", tile: { name: "#", cost: null } },
  { name: "Floor", key: "e", look: "var(--floor)", tile: { name: ".", cost: 1 } },
  {
    name: "Cost 3",
    key: "r",
    look: "color-mix(in srgb, var(--floor), var(--rough))",
    tile: { name: "3", cost: 3 },
  },
  { name: "Cost 9", key: "t", look: "var(--rough)", tile: { name: "9", cost: 9 } },
];

/** @param {Tile} tile */
export function tileColor({ color: own, cost }) {
  if (own) return color(own);
  // On this scale a cost of 3 lies halfway, and 9 at the end.
  return cost === null
    ? theme.wall
    : mix(theme.floor, theme.rough, Math.min(1, Math.max(0, Math.log(cost) / Math.log(9))));
}

/** @param {Tile} tile */
export const tileSwatch = (tile) =>
  swatch(
    tile.picture
      ? `url("data:image/png;base64,${tile.picture}") 0 0 / 100% 100%`
      : css(tileColor(tile)),
  );

/** @param {Level} level @param {number} cell */
export function describeCell(level, cell) {
  const { name, cost } = level.legend[level.cells[cell]];
  const terrain = cost === null ? "wall" : `cost ${rounded(cost)}`;
  return [cellName(level, cell), ...(name.length > 1 ? [name] : []), terrain].join(" · ");
}

/** @type {WeakMap<Tile, ImageBitmap>} */
const sprites = new WeakMap();

/** Makes a legend's pictures ready to be drawn. @param {Tile[]} legend */
export async function loadSprites(legend) {
  const load = async (/** @type {Tile} */ tile) => {
    if (tile.picture && !sprites.has(tile))
      sprites.set(tile, await createImageBitmap(new Blob([fromBase64(tile.picture)])));
  };
  await Promise.all(legend.map(load));
}

/**
 * Draws each cell as its tile or, if it has none yet, in another colour.
 * @param {import("./pen.js").Pen} pen
 * @param {Tile[]} legend
 * @param {(cell: number) => number} indexOf Negative for a cell without a tile.
 * @param {(cell: number) => number} [otherColor]
 */
export function drawTiles(pen, legend, indexOf, otherColor = () => 0) {
  const colors = legend.map(tileColor);
  pen.fillAll((cell) => {
    const index = indexOf(cell);
    return index < 0 ? otherColor(cell) : colors[index];
  });
  if (!legend.some((tile) => tile.picture)) return pen.grid();
  for (const cell of pen.showsShapes ? pen.visible : []) {
    const sprite = sprites.get(legend[indexOf(cell)]);
    if (sprite) pen.sprite(cell, sprite);
  }
}

/** Whether a text map says all that there is to say about a tile. @param {Tile} tile */
export const isPlain = ({ name, cost, open_sides }) =>
  !open_sides &&
  (name === "#" ? cost === null : /^[.1-9]$/.test(name) && cost === (Number(name) || 1));

/** The level with a tile in some cells. It is the same object if nothing changes. @param {Level} level @param {number[]} cells @param {Tile} tile */
export function painted(level, cells, tile) {
  const known = level.legend.findIndex(
    (each) => each.name === tile.name && isPlain(each) && !each.picture && !each.tiles,
  );
  const index = known < 0 ? level.legend.length : known;
  if (cells.every((cell) => level.cells[cell] === index)) return level;
  const copy = {
    ...level,
    legend: known < 0 ? [...level.legend, tile] : level.legend,
    cells: level.cells.slice(),
  };
  for (const cell of cells) copy.cells[cell] = index;
  return copy;
}

/**
 * Reads a map, and asks which one is meant if the file holds several.
 * @param {import("./types.js").Upload[]} files @param {import("./api.js").Call} call
 * @param {object} [options] More of the request.
 * @returns {Promise<{level: Level, notes: string[], original: any}>}
 */
export async function readLevel(files, call, options) {
  try {
    return await call("grid/read", { files, ...options });
  } catch (error) {
    if (!(error instanceof Error && asksFor(error, "level"))) throw error;
    const level = window.prompt(`${error.message}\n\nLevel (a number, a title or all):`, "1");
    if (level === null) throw error;
    return call("grid/read", { files, ...options, level });
  }
}

/** A level whose values are characters. @param {string} name @param {Level} level */
export function textFile(name, { width, legend, cells }) {
  const text = cells
    .map((index, cell) => legend[index].name + ((cell + 1) % width ? "" : "\n"))
    .join("");
  return { name, data: btoa(text) };
}

/** One of the maps in `samples/`. @param {string} name @param {import("./api.js").Call} call @returns {Promise<Level>} */
export async function sampleLevel(name, call) {
  const text = await (await fetch(`samples/${name}.txt`)).text();
  return (await call("grid/read", { files: [{ name: `${name}.txt`, data: btoa(text) }] })).level;
}
