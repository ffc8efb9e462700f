// The cells around the pointer, and which of them can be entered from there.

import { css, theme } from "../shared/colors.js";
import { counted } from "../shared/words.js";
import { drawCrosses } from "./paint.js";
import { worldOf } from "./state.js";
import { costAt } from "./terrain.js";

/** @typedef {{cell: number, open: number[], walls: number[], barred: number[]}} Around `barred` is ground that no step leads to. */

export class Neighbors {
  /** @type {Around | undefined} */
  #around;
  #lane;
  #view;

  /** @param {import("./view.js").NavigateView} view */
  constructor(view) {
    this.#view = view;
    this.#lane = view.liveLane();
  }

  /** @param {number | undefined} cell */
  update(cell) {
    const { state, isDragging } = this.#view.store;
    const { level, layout, wrap, diagonal } = worldOf(state);
    this.#around = undefined;
    if (cell === undefined || isDragging || costAt(level, cell) === null) return;
    this.#lane.run(async (call) => {
      const size = `${level.width}x${level.height}`;
      /** @type {[{neighbors: {cell: number}[]}, {steps: {to: number}[]}]} */
      const [{ neighbors }, { steps }] = await Promise.all([
        call("grid/neighbors", { size, layout, wrap, sides_only: diagonal === "never", cell }),
        this.#view.ask(call, "path/steps", state, { from: cell, unit_size: state.unitSize }),
      ]);
      if (state.level !== this.#view.store.state.level) return;
      /** @type {Around} */
      const around = { cell, open: [], walls: [], barred: [] };
      for (const { cell: next } of neighbors) {
        if (steps.some((step) => step.to === next)) around.open.push(next);
        else (costAt(level, next) === null ? around.walls : around.barred).push(next);
      }
      this.#around = around;
      this.#view.render();
    });
  }

  /** @param {import("../shared/pen.js").Pen} pen @param {number | undefined} cell */
  draw(pen, cell) {
    if (!this.#around || this.#around.cell !== cell) return;
    const { open, walls, barred } = this.#around;
    pen.fill(open, css(theme.highlight, 0.4));
    pen.outline(open, css(theme.highlight), 1.5);
    drawCrosses(pen, [...walls, ...barred], css(theme.panel), 4);
    drawCrosses(pen, walls, css(theme.goal), 2);
    drawCrosses(pen, barred, css(theme.faint), 2);
  }

  /** @param {number} cell */
  describe(cell) {
    if (this.#around?.cell !== cell) return undefined;
    const { open, walls, barred } = this.#around;
    const all = counted(open.length + walls.length + barred.length, "neighbour");
    if (walls.length + barred.length === 0) return all;
    const parts = [
      `${open.length} can be entered`,
      walls.length > 0 && counted(walls.length, "wall"),
      barred.length > 0 && `${barred.length} barred by a wall in the way`,
    ];
    return `${all}: ${parts.filter(Boolean).join(", ")}`;
  }
}
