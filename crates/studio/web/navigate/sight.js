// The field of view from the pointer, or from the start while the pointer is elsewhere.

import { BLACK, css, theme } from "../shared/colors.js";
import { swatch } from "../shared/dom.js";
import { counted } from "../shared/words.js";
import { dragEnd, END_TOOLS } from "./ends.js";
import { drawStart, veil } from "./paint.js";
import { Scene } from "./scene.js";
import { pathCommand, placeName } from "./state.js";
import { costAt } from "./terrain.js";

const SHADOW = veil(BLACK, 0.62);

export class SightScene extends Scene {
  tools = [END_TOOLS.from];
  /** @type {{eye: number, count: number, isSeen: Uint8Array} | undefined} */
  #seen;
  /** @type {number | undefined} */
  #pointer;

  get #eye() {
    const [{ level, from }, cell] = [this.state, this.#pointer];
    return cell !== undefined && costAt(level, cell) !== null ? cell : from;
  }

  update() {
    const [state, question] = [this.state, this.#question()];
    this.lane.run(async (call) => {
      /** @type {{visible: number[]}} */
      const { visible } = await this.view.ask(call, "path/view", state, question);
      const isSeen = new Uint8Array(state.level.cells.length);
      for (const cell of visible) isSeen[cell] = 1;
      this.#seen = { eye: question.from, count: visible.length, isSeen };
      this.view.render();
    });
  }

  forget() {
    this.#seen = this.#pointer = undefined;
  }

  /** An eye that the pointer would take into a wall stays where it was. @param {number | undefined} cell */
  hover(cell) {
    if (cell !== undefined && costAt(this.state.level, cell) === null) return;
    this.#pointer = cell;
    this.update();
  }

  /** @param {import("../shared/pen.js").Pen} pen */
  over(pen) {
    const seen = this.#seen;
    const light = veil(theme.open, 0.14);
    if (seen) pen.fillAll((cell) => (seen.isSeen[cell] ? light : SHADOW));
    drawStart(pen, this.state.from);
    if (seen && seen.eye !== this.state.from)
      pen.token(seen.eye, Math.max(4, pen.scale * 0.3), theme.start);
  }

  /** @param {number} cell @param {number} reach */
  press(cell, reach) {
    return dragEnd(this.view, ["from"], cell, reach);
  }

  /** @param {number} cell */
  stands(cell) {
    return cell === this.state.from;
  }

  /** @returns {[string, string]} */
  caption() {
    if (!this.#seen) return ["Field of view", ""];
    const { count, eye } = this.#seen;
    return [`${counted(count, "cell")} in view`, `from ${placeName(this.state, eye)}`];
  }

  key() {
    return [[swatch(css(SHADOW)), "Not seen"], ["Point at a cell to look from it, or drag S."]];
  }

  #question() {
    return { from: this.#eye, radius: this.state.radius || undefined };
  }

  question() {
    return { ...this.#question(), view: true };
  }

  command() {
    const { from, radius } = this.#question();
    return pathCommand(this.state, "view", { from: placeName(this.state, from), radius });
  }
}
