// The grid canvas of every view: it zooms, pans, and hands cells to the view's tool.
//
// It is two canvases. The lower holds what is slow to draw and seldom changes, so that a hover or a
// drag repaints only the upper.

import { css, theme } from "./colors.js";
import { box, element } from "./dom.js";
import { Geometry } from "./geometry.js";
import { listen } from "./gestures.js";
import { geometryOf } from "./isometric.js";
import { Pen } from "./pen.js";

/** @typedef {{move?: (cells: number[]) => void, end?: (keep: boolean) => void}} Drag */

/**
 * @typedef {object} Hooks
 * @property {(pen: Pen) => void} under
 * @property {(pen: Pen) => void} [over]
 * @property {(cell: number, reach: number) => Drag | undefined} [press] `reach` is how many cells
 *   away the pointer can still grab something. Without a drag, the board pans.
 * @property {() => void} [hover]
 * @property {(cell: number) => (Node | string)[]} [tip]
 * @property {number} [margin] The pixels around a grid that is fitted.
 */

const LARGEST_CELL = 160;

export class Board {
  geometry = new Geometry({ width: 1, height: 1, layout: "square" });
  /** @type {import("./pen.js").Camera} */
  camera = { left: 0, top: 0, scale: 1 };
  /** @type {number | undefined} */
  hovered;
  /** The boards that zoom and pan with this one. @type {Board[]} */
  twins = [];
  #isFitted = true;
  #stale = { under: false, over: false };
  #title = element("strong");
  #detail = element("span");
  #tip = element("div", { className: "tip", hidden: true, role: "tooltip" });
  #lower = element("canvas", { ariaHidden: "true" });

  /** @param {string} label @param {Hooks} hooks */
  constructor(label, hooks) {
    this.hooks = hooks;
    this.canvas = element("canvas", { tabIndex: 0, role: "application", ariaLabel: label });
    this.surface = box("surface", this.#lower, this.canvas, this.#tip);
    const caption = element("figcaption", {}, this.#title, this.#detail);
    this.element = element("figure", { className: "board" }, caption, this.surface);
    this.#title.role = "status";
    new ResizeObserver(() => {
      if (this.#isFitted) this.#fitAlone();
      this.draw();
      // Painting now, before the frame is shown, keeps a resize from flickering.
      this.#paint();
    }).observe(this.surface);
    listen(this);
  }

  /** @param {import("./types.js").Shape} shape */
  setShape(shape) {
    const geometry = geometryOf(shape);
    if (geometry.key === this.geometry.key) return;
    this.geometry = geometry;
    this.surface.style.setProperty(
      "--shape",
      `${Math.min(2, geometry.extentX / geometry.extentY)}`,
    );
    this.hover(undefined);
    this.#fitAlone();
  }

  /** @param {string} title */
  say(title, detail = "") {
    if (this.#title.textContent !== title) this.#title.textContent = title;
    this.#detail.textContent = detail;
  }

  draw() {
    this.#stale.under = true;
    this.drawOver();
  }

  drawOver() {
    if (!this.#stale.over) requestAnimationFrame(() => this.#paint());
    this.#stale.over = true;
  }

  /** The cell at a place on the canvas. @param {number} x @param {number} y */
  cellAt(x, y) {
    const { left, top, scale } = this.camera;
    return this.geometry.cellAt((x - left) / scale, (y - top) / scale);
  }

  /** @param {number | undefined} cell */
  hover(cell) {
    if (cell === this.hovered) return;
    this.hovered = cell;
    this.hooks.hover?.();
    this.drawOver();
  }

  fit() {
    for (const board of [this, ...this.twins]) board.#fitAlone();
  }

  /** Zooms about a place on the canvas, and then moves the grid. @param {number} factor */
  zoom(
    factor,
    [x, y] = [this.surface.clientWidth / 2, this.surface.clientHeight / 2],
    [right, down] = [0, 0],
  ) {
    const { left, top, scale: old } = this.camera;
    const scale = Math.max(this.#fitted().scale / 2, Math.min(LARGEST_CELL, old * factor));
    // Some of the grid always stays in sight.
    const kept = (
      /** @type {number} */ start,
      /** @type {number} */ extent,
      /** @type {number} */ room,
    ) => Math.max(24 - extent * scale, Math.min(room - 24, start));
    const camera = {
      left: kept(
        x + ((left - x) * scale) / old + right,
        this.geometry.extentX,
        this.surface.clientWidth,
      ),
      top: kept(
        y + ((top - y) * scale) / old + down,
        this.geometry.extentY,
        this.surface.clientHeight,
      ),
      scale,
    };
    for (const board of [this, ...this.twins]) board.#look(camera, false);
  }

  #fitAlone() {
    this.#look(this.#fitted(), true);
  }

  #fitted() {
    const [{ clientWidth, clientHeight }, { extentX, extentY }] = [this.surface, this.geometry];
    const margins = 2 * (this.hooks.margin ?? 10);
    const room = Math.min((clientWidth - margins) / extentX, (clientHeight - margins) / extentY);
    const scale = Math.max(0.05, Math.min(LARGEST_CELL / 2, room > 16 ? Math.floor(room) : room));
    const centered = (/** @type {number} */ spare) => Math.round(spare / 2);
    return {
      left: centered(clientWidth - extentX * scale),
      top: centered(clientHeight - extentY * scale),
      scale,
    };
  }

  /** @param {import("./pen.js").Camera} camera @param {boolean} isFitted */
  #look(camera, isFitted) {
    this.camera = camera;
    this.#isFitted = isFitted;
    // For whatever drives the page from outside and must find a cell, such as the tests.
    Object.assign(this.canvas.dataset, camera);
    this.draw();
  }

  #paint() {
    const { under, over } = this.#stale;
    this.#stale = { under: false, over: false };
    if (!over || this.surface.clientWidth === 0) return;
    if (under) this.hooks.under(this.#pen(this.#lower));
    const pen = this.#pen(this.canvas);
    this.hooks.over?.(pen);
    if (this.hovered !== undefined) {
      pen.outline([this.hovered], css(theme.panel), 4);
      pen.outline([this.hovered], css(theme.ink), 2);
    }
    this.#showTip(pen);
  }

  /** A pen for a canvas, which is wiped. @param {HTMLCanvasElement} canvas */
  #pen(canvas) {
    const [width, height] = [this.surface.clientWidth, this.surface.clientHeight].map((length) =>
      Math.round(length * devicePixelRatio),
    );
    if (canvas.width !== width || canvas.height !== height)
      Object.assign(canvas, { width, height });
    const context = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
    context.reset();
    context.scale(devicePixelRatio, devicePixelRatio);
    return new Pen(context, this.geometry, this.camera);
  }

  /** @param {Pen} pen */
  #showTip(pen) {
    const content = this.hovered === undefined ? [] : (this.hooks.tip?.(this.hovered) ?? []);
    this.#tip.hidden = content.length === 0;
    if (this.hovered === undefined || this.#tip.hidden) return;
    this.#tip.replaceChildren(...content);
    const [x, y] = pen.at(this.hovered);
    // It keeps clear of the cell's neighbours, on whichever side has room.
    const gap = Math.min(48, 1.6 * pen.scale) + 8;
    const place = (
      /** @type {number} */ at,
      /** @type {number} */ length,
      /** @type {number} */ room,
    ) => `${Math.max(4, at + gap + length < room ? at + gap : at - gap - length)}px`;
    this.#tip.style.left = this.#tip.style.top = "0";
    const { offsetWidth, offsetHeight } = this.#tip;
    this.#tip.style.left = place(x, offsetWidth, this.surface.clientWidth);
    this.#tip.style.top = place(y - gap, offsetHeight, this.surface.clientHeight);
  }
}
