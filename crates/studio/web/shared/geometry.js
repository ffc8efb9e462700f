// Where cells lie on the page, in units of a cell's width. Which cells touch is the server's to say.

/** @typedef {[x: number, y: number]} Xy */

const HEX = 2 / Math.sqrt(3);

/** Corners, in shares of a cell's box from its middle, for cells that lie in rows. @type {Record<string, Xy[]>} */
const OUTLINES = {
  square: [
    [-0.5, -0.5],
    [0.5, -0.5],
    [0.5, 0.5],
    [-0.5, 0.5],
  ],
  hex: [
    [0, -0.5],
    [0.5, -0.25],
    [0.5, 0.25],
    [0, 0.5],
    [-0.5, 0.25],
    [-0.5, -0.25],
  ],
  diamond: [
    [0, -0.5],
    [0.5, 0],
    [0, 0.5],
    [-0.5, 0],
  ],
};

export class Geometry {
  /** @param {import("./types.js").Shape} shape */
  constructor({ width, height, layout, aspect }) {
    const [kind, parity, lines] = layout.split("-");
    const inRows = lines !== "columns";
    const pitch = { hex: 0.75, diamond: 0.5 }[kind] ?? 1;
    this.key = `${width}x${height} ${layout} ${aspect}`;
    this.width = width;
    this.height = height;
    this.count = width * height;
    this.isSquare = kind === "square";
    this.inRows = inRows;
    this.pushedParity = parity === "even" ? 0 : 1;
    const regular = kind === "hex" ? (inRows ? HEX : 1 / HEX) : 1;
    this.boxHeight = aspect ?? regular;
    this.flatness = regular / this.boxHeight;
    this.isSlanted = false;
    this.stepX = inRows ? 1 : pitch;
    this.stepY = (inRows ? pitch : 1) * this.boxHeight;
    /** @type {Xy[]} */
    this.outline = OUTLINES[kind].map(([x, y]) =>
      inRows ? [x, y * this.boxHeight] : [y, x * this.boxHeight],
    );
    const push = this.isSquare ? 0 : 0.5;
    this.extentX = (width - 1) * this.stepX + 1 + (inRows ? push : 0);
    this.extentY = (height - 1) * this.stepY + this.boxHeight * (1 + (inRows ? 0 : push));
  }

  /** @param {number} cell @returns {Xy} */
  center(cell) {
    const [column, row] = [cell % this.width, Math.floor(cell / this.width)];
    const push = !this.isSquare && (this.inRows ? row : column) % 2 === this.pushedParity ? 0.5 : 0;
    const [x, y] = [column * this.stepX + 0.5, row * this.stepY + this.boxHeight / 2];
    return this.inRows ? [x + push, y] : [x, y + push * this.boxHeight];
  }

  /** The cell under a place: that with the nearest middle. @param {number} x @param {number} y */
  cellAt(x, y) {
    if (x < 0 || y < 0 || x >= this.extentX || y >= this.extentY) return undefined;
    const distance = (/** @type {number} */ cell) => {
      const [middleX, middleY] = this.center(cell);
      return Math.hypot(middleX - x, (middleY - y) * this.flatness);
    };
    return this.cellsIn(x, y, x, y).reduce((best, cell) =>
      distance(cell) < distance(best) ? cell : best,
    );
  }

  /** The cells that may reach into a rectangle. @param {number} left @param {number} top @param {number} right @param {number} bottom */
  cellsIn(left, top, right, bottom) {
    const [firstColumn, firstRow] = [left / this.stepX, top / this.stepY].map((at) =>
      Math.max(0, Math.floor(at) - 2),
    );
    const cells = [];
    for (let row = firstRow; row < this.height && row * this.stepY <= bottom; row++) {
      for (
        let column = firstColumn;
        column < this.width && column * this.stepX <= right;
        column++
      ) {
        cells.push(row * this.width + column);
      }
    }
    return cells;
  }

  /** The corners of the rectangle of cells between two. @param {number} from @param {number} to @returns {Xy[]} */
  frame(from, to) {
    const [[fromX, fromY], [toX, toY]] = [this.center(from), this.center(to)];
    return OUTLINES.square.map(([x, y]) => [
      (fromX + toX) / 2 + x * (Math.abs(toX - fromX) + 1),
      (fromY + toY) / 2 + y * (Math.abs(toY - fromY) + this.boxHeight),
    ]);
  }

  /** The way from a cell to one beside it, straight on through a wrapped edge. @param {number} from @param {number} to @returns {Xy} */
  step(from, to) {
    const [[fromX, fromY], [toX, toY]] = [this.center(from), this.center(to)];
    const short = (/** @type {number} */ way, /** @type {number} */ lap) =>
      Math.abs(way) > 1.3 ? way - Math.sign(way) * lap : way;
    return [
      short(toX - fromX, this.width * this.stepX),
      short(toY - fromY, this.height * this.stepY),
    ];
  }
}
