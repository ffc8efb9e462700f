// Plays the film of a collapse that the server sends: which candidates each cell has, frame by frame.

import { css, mix, theme } from "../shared/colors.js";
import { box, element, hint } from "../shared/dom.js";
import { drawTiles, tileColor, tileSwatch } from "../shared/level.js";
import { counted } from "../shared/words.js";

/** @typedef {{count: number, values: [value: number, thousandths: number][]}} Candidates */
/** @typedef {{chosen: number | null, contradiction: number | null, changes: [cell: number, state: number][]}} Frame */
/** @typedef {{states: Candidates[], frames: Frame[]}} Film */

const MOST_SHOWN = 8;

export class Projector {
  #shown = -1;
  #film;
  #legend;
  #cells;

  /** @param {Film} film @param {import("../shared/types.js").Level} level */
  constructor(film, level) {
    this.#film = film;
    this.#legend = level.legend;
    this.#cells = new Uint32Array(level.cells.length);
    this.length = film.frames.length - 1;
  }

  /** @param {number} frame */
  seek(frame) {
    // The first frame sets every cell, so going back is starting again.
    for (let next = frame < this.#shown ? 0 : this.#shown + 1; next <= frame; next++) {
      for (const [cell, state] of this.#film.frames[next].changes) this.#cells[cell] = state;
    }
    this.#shown = frame;
  }

  /** An undecided cell is a pale mean of its candidates, with their number. @param {import("../shared/pen.js").Pen} pen @param {number} first The first cell of the layer on show. */
  draw(pen, first) {
    const at = (/** @type {number} */ cell) => this.#candidates(first + cell);
    const colors = this.#legend.map((tile) => tileColor(tile) || theme.panel);
    /** @type {Map<Candidates, number>} */
    const blends = new Map();
    const blend = (/** @type {Candidates} */ state) => {
      let [mean, sum] = [theme.panel, 0];
      for (const [value, share] of state.values) {
        sum += share;
        if (share > 0) mean = mix(mean, colors[value], share / sum);
      }
      const pale = mix(mean, theme.panel, 0.62);
      blends.set(state, pale);
      return pale;
    };
    drawTiles(
      pen,
      this.#legend,
      (cell) => (at(cell).count === 1 ? at(cell).values[0][0] : -1),
      (cell) => blends.get(at(cell)) ?? blend(at(cell)),
    );
    for (const cell of pen.scale >= 15 ? pen.visible : []) {
      if (at(cell).count > 1)
        pen.label(cell, `${at(cell).count}`, theme.faint, Math.min(13, pen.scale * 0.44), 400);
    }
  }

  /** Outlines what the last choice did. @param {import("../shared/pen.js").Pen} pen @param {number} first */
  drawChanges(pen, first) {
    if (this.#shown === 0) return;
    const { chosen, contradiction, changes } = this.#film.frames[this.#shown];
    const inLayer = (/** @type {(number | null)[]} */ cells) =>
      cells
        .map((cell) => (cell ?? -1) - first)
        .filter((cell) => cell >= 0 && cell < pen.geometry.count);
    pen.outline(inLayer(changes.map(([cell]) => cell)), css(theme.highlight), 1.5, 0.9);
    pen.outline(inLayer([chosen]), css(theme.accent), 3.5);
    for (const cell of inLayer([contradiction]))
      pen.label(cell, "✕", theme.goal, Math.max(14, pen.scale), 700);
  }

  /** A list of what a cell may still become. @param {number} cell @param {string} name */
  describe(cell, name) {
    const { count, values } = this.#candidates(cell);
    const rows = values
      .slice(0, MOST_SHOWN)
      .flatMap(([value, share]) => [
        tileSwatch(this.#legend[value]),
        element("span", {}, this.#legend[value].name),
        element("span", {}, share < 5 ? "<1%" : `${Math.round(share / 10)}%`),
      ]);
    const more = count > MOST_SHOWN ? [hint(`and ${count - MOST_SHOWN} more`)] : [];
    return [
      element("strong", {}, `${name} · ${counted(count, "candidate")}`),
      box("candidates", ...rows),
      ...more,
    ];
  }

  /** @param {number} cell */
  #candidates(cell) {
    return this.#film.states[this.#cells[cell]];
  }
}
