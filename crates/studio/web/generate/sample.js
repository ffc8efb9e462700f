// The board beside the result: a sample that is painted, or the map that was learned from.

import { Board } from "../shared/board.js";
import { BRUSHES, describeCell, painted } from "../shared/level.js";
import { cellName, counted } from "../shared/words.js";
import { keep, sizeOf } from "./edits.js";
import { drawLevel, shapeOf } from "./preview.js";
import { REFILL, Selection } from "./region.js";
import { PAINTED, UNKEPT } from "./state.js";

export class SampleBoard extends Board {
  /** @type {Selection} */
  selection = new Selection(this, (from, to) => this.#refill(from, to));
  /** @type {import("./preview.js").Drawable | undefined} */
  #shown;
  #view;

  /** @param {import("./view.js").GenerateView} view */
  constructor(view) {
    super("Sample", {
      under: (pen) => this.#shown && drawLevel(pen, this.#shown),
      over: (pen) => this.selection.draw(pen),
      press: (cell) => (view.tool === REFILL ? this.selection.press(cell) : this.#paintFrom(cell)),
      tip: (cell) =>
        this.#shown && !this.#isPainted ? [describeCell(this.#shown.level, cell)] : [],
      margin: 6,
    });
    this.#view = view;
  }

  show() {
    const { store, result, learned } = this.#view;
    this.#shown = this.#isPainted ? { level: store.state.sample } : learned;
    this.element.hidden = !this.#shown;
    if (this.#isPainted) {
      this.setShape(store.state.sample);
      this.say("Sample", "Paint here");
    } else if (learned && result) {
      const kinds = result.preview.style?.kinds.length;
      const found = kinds ? ` · ${counted(kinds, "kind")} of ground` : "";
      this.setShape(shapeOf(learned.level, result.preview));
      this.say("Sample", sizeOf(learned.level) + found);
    }
    this.draw();
  }

  get #isPainted() {
    return this.#view.store.state.source === PAINTED;
  }

  /** The level becomes the sample itself, with a rectangle made again. @param {number} from @param {number} to */
  #refill(from, to) {
    const { store, result } = this.#view;
    if (!result?.preview.sample) return;
    const { level, origin } = result.preview.sample;
    const region = `${cellName(level, from)}:${cellName(level, to)}`;
    const fill = keep(level, [region], 0, origin);
    store.set({
      fill,
      region,
      size: fill.size,
      wrap: "none",
      pins: {},
      seed: store.state.seed + 1,
    });
  }

  /** @param {number} cell */
  #paintFrom(cell) {
    const { store, tool } = this.#view;
    const brush = BRUSHES.find(({ name }) => name === tool);
    if (!brush) return;
    return this.#view.stroke(cell, (cells) => {
      const sample = painted(store.state.sample, cells, brush.tile);
      if (sample !== store.state.sample) store.set({ ...UNKEPT, sample });
    });
  }
}
