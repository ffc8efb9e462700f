// A rectangle of cells to make again: choosing it, and drawing it.

import { BLACK, css, theme, WHITE } from "../shared/colors.js";

/** @typedef {import("../shared/pen.js").Pen} Pen */

export const REFILL = "Erase and refill";

/** A rectangle is dragged out or, as keys and fingers need, pressed at one corner and then another. */
export class Selection {
  /** The corner that is chosen already. @type {number | undefined} */
  anchor;
  #board;
  #onselect;

  /** @param {import("../shared/board.js").Board} board @param {(from: number, to: number) => void} onselect */
  constructor(board, onselect) {
    this.#board = board;
    this.#onselect = onselect;
  }

  /** @param {number} cell @returns {import("../shared/board.js").Drag} */
  press(cell) {
    const isSecond = this.anchor !== undefined;
    let [first, last] = [this.anchor ?? cell, cell];
    const move = (/** @type {number[]} */ cells) => {
      [first, last] = [cell, cells.at(-1) ?? last];
      this.anchor = first;
    };
    const end = (/** @type {boolean} */ keep) => {
      this.anchor = keep && first === last && !isSecond ? first : undefined;
      this.#board.drawOver();
      if (keep && first !== last) this.#onselect(first, last);
    };
    return { move, end };
  }

  cancel() {
    this.anchor = undefined;
    this.#board.drawOver();
  }

  /** @param {Pen} pen */
  draw(pen) {
    if (this.anchor === undefined) return;
    traceRegion(pen, this.anchor, this.#board.hovered ?? this.anchor);
    pen.context.fillStyle = css(theme.panel, 0.75);
    pen.context.fill();
    dash(pen);
  }
}

/** @param {Pen} pen @param {number} from @param {number} to */
export function drawRegion(pen, from, to) {
  traceRegion(pen, from, to);
  dash(pen);
}

/** @param {Pen} pen @param {number} from @param {number} to */
function traceRegion(pen, from, to) {
  pen.context.beginPath();
  for (const [x, y] of pen.geometry.frame(from, to))
    pen.context.lineTo(pen.camera.left + x * pen.scale, pen.camera.top + y * pen.scale);
  pen.context.closePath();
}

/** @param {Pen} pen */
function dash(pen) {
  pen.stroke(css(BLACK), 2);
  pen.context.setLineDash([5, 7]);
  pen.stroke(css(WHITE), 2);
  pen.context.setLineDash([]);
}
