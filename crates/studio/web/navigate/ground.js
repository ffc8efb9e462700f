// The map under every scene: its picture, the tint on its terrain, and the tools that edit it.

import { color, css, theme } from "../shared/colors.js";
import { swatch } from "../shared/dom.js";
import { fromBase64 } from "../shared/files.js";
import { BRUSHES, drawTiles, isPlain, loadSprites } from "../shared/level.js";
import { rounded } from "../shared/words.js";
import { drawCrosses, veil } from "./paint.js";
import { placeName } from "./state.js";
import { brushed, costAt, nameAt, named, opened, unpainted, valueAt, withCost } from "./terrain.js";

/** @typedef {import("../shared/pen.js").Pen} Pen */
/** @typedef {import("../shared/types.js").Tile} Tile */

const MARK = { name: "Mark tile", key: "m" };

// Pictures that are downloaded have the same two tints.
const WALL_TINT = veil(color("#b0123c"), 0.55);
const DEAR_TINT = color("#6a3df0");

/** On this scale a cost of 3 lies halfway, and 9 at the end. @param {number | null} cost */
function tintOf(cost) {
  if (cost === null) return WALL_TINT;
  return cost <= 1 ? 0 : veil(DEAR_TINT, 0.2 + 0.47 * Math.min(1, Math.log(cost) / Math.log(9)));
}

/** Whether its look says nothing of its cost. @param {Tile} tile */
export const hasArt = (tile) => Boolean(tile.picture ?? tile.color);

export class Ground {
  /** The name whose cells are lit, since its row in the panel is under the pointer. @type {string | undefined} */
  pointed;
  /** @type {{png: string, bitmap: ImageBitmap} | undefined} */
  #picture;
  /** @type {Tile[] | undefined} */
  #loaded;
  #lane;
  #view;

  /** @param {import("./view.js").NavigateView} view */
  constructor(view) {
    this.#view = view;
    this.#lane = view.notices.lane();
  }

  get tools() {
    const { level, values } = this.#view.store.state;
    const isPlainText = level.legend.every((tile) => isPlain(tile) && !hasArt(tile));
    return isPlainText || values.length === 0 ? BRUSHES : [...BRUSHES, MARK];
  }

  /** Makes the map's pictures ready, and then has it drawn. */
  load() {
    const { level, original } = this.#view.store.state;
    if (level.legend === this.#loaded) return;
    this.#loaded = level.legend;
    this.#lane.run(async () => {
      const png = original?.picture;
      if (!png) await loadSprites(level.legend);
      else if (png !== this.#picture?.png)
        this.#picture = { png, bitmap: await createImageBitmap(new Blob([fromBase64(png)])) };
      this.#view.redraw();
    });
  }

  /** @param {Pen} pen */
  draw(pen) {
    const { state } = this.#view.store;
    const { legend, cells } = state.level;
    const png = state.original?.picture;
    const isArt = legend.map((tile) => Boolean(png) || hasArt(tile));
    const shown = (/** @type {number} */ cell) =>
      isArt[valueAt(state, cell)] ? valueAt(state, cell) : cells[cell];
    if (png) {
      pen.fillAll(() => theme.floor);
      if (this.#picture?.png === png) pen.picture(this.#picture.bitmap);
    } else drawTiles(pen, legend, shown);
    if (!isArt.includes(true)) return;
    const tints = legend.map(({ cost }) => tintOf(cost));
    const tintAt = (/** @type {number} */ cell) =>
      isArt[shown(cell)] && (state.tint || shown(cell) !== cells[cell]) ? tints[cells[cell]] : 0;
    pen.fillAll(tintAt);
    // The crosses tell walls from red art, and without colour.
    const walls = pen.scale < 10 ? [] : pen.visible.filter((cell) => tintAt(cell) === WALL_TINT);
    drawCrosses(pen, walls, "#fff8", 1);
  }

  /** Lights the cells that a click, or a change in the panel, would mark. @param {Pen} pen @param {number | undefined} hovered */
  drawChosen(pen, hovered) {
    const { state } = this.#view.store;
    const isMarking = this.#view.tool === MARK.name && hovered !== undefined;
    const name = isMarking ? nameAt(state, hovered) : this.pointed;
    if (name === undefined) return;
    const [indices, light] = [new Set(named(state, name)), veil(theme.highlight, 0.55)];
    pen.fillAll((cell) => (indices.has(valueAt(state, cell)) ? light : 0));
  }

  key() {
    const { level, original, tint } = this.#view.store.state;
    const isTinted = tint && (original?.picture || level.legend.some(hasArt));
    const costs = isTinted ? level.legend.map(({ cost }) => cost) : [];
    return [
      ...(costs.includes(null) ? [[swatch(css(WALL_TINT)), "Wall"]] : []),
      ...(costs.some((cost) => Number(cost) > 1) ? [[swatch(css(tintOf(5))), "Costs more"]] : []),
    ];
  }

  /** @param {number} cell */
  describe(cell) {
    const { state } = this.#view.store;
    const [index, cost] = [valueAt(state, cell), costAt(state.level, cell)];
    const { name } = state.level.legend[index];
    return [
      placeName(state, cell),
      state.original ? `tile ${name}` : name.length > 1 && name,
      cost === null ? "wall" : `cost ${rounded(cost)}`,
      index !== state.level.cells[cell] && "painted",
    ];
  }

  /** @param {number} first @param {(cell: number) => boolean} isTaken Such cells get no wall. */
  press(first, isTaken) {
    const { store, tool } = this.#view;
    if (tool === MARK.name) return this.#mark(first);
    const brush = BRUSHES.find(({ name }) => name === tool);
    if (!brush) return;
    // A stroke that starts on the brush's own paint erases.
    const { level, original } = store.state;
    const isPainted = !original || original.cells[first] !== level.cells[first];
    const erases = isPainted && brushed(store.state, [first], brush.tile) === level;
    return this.#view.stroke(first, (cells) => {
      const tile = erases ? BRUSHES[1].tile : brush.tile;
      const free = cells.filter((cell) => tile.cost !== null || !isTaken(cell));
      const level =
        erases && original ? unpainted(store.state, cells) : brushed(store.state, free, tile);
      if (level !== store.state.level) store.set({ level });
    });
  }

  /** Makes walls of the tiles that a stroke crosses, or ground if it starts on a wall. @param {number} first */
  #mark(first) {
    const { store } = this.#view;
    const isWall = (/** @type {number} */ cell) =>
      store.state.level.legend[valueAt(store.state, cell)].cost === null;
    const opens = isWall(first);
    return this.#view.stroke(first, (cells) => {
      for (const cell of cells) {
        const [{ state }, name] = [store, nameAt(store.state, cell)];
        if (name === undefined || isWall(cell) !== opens) continue;
        store.set(
          opens ? opened(state, name, [valueAt(state, cell)]) : withCost(state, name, null),
        );
      }
    });
  }
}
