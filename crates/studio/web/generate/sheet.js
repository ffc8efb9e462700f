// Whole levels as pictures: several side by side to pick from, or a level of cubes.

import { box, element, hint } from "../shared/dom.js";
import { geometryOf } from "../shared/isometric.js";
import { Pen } from "../shared/pen.js";
import { drawLevel, shapeOf } from "./preview.js";

/** @typedef {import("./request.js").Made} Made */

/** About how many pixels across a level is drawn, before it is fitted to its place. */
const PIXELS = 480;

/** A pen for a canvas that is not on the page. */
class WholePen extends Pen {
  get visible() {
    return [...Array(this.geometry.count).keys()];
  }
}

export class Sheet {
  #title = element("strong", { role: "status" });
  #detail = element("span");
  #pictures = box("pictures");
  element = element(
    "figure",
    { className: "board sheet", hidden: true },
    element("figcaption", {}, this.#title, this.#detail),
    this.#pictures,
  );

  /** @param {Made[]} levels @param {import("./preview.js").Preview} preview @param {(seed: number) => void} pick */
  showSeveral(levels, preview, pick) {
    const choice = (/** @type {Made} */ made) => {
      const isSolved = made.status === "solved";
      const [ariaLabel, onclick] = [`Pick seed ${made.seed}`, () => pick(made.seed)];
      return element(
        "button",
        { type: "button", ariaLabel, onclick },
        isSolved ? pictureOf(made, preview) : hint("No level"),
        `Seed ${made.seed}`,
      );
    };
    this.#show(levels.map(choice));
  }

  /** @param {Made} made @param {import("./preview.js").Preview} preview */
  showOne(made, preview) {
    this.#show([pictureOf(made, preview)]);
  }

  /** @param {string} title @param {string} detail */
  say(title, detail) {
    this.#title.textContent = title;
    this.#detail.textContent = detail;
  }

  /** @param {HTMLElement[]} pictures */
  #show(pictures) {
    this.#pictures.style.setProperty("--columns", `${Math.ceil(Math.sqrt(pictures.length))}`);
    this.#pictures.replaceChildren(...pictures);
  }
}

/** @param {Made} made @param {import("./preview.js").Preview} preview */
function pictureOf({ level, picture, solid }, preview) {
  const png = solid ?? picture;
  if (png) return element("img", { src: `data:image/png;base64,${png}`, alt: "The whole level" });
  const geometry = geometryOf(shapeOf(level, preview));
  const scale = Math.ceil(PIXELS / Math.max(geometry.extentX, geometry.extentY));
  const [width, height] = [geometry.extentX * scale, geometry.extentY * scale];
  const canvas = element("canvas", { width, height });
  const context = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
  drawLevel(new WholePen(context, geometry, { left: 0, top: 0, scale }), { level });
  return canvas;
}
