// The board of the generated level: its collapse, its pins, and the region to make again.

import { Board } from "../shared/board.js";
import { BLACK, css, theme, WHITE } from "../shared/colors.js";
import { describeCell, tileColor } from "../shared/level.js";
import { cellName } from "../shared/words.js";
import { drawLevel, shapeOf } from "./preview.js";
import { between, drawRegion } from "./region.js";

/** @typedef {import("../shared/pen.js").Pen} Pen */

export class OutputBoard extends Board {
  /** @type {import("./preview.js").Drawable | undefined} */
  #shown;
  /** @type {import("./film.js").Projector | undefined} */
  #projector;
  /** The corners of the region that is being dragged out. @type {[number, number] | undefined} */
  #selection;
  #view;

  /** @param {import("./view.js").GenerateView} view */
  constructor(view) {
    super("Generated level", {
      under: (pen) => this.#drawLevel(pen),
      over: (pen) => this.#drawControls(pen),
      press: (cell) => this.#press(cell),
      tip: (cell) => this.#describe(cell),
    });
    this.#view = view;
  }

  /** @param {import("./preview.js").Drawable} shown @param {import("./preview.js").Preview} preview @param {import("./film.js").Projector} [projector] */
  load(shown, preview, projector) {
    this.#shown = shown;
    this.#projector = projector;
    this.setShape(shapeOf(shown.level, preview));
  }

  show() {
    this.#projector?.seek(this.#view.transport.position);
    this.draw();
  }

  /** The first cell of the layer on show. */
  get #first() {
    return this.#view.panel.layer * this.geometry.count;
  }

  /** A cell of the layer on show, as the command line names it. @param {number} cell */
  #name(cell) {
    return (
      cellName(this.geometry, cell) +
      ((this.#view.result?.level.depth ?? 1) > 1 ? `,${this.#view.panel.layer}` : "")
    );
  }

  /** The cell of this name, if it is in the layer on show. @param {string} name */
  #cell(name) {
    const [x, y, z = 0] = name.split(",").map(Number);
    return z === this.#view.panel.layer ? y * this.geometry.width + x : undefined;
  }

  /** @param {Pen} pen */
  #drawLevel(pen) {
    if (!this.#shown) return;
    if (this.#projector && !this.#view.transport.isAtEnd) this.#projector.draw(pen, this.#first);
    else if (this.#view.result?.status === "solved") drawLevel(pen, this.#shown, this.#first);
    else {
      pen.fillAll(() => theme.floor);
      pen.grid();
    }
  }

  /** @param {Pen} pen */
  #drawControls(pen) {
    if (!this.#view.result) return;
    const { pins, fill } = this.#view.store.state;
    if (!this.#view.transport.isAtEnd) this.#projector?.drawChanges(pen, this.#first);
    const [from, to] =
      this.#selection ?? fill?.erase.split(":").map((name) => this.#cell(name)) ?? [];
    if (from !== undefined && to !== undefined)
      drawRegion(pen, from, to, this.#selection !== undefined);
    for (const [name, value] of Object.entries(pins)) {
      const [cell, tile] = [
        this.#cell(name),
        this.#view.panel.pins.named(value) ??
          this.#view.result.level.legend.find((each) => each.name === value),
      ];
      if (cell === undefined || !tile) continue;
      pen.token(cell, Math.max(4, pen.scale * 0.26), BLACK, { rim: BLACK });
      pen.token(cell, Math.max(4, pen.scale * 0.26) - 1, tileColor(tile), {
        rim: WHITE,
        rimWidth: 2,
      });
    }
    const culprit = (this.#view.result.cell ?? -1) - this.#first;
    if (culprit >= 0 && culprit < pen.geometry.count)
      pen.outline([culprit], css(theme.goal), 3, 1.2);
  }

  /** @param {number} cell */
  #describe(cell) {
    if (!this.#view.result || this.#view.store.isDragging || this.#selection) return [];
    const [{ level, status }, name] = [this.#view.result, this.#name(cell)];
    if (this.#projector && !this.#view.transport.isAtEnd)
      return this.#projector.describe(this.#first + cell, name);
    const pin =
      name in this.#view.store.state.pins
        ? ` · pinned to ${this.#view.store.state.pins[name]}`
        : "";
    if (status !== "solved") return [name + pin];
    return [
      (level.depth > 1
        ? `${name} · ${level.legend[level.cells[this.#first + cell]].name}`
        : describeCell(level, cell)) + pin,
    ];
  }

  /** @param {number} cell */
  #press(cell) {
    if (!this.#view.result) return;
    if (this.#view.tool === "Erase and refill")
      return this.#view.result.status === "solved" ? this.#select(cell) : undefined;
    if (this.#view.tool !== "Pin" && this.#view.tool !== "Unpin") return;
    return this.#view.stroke(cell, (cells) => {
      const pins = { ...this.#view.store.state.pins };
      for (const name of cells.map((each) => this.#name(each))) {
        if (this.#view.tool === "Pin") pins[name] = this.#view.panel.pins.chosen;
        else delete pins[name];
      }
      if (JSON.stringify(pins) === JSON.stringify(this.#view.store.state.pins)) return;
      // A pin on the part that a refill keeps could not take.
      const fill = cells.every((each) => this.#isErased(each)) ? this.#view.store.state.fill : null;
      this.#view.store.set({ pins, fill });
    });
  }

  /** @param {number} cell */
  #isErased(cell) {
    const [from, to] =
      this.#view.store.state.fill?.erase.split(":").map((name) => this.#cell(name)) ?? [];
    return (
      from !== undefined && to !== undefined && between(this.geometry, from, to).includes(cell)
    );
  }

  /** @param {number} first @returns {import("../shared/board.js").Drag} */
  #select(first) {
    let last = first;
    const move = (/** @type {number[]} */ cells) => {
      last = cells.at(-1) ?? last;
      this.#selection = [first, last];
      this.drawOver();
    };
    const end = (/** @type {boolean} */ keep) => {
      this.#selection = undefined;
      this.drawOver();
      if (!keep || !this.#view.result || first === last) return;
      const fill = {
        cells: this.#view.result.level.cells,
        tiles: this.#view.result.level.legend.flatMap(({ tiles }) => (tiles ? [tiles] : [])),
        size: this.#view.size(),
        erase: `${this.#name(first)}:${this.#name(last)}`,
      };
      // With the same seed, erasing one region twice would bring back the same cells.
      this.#view.store.set({ fill, seed: this.#view.store.state.seed + 1 });
    };
    return { move, end };
  }
}
