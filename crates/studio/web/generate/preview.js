// What comes with a level besides its cells: whole pictures of Tiled maps, and what can be painted.

import { theme } from "../shared/colors.js";
import { fromBase64 } from "../shared/files.js";
import { drawTiles, loadSprites } from "../shared/level.js";

/** @typedef {import("../shared/types.js").Level} Level */
/** @typedef {{name: string, color?: string | null, picture?: string | null}} Swatch */
/** @typedef {Swatch & {share: number, wall: boolean, joined: boolean, fills: boolean}} Kind */
/** @typedef {Swatch & {count: number, size: number[], ground: string}} Design */

/**
 * @typedef {object} Preview
 * @property {number | null} aspect
 * @property {boolean} is_isometric
 * @property {Swatch[]} paints
 * @property {{level: Level, origin: number[], picture: string | null} | null} sample
 * @property {{kinds: Kind[], objects: Design[]} | null} style
 */

/** A level that is ready to be drawn. @typedef {{level: Level, picture?: ImageBitmap}} Drawable */

/** @param {Level} level @param {string | null} png @returns {Promise<Drawable>} */
export async function drawable(level, png) {
  await loadSprites(level.legend);
  if (!png) return { level };
  return { level, picture: await createImageBitmap(new Blob([fromBase64(png)])) };
}

/** @param {import("../shared/pen.js").Pen} pen @param {Drawable} shown @param {number} first The first cell of the layer on show. */
export function drawLevel(pen, { level, picture }, first = 0) {
  if (!picture) return drawTiles(pen, level.legend, (cell) => level.cells[first + cell]);
  // It shows how far a map with empty cells reaches.
  pen.fillAll(() => theme.floor);
  pen.picture(picture);
}

/** A grid as the source's own editor lays it out. @param {import("../shared/types.js").Shape} shape @param {Pick<Preview, "aspect" | "is_isometric">} preview */
export const shapeOf = ({ width, height, layout }, { aspect, is_isometric }) => ({
  width,
  height,
  layout: is_isometric ? "isometric" : layout,
  aspect: (is_isometric || layout !== "square" ? aspect : null) ?? undefined,
});

/** A swatch as a tile. What it leaves out, the level's tile of that name, or a turn of it, gives. @param {Swatch} swatch @param {Level} level @returns {import("../shared/types.js").Tile} */
export function tileOf({ name, color, picture }, { legend }) {
  const known = legend.find((tile) => tile.name === name || tile.name.startsWith(`${name} `));
  return {
    name,
    cost: known ? known.cost : 1,
    color: color ?? known?.color,
    picture: picture ?? known?.picture,
  };
}
