// The board beside the result: a sample that is painted, or the Tiled map whose style is learned.

import { Board } from "../shared/board.js";
import { BRUSHES, describeCell, painted } from "../shared/level.js";
import { counted } from "../shared/words.js";
import { drawLevel, shapeOf } from "./preview.js";
import { PAINTED } from "./state.js";

export class SampleBoard extends Board {
  /** @type {import("./preview.js").Drawable | undefined} */
  #shown;
  #view;

  /** @param {import("./view.js").GenerateView} view */
  constructor(view) {
    super("Sample", {
      under: (pen) => this.#shown && drawLevel(pen, this.#shown),
      press: (cell) => this.#paintFrom(cell),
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
    } else if (learned && result?.preview.style) {
      const [{ preview }, { width, height }] = [result, learned.level];
      this.setShape(shapeOf(learned.level, preview));
      this.say(
        "Sample",
        `${width}x${height} · ${counted(preview.paints.length, "kind")} of ground`,
      );
    }
    this.draw();
  }

  get #isPainted() {
    return this.#view.store.state.source === PAINTED;
  }

  /** @param {number} cell */
  #paintFrom(cell) {
    const { store, tool } = this.#view;
    const brush = BRUSHES.find(({ name }) => name === tool);
    if (!brush) return;
    return this.#view.stroke(cell, (cells) => {
      const sample = painted(store.state.sample, cells, brush.tile);
      if (sample !== store.state.sample) store.set({ sample, fill: null });
    });
  }
}
