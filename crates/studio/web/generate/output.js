// The board of the generated level: its collapse, its pins, and the region to make again.

import { Board } from "../shared/board.js";
import { BLACK, css, theme, WHITE } from "../shared/colors.js";
import { describeCell, tileColor } from "../shared/level.js";
import { cellName } from "../shared/words.js";
import { afresh, keep } from "./edits.js";
import { drawLevel, shapeOf } from "./preview.js";
import { drawRegion, REFILL, Selection } from "./region.js";

/** @typedef {import("../shared/pen.js").Pen} Pen */

export class OutputBoard extends Board {
  /** @type {Selection} */
  selection = new Selection(this, (from, to) => this.#refill(from, to));
  /** The level, or the one before a change to it that failed. @type {import("./preview.js").Drawable | undefined} */
  #shown;
  /** @type {import("./film.js").Projector | undefined} */
  #projector;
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
    if (this.#view.result?.status === "solved") this.#shown = shown;
    else if (this.#view.store.state.fill?.cells.join() !== this.#shown?.level.cells.join())
      this.#shown = undefined;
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
    if (!this.#view.result) return;
    if (this.#projector && !this.#view.transport.isAtEnd) this.#projector.draw(pen, this.#first);
    else if (this.#shown) drawLevel(pen, this.#shown, this.#first);
    else {
      pen.fillAll(() => theme.floor);
      pen.grid();
    }
  }

  /** @param {Pen} pen */
  #drawControls(pen) {
    if (!this.#view.result) return;
    const { pins, region } = this.#view.store.state;
    if (!this.#view.transport.isAtEnd) this.#projector?.drawChanges(pen, this.#first);
    if (this.selection.anchor !== undefined) {
      this.selection.draw(pen);
    } else if (region) {
      const corners = region.split(":").map((name) => name.split(",").map(Number));
      const [from, to] = corners.map(([x, y]) => y * this.geometry.width + x);
      drawRegion(pen, from, to);
    }
    for (const [name, value] of Object.entries(pins)) {
      const [cell, tile] = [
        this.#cell(name),
        this.#view.panel.pins.palette.named(value) ??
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
    if (!this.#view.result || this.#view.store.isDragging) return [];
    if (this.selection.anchor !== undefined) return [`${this.#name(cell)} · the opposite corner`];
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
    const { result, tool, panel, store } = this.#view;
    if (tool === REFILL)
      return result?.status === "solved" || store.state.fill
        ? this.selection.press(cell)
        : undefined;
    if (!result || (tool !== "Pin" && tool !== "Unpin")) return;
    const [edit, touched] = [panel.pins.editor(), new Set()];
    return this.#view.stroke(cell, (cells) => {
      for (const each of cells) touched.add(this.#name(each));
      const change = edit([...touched], tool === "Pin" ? panel.pins.palette.chosen : "");
      if (change.pins) store.set(change);
    });
  }

  /** In a level of cubes, the rectangle goes through every layer. @param {number} from @param {number} to */
  #refill(from, to) {
    const { result, store } = this.#view;
    if (!result) return;
    const { level } = result;
    const [bottom, top] = level.depth > 1 ? [",0", `,${level.depth - 1}`] : ["", ""];
    const region = `${cellName(level, from)}${bottom}:${cellName(level, to)}${top}`;
    const fill =
      result.status === "solved"
        ? keep(level, [region], 0, store.state.fill?.origin)
        : afresh({ ...store.state, region }, undefined);
    // With the same seed, erasing one region twice would bring back the same cells.
    store.set({ region, fill, seed: store.state.seed + 1 });
  }
}
