// Where the squares of an isometric map lie on the page: its rows run down to the right.

import { Geometry } from "./geometry.js";

/** @typedef {import("./geometry.js").Xy} Xy */

/** The geometry of any shape, whose layout may also be `isometric`. @param {import("./types.js").Shape} shape */
export const geometryOf = (shape) =>
  shape.layout === "isometric" ? new Isometric(shape) : new Geometry(shape);

class Isometric extends Geometry {
  /** @param {import("./types.js").Shape} shape */
  constructor(shape) {
    super({ ...shape, layout: "diamond" });
    this.isSlanted = true;
    this.extentX = (this.width + this.height) / 2;
    this.extentY = this.extentX * this.boxHeight;
  }

  /** @param {number} cell */
  center(cell) {
    return this.#place((cell % this.width) + 0.5, Math.floor(cell / this.width) + 0.5);
  }

  /** @param {number} x @param {number} y */
  cellAt(x, y) {
    const [across, down] = [x - this.height / 2, y / this.boxHeight];
    const [column, row] = [Math.floor(down + across), Math.floor(down - across)];
    const isOn = column >= 0 && row >= 0 && column < this.width && row < this.height;
    return isOn ? row * this.width + column : undefined;
  }

  /** @param {number} left @param {number} top @param {number} right @param {number} bottom */
  cellsIn(left, top, right, bottom) {
    return [...Array(this.count).keys()].filter((cell) => {
      const [x, y] = this.center(cell);
      return x > left - 1 && x < right + 1 && y > top - 1 && y < bottom + 1;
    });
  }

  /** @param {number} from @param {number} to */
  frame(from, to) {
    const span = (/** @type {number} */ a, /** @type {number} */ b) => [
      Math.min(a, b),
      Math.max(a, b) + 1,
    ];
    const [left, right] = span(from % this.width, to % this.width);
    const [top, bottom] = span(Math.floor(from / this.width), Math.floor(to / this.width));
    return [
      this.#place(left, top),
      this.#place(right, top),
      this.#place(right, bottom),
      this.#place(left, bottom),
    ];
  }

  /** @param {number} column @param {number} row @returns {Xy} */
  #place(column, row) {
    return [(this.height + column - row) / 2, ((column + row) / 2) * this.boxHeight];
  }
}
