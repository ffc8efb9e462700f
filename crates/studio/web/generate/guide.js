// The board on which a guide is painted: a rough map that the level follows.

import { Board } from "../shared/board.js";
import { mix, theme } from "../shared/colors.js";
import { box, button } from "../shared/dom.js";
import { tileColor } from "../shared/level.js";
import { afresh } from "./edits.js";
import { Palette } from "./palette.js";
import { shapeOf, tileOf } from "./preview.js";

/**
 * @typedef {object} Guide
 * @property {number} width
 * @property {number} height
 * @property {string[]} cells The name of a kind of ground, or nothing where the cell is free.
 * @property {string} size That of the level over which it was painted.
 */

/** The brush that leaves cells to the generator. */
const FREE = { name: "(anything)", cost: 1, color: "#00000000" };

/** A guide is coarse, so that a few strokes fill it and the source shapes the details. */
const LONGEST_SIDE = 16;

/** An empty guide for a level. @param {{width: number, height: number}} level @returns {Guide} */
export function emptyGuide(level) {
  const scale = Math.min(1, LONGEST_SIDE / Math.max(level.width, level.height));
  const [width, height] = [level.width, level.height].map((it) => Math.ceil(it * scale));
  const size = `${level.width}x${level.height}`;
  return { width, height, cells: Array(width * height).fill(""), size };
}

export class GuideBoard extends Board {
  #palette = new Palette("Ground to paint", "Paint", () => this.show());
  #clear = button("Clear", () =>
    this.#view.store.set({ guide: null, fill: afresh(this.#view.store.state, this.#view.level) }),
  );
  #guide = emptyGuide({ width: 1, height: 1 });
  #view;

  /** @param {import("./view.js").GenerateView} view */
  constructor(view) {
    super("Guide", {
      under: (pen) => this.#drawGuide(pen),
      press: (cell) => this.#paintFrom(cell),
      margin: 6,
    });
    this.#view = view;
    this.#clear.ariaLabel = "Clear the guide";
    this.element.classList.add("guide");
    this.element.append(box("brushes", this.#palette.element, this.#clear));
  }

  show() {
    const { result, store } = this.#view;
    const { guide } = store.state;
    this.element.hidden = !result || !(guide || result.preview.style);
    if (!result || this.element.hidden) return;
    const { level, preview } = result;
    this.#guide = guide ?? emptyGuide(level);
    this.#clear.disabled = !guide;
    this.#palette.offer([...preview.paints.map((paint) => tileOf(paint, level)), FREE]);
    this.setShape(shapeOf({ ...this.#guide, layout: level.layout }, preview));
    this.say("Guide", `Paint “${this.#palette.chosen}”`);
    this.draw();
  }

  /** @param {import("../shared/pen.js").Pen} pen */
  #drawGuide(pen) {
    pen.fillAll((cell) => {
      const tile = this.#palette.named(this.#guide.cells[cell]);
      return tile ? tileColor(tile) : mix(theme.panel, theme.faint, 0.08);
    });
    const free = pen.visible.filter((cell) => !this.#guide.cells[cell]);
    for (const cell of free) pen.label(cell, "·", theme.faint, Math.min(16, pen.scale));
    pen.grid();
  }

  /** @param {number} cell */
  #paintFrom(cell) {
    if (this.#view.tool === "Pan") return;
    const name = this.#palette.chosen === FREE.name ? "" : this.#palette.chosen;
    const fill = afresh(this.#view.store.state, this.#view.level);
    return this.#view.stroke(cell, (touched) => {
      if (touched.every((each) => this.#guide.cells[each] === name)) return;
      const cells = this.#guide.cells.slice();
      for (const each of touched) cells[each] = name;
      this.#view.store.set({ guide: { ...this.#guide, cells }, fill });
    });
  }
}
