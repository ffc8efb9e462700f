// Drawing on a board's canvas, in terms of cells.

import { css, theme } from "./colors.js";

/** @typedef {import("./colors.js").Color} Color */
/** @typedef {{left: number, top: number, scale: number}} Camera Where the grid starts, and a cell's width, in pixels. */

/** Smaller cells are drawn as the pixels of one image, whatever their shape. */
const SMALLEST_SHAPE = 7;

/** An image with a pixel for each cell. @param {number} width @param {number} height @param {(cell: number) => Color} colorOf */
export function raster(width, height, colorOf) {
  const image = new ImageData(width, height);
  const pixels = new Uint32Array(image.data.buffer);
  for (let cell = 0; cell < pixels.length; cell++) pixels[cell] = colorOf(cell);
  return image;
}

export class Pen {
  /** @type {number[] | undefined} */
  #visible;

  /** @param {CanvasRenderingContext2D} context @param {import("./geometry.js").Geometry} geometry @param {Camera} camera */
  constructor(context, geometry, camera) {
    this.context = context;
    this.geometry = geometry;
    this.camera = camera;
    this.scale = camera.scale;
    this.showsShapes = camera.scale >= SMALLEST_SHAPE;
    context.lineJoin = context.lineCap = "round";
    context.textAlign = "center";
    context.textBaseline = "middle";
    context.imageSmoothingEnabled = false;
  }

  /** The cells in sight. */
  get visible() {
    const { left, top, scale } = this.camera;
    const { clientWidth, clientHeight } = this.context.canvas;
    this.#visible ??= this.geometry.cellsIn(
      -left / scale,
      -top / scale,
      (clientWidth - left) / scale,
      (clientHeight - top) / scale,
    );
    return this.#visible;
  }

  /** The middle of a cell, in pixels. @param {number} cell */
  at(cell) {
    const [x, y] = this.geometry.center(cell);
    return [this.camera.left + x * this.scale, this.camera.top + y * this.scale];
  }

  /** Colours every cell. @param {(cell: number) => Color} colorOf */
  fillAll(colorOf) {
    const { context, geometry, camera, scale } = this;
    if (geometry.isSquare || !(this.showsShapes || geometry.isSlanted)) {
      const sheet = new OffscreenCanvas(geometry.width, geometry.height);
      sheet.getContext("2d")?.putImageData(raster(geometry.width, geometry.height, colorOf), 0, 0);
      context.imageSmoothingEnabled = scale * devicePixelRatio < 2;
      context.drawImage(
        sheet,
        camera.left,
        camera.top,
        geometry.extentX * scale,
        geometry.extentY * scale,
      );
      context.imageSmoothingEnabled = false;
    } else {
      for (const cell of this.visible) this.fill([cell], css(colorOf(cell)), 1 + 0.6 / scale);
    }
  }

  /** Covers the whole grid with a picture. @param {ImageBitmap} picture */
  picture(picture) {
    const { context, geometry, camera, scale } = this;
    const [width, height] = [geometry.extentX * scale, geometry.extentY * scale];
    context.imageSmoothingEnabled = width * devicePixelRatio < picture.width;
    context.imageSmoothingQuality = "high";
    context.drawImage(picture, camera.left, camera.top, width, height);
    context.imageSmoothingEnabled = false;
  }

  /** Faint lines between the cells, where they are large enough. */
  grid(style = css(theme.faint, 0.16), width = 1) {
    const { context, geometry, camera, scale } = this;
    if (scale < 10) return;
    if (!geometry.isSquare) return this.outline(this.visible, style, width * 0.7);
    context.fillStyle = style;
    for (let x = 0; x <= geometry.width; x++) {
      context.fillRect(
        Math.round(camera.left + x * scale - width / 2),
        camera.top,
        width,
        geometry.height * scale,
      );
    }
    for (let y = 0; y <= geometry.height; y++) {
      context.fillRect(
        camera.left,
        Math.round(camera.top + y * scale - width / 2),
        geometry.width * scale,
        width,
      );
    }
  }

  /** @param {Iterable<number>} cells @param {string} style */
  fill(cells, style, size = 1) {
    this.#trace(cells, size);
    this.context.fillStyle = style;
    this.context.fill();
  }

  /** @param {Iterable<number>} cells @param {string} style */
  outline(cells, style, width = 2, size = 1) {
    this.#trace(cells, size);
    this.stroke(style, width);
  }

  /** Strokes the context's path. @param {string} style @param {number} width */
  stroke(style, width) {
    this.context.strokeStyle = style;
    this.context.lineWidth = width;
    this.context.stroke();
  }

  /** Fills a cell's box with a picture, on whole pixels so that no seams show. @param {number} cell @param {CanvasImageSource} picture */
  sprite(cell, picture) {
    const [x, y] = this.at(cell);
    const [halfWidth, halfHeight] = [this.scale / 2, (this.scale * this.geometry.boxHeight) / 2];
    const snap = (/** @type {number} */ at) => Math.round(at * devicePixelRatio) / devicePixelRatio;
    const bleed = this.geometry.isSquare ? 0 : 0.6;
    const [left, top] = [snap(x - halfWidth - bleed), snap(y - halfHeight - bleed)];
    this.context.drawImage(
      picture,
      left,
      top,
      snap(x + halfWidth + bleed) - left,
      snap(y + halfHeight + bleed) - top,
    );
  }

  /** A regular polygon, or with no corners a disc. @param {number} cell @param {number} radius @param {Color} fill */
  token(cell, radius, fill, { corners = 0, turn = 0, rim = theme.panel, rimWidth = 1.5 } = {}) {
    const [[x, y], { context }] = [this.at(cell), this];
    context.beginPath();
    if (corners === 0) context.arc(x, y, radius, 0, 2 * Math.PI);
    for (let corner = 0; corner < corners; corner++) {
      const angle = (2 * Math.PI * (corner + turn)) / corners;
      context.lineTo(x + radius * Math.sin(angle), y - radius * Math.cos(angle));
    }
    context.closePath();
    context.fillStyle = css(fill);
    context.fill();
    this.stroke(css(rim), rimWidth);
  }

  /** @param {number} cell @param {string} text @param {Color} ink @param {number} size */
  label(cell, text, ink, size, weight = 500, [right, down] = [0, 0]) {
    const [x, y] = this.at(cell);
    this.context.font = `${weight} ${Math.round(size)}px system-ui, sans-serif`;
    this.context.fillStyle = css(ink);
    this.context.fillText(text, x + right, y + down + size * 0.05);
  }

  /**
   * Makes a line through the cells the context's path. It leaves by a wrapped edge, and comes back.
   * @param {number[]} cells @param {Set<number>} [kept] The only cells at which it bends.
   */
  path(cells, kept) {
    this.context.beginPath();
    cells.forEach((cell, index) => {
      if (kept && !kept.has(cell)) return;
      const from = cells[Math.max(0, index - 1)];
      const [[fromX, fromY], [toX, toY]] = [this.at(from), this.at(cell)];
      const [wayX, wayY] = this.geometry.step(from, cell).map((way) => way * this.scale);
      if (Math.hypot(fromX + wayX - toX, fromY + wayY - toY) > this.scale) {
        this.context.lineTo(fromX + wayX / 2, fromY + wayY / 2);
        this.context.moveTo(toX - wayX / 2, toY - wayY / 2);
      }
      this.context.lineTo(toX, toY);
    });
  }

  /** An arrow within a cell that points at one beside it. @param {number} cell @param {number} toward @param {string} style */
  arrow(cell, toward, style) {
    const [[x, y], [wayX, wayY]] = [this.at(cell), this.geometry.step(cell, toward)];
    const [dx, dy] = [wayX, wayY].map((way) => (0.26 * this.scale * way) / Math.hypot(wayX, wayY));
    this.context.beginPath();
    for (const [tailX, tailY] of [
      [-dx, -dy],
      [0.2 * dx - 0.6 * dy, 0.2 * dy + 0.6 * dx],
      [0.2 * dx + 0.6 * dy, 0.2 * dy - 0.6 * dx],
    ]) {
      this.context.moveTo(x + tailX, y + tailY);
      this.context.lineTo(x + dx, y + dy);
    }
    this.stroke(style, Math.max(1, this.scale / 18));
  }

  /** @param {Iterable<number>} cells @param {number} size */
  #trace(cells, size) {
    this.context.beginPath();
    for (const cell of cells) {
      const [x, y] = this.at(cell);
      // Going round twice to the second corner closes the shape, and `closePath` is slow on long paths.
      const corners = this.geometry.outline;
      for (let corner = 0; corner < corners.length + 2; corner++) {
        const [dx, dy] = corners[corner % corners.length];
        this.context[corner ? "lineTo" : "moveTo"](
          x + dx * this.scale * size,
          y + dy * this.scale * size,
        );
      }
    }
  }
}
