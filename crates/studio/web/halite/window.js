// The board of one ship's window, with its channels, what they mean, and the network's moves.

import { Board } from "../shared/board.js";
import { css, gradient, ramp, theme } from "../shared/colors.js";
import { box, button, element, swatch } from "../shared/dom.js";
import { raster } from "../shared/pen.js";
import { CHANNELS } from "./channels.js";
import { Moves } from "./moves.js";
import { drawChosen, drawPictureMarks, PICTURE, valuesOf, windowColors } from "./paint.js";

/** @param {string} channel */
const meaningOf = (channel) =>
  CHANNELS[channel]?.meaning ?? "Halite, ships, structures and owners, drawn together.";

export class WindowBoard extends Board {
  /** @type {import("./paint.js").ShipWindow | undefined} */
  #window;
  #channel = PICTURE;
  #scale = box("key");
  #meaning = element("p", { className: "hint meaning" });
  #channels = element("div", { className: "channels", role: "group", ariaLabel: "Channels" });
  #moves = new Moves();
  #sight = box("sight", this.#scale, this.#meaning, this.#channels, this.#moves.element);
  #stops;
  #amount;
  #onchoose;

  /** @param {string[]} stops The colours of a channel. @param {(channel: string) => void} onchoose */
  constructor(stops, onchoose) {
    super("The ship's window", {
      under: (pen) => this.#drawWindow(pen),
      tip: (cell) => this.#describe(cell),
    });
    this.#stops = stops;
    this.#amount = ramp(stops);
    this.#onchoose = onchoose;
    this.element.classList.add("window");
    this.element.append(this.#sight);
  }

  /** Without a window, its controls are hidden but keep their room. @param {import("./paint.js").ShipWindow | undefined} window @param {string} channel */
  show(window, channel) {
    this.#window = window;
    this.#channel = channel;
    this.draw();
    this.#sight.style.visibility = window ? "" : "hidden";
    if (!window) return;
    const { side } = window;
    this.setShape({ width: side, height: side, layout: "square" });
    this.#moves.show(window.moves);
    this.#meaning.textContent = meaningOf(channel);
    this.#scale.replaceChildren(...this.#key().map((entry) => element("span", {}, ...entry)));
    [PICTURE, ...window.channels.map(({ name }) => name)].forEach((name, index) => {
      const choice =
        this.#channels.children[index] ?? this.#channels.appendChild(this.#button(name, side));
      choice.ariaPressed = `${name === channel}`;
      const small = raster(side, side, windowColors(window, name, this.#amount));
      choice.querySelector("canvas")?.getContext("2d")?.putImageData(small, 0, 0);
    });
  }

  #key() {
    if (this.#channel === PICTURE)
      return [
        [swatch(css(theme.accent)), "own"],
        [swatch(css(theme.goal)), "× enemy"],
        ["Structures are framed."],
      ];
    const { ends, least = 0 } = CHANNELS[this.#channel];
    return [[`${least}: ${ends[0]}`, swatch(gradient(this.#stops), "ramp"), `1: ${ends[1]}`]];
  }

  /** @param {string} channel @param {number} side */
  #button(channel, side) {
    const made = button(channel, () => this.#onchoose(channel));
    made.title = meaningOf(channel);
    made.prepend(element("canvas", { width: side, height: side }));
    return made;
  }

  /** @param {import("../shared/pen.js").Pen} pen */
  #drawWindow(pen) {
    if (!this.#window) return;
    pen.fillAll(windowColors(this.#window, this.#channel, this.#amount));
    if (this.#channel === PICTURE) drawPictureMarks(pen, this.#window);
    drawChosen(pen, (pen.geometry.count - 1) / 2);
  }

  /** @param {number} cell */
  #describe(cell) {
    const window = this.#window;
    if (!window) return [];
    const offset = [cell % window.side, Math.floor(cell / window.side)].map(
      (at) => at - (window.side - 1) / 2,
    );
    const names = this.#channel === PICTURE ? ["halite", "ships", "structures"] : [this.#channel];
    const value = (/** @type {string} */ name) =>
      `${name} ${Number(valuesOf(window, name)[cell].toFixed(3))}`;
    return [[offset.join(), ...names.map(value)].join(" · ")];
  }
}
