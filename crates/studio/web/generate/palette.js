// A row of swatches, of which one is chosen.

import { element, swatch } from "../shared/dom.js";
import { tileSwatch } from "../shared/level.js";

/** @typedef {import("../shared/types.js").Tile} Tile */

export class Palette {
  /** The name of the chosen tile. */
  chosen = "";
  /** @type {Tile[]} */
  tiles = [];
  #listed = "";
  #verb;
  #onchoose;

  /** @param {string} label @param {string} verb It starts each button's label. @param {() => void} onchoose */
  constructor(label, verb, onchoose) {
    this.element = element("div", { className: "palette", role: "group", ariaLabel: label });
    this.#verb = verb;
    this.#onchoose = onchoose;
  }

  /** Offers these. The chosen one stays, if it is among them. @param {Tile[]} tiles @param {string[]} captions */
  offer(tiles, captions = []) {
    // The buttons stay while the tiles do, and so do the focus and the scroll.
    if (this.#listed === JSON.stringify([tiles, captions])) return;
    this.#listed = JSON.stringify([tiles, captions]);
    this.tiles = tiles;
    this.element.classList.toggle("captioned", captions.length > 0);
    this.element.replaceChildren(...tiles.map((tile, at) => this.#button(tile, captions[at])));
    this.#choose((this.named(this.chosen) ?? tiles[0])?.name ?? "");
  }

  /** @param {string} name */
  named(name) {
    return this.tiles.find((tile) => tile.name === name);
  }

  /** @param {Tile} tile */
  #button(tile, caption = "") {
    const { name, picture } = tile;
    const onclick = () => {
      this.#choose(name);
      this.#onchoose();
    };
    // An object's picture need not be square.
    const look = picture
      ? swatch(`url("data:image/png;base64,${picture}") center / contain no-repeat`)
      : tileSwatch(tile);
    const ariaLabel = `${this.#verb} ${name}`;
    return element(
      "button",
      { type: "button", value: name, title: name, ariaLabel, onclick },
      look,
      caption,
    );
  }

  /** @param {string} name */
  #choose(name) {
    this.chosen = name;
    for (const each of this.element.querySelectorAll("button"))
      each.ariaPressed = `${each.value === name}`;
  }
}
