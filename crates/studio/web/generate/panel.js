// The Generate view's settings.

import { box, button, element, hint, section } from "../shared/dom.js";
import { field, options, WRAPS } from "../shared/form.js";
import { tileSwatch } from "../shared/level.js";
import { capitalized, freshSeed } from "../shared/words.js";
import { DROPPED, PAINTED, PAINTED_SIZE, UNCONTROLLED, UNPINNED } from "./state.js";

/** @typedef {import("../shared/form.js").Choice} Choice */
/** @typedef {import("./state.js").Generated} Generated */

/** @type {Choice[]} */
const FORMATS = [
  ["png", "Picture (.png)"],
  ["svg", "Picture with a key (.svg)"],
  ["gif", "The collapse (.gif)"],
  ["txt", "Text (.txt)"],
  ["csv", "Table (.csv)"],
  ["npy", "NumPy (.npy)"],
  ["tmx", "Tiled (.tmx)"],
  ["tmj", "Tiled (.tmj)"],
  ["vox", "MagicaVoxel (.vox)"],
];

const MOST_TILES_LISTED = 400;

export class Panel {
  /** The name of the value that the Pin tool places. */
  brush = "";
  #listed = "";
  #summary = hint("");
  #brushName = hint("");
  #palette = element("div", { className: "palette", role: "group", ariaLabel: "Tile to pin" });
  #solid = element("img", { className: "solid", alt: "The whole map, in three dimensions" });
  #layer = element("select");
  #layers = section("Layers", this.#solid, field("Layer", this.#layer));
  #view;

  /** @param {import("./view.js").GenerateView} view @param {() => void} send */
  constructor(view, send) {
    const { form, store, catalog } = view;
    this.#view = view;
    this.#layer.onchange = () => view.render();
    this.#layers.hidden = true;
    this.send = button("Send to Navigate", send, "primary");
    /** @returns {Choice[]} */
    const sources = () => [
      ...catalog.built_ins.map(({ name }) => /** @type {Choice} */ ([name, capitalized(name)])),
      [PAINTED, "Paint a sample"],
      ...store.state.files
        .slice(0, 1)
        .map(
          () =>
            /** @type {Choice} */ ([
              DROPPED,
              store.state.files.map((file) => file.name).join(", "),
            ]),
        ),
    ];
    /** @returns {Choice[]} */
    const connections = () => {
      const names = view.result?.is_sample
        ? view.result.level.legend.slice(0, MOST_TILES_LISTED).map((tile) => tile.name)
        : [];
      return [
        ["", "As it falls"],
        ["walkable", "All walkable"],
        ...names.map((name) => /** @type {Choice} */ ([name, `All ${name}`])),
      ];
    };
    const isSample = () =>
      view.result?.is_sample ||
      view.result?.own_format === "tmx" ||
      store.state.pattern ||
      store.state.symmetry;
    this.sections = [
      section(
        "Source",
        form.select("source", "Rules", sources, (source) => ({
          ...UNCONTROLLED,
          size: source === PAINTED ? PAINTED_SIZE : "",
        })),
        this.#summary,
        form.when(
          isSample,
          box(
            "row",
            form.select("pattern", "Pattern size", [["", "Usual"], "1", "2", "3", "4", "5"]),
            form.select("symmetry", "Symmetry", [
              ["", "Usual"],
              ["1", "None"],
              ["2", "Mirror"],
              ["8", "Full"],
            ]),
          ),
        ),
      ),
      this.#layers,
      section(
        "Level",
        box(
          "row",
          form.number("seed", "Seed", 0, Number.MAX_SAFE_INTEGER),
          button("New seed", () => store.set({ seed: freshSeed() })),
        ),
        box(
          "row",
          form.text(
            "size",
            "Size",
            () => UNPINNED,
            () => view.size(),
          ),
          form.select("wrap", "Wrap", WRAPS),
        ),
        form.select("connect", "Connect", connections),
        form.check("ownControls", "Keep the source's own controls"),
        this.send,
      ),
      section(
        "Pins",
        this.#palette,
        this.#brushName,
        form.when(
          (state) => Object.keys(state.pins).length,
          button("Remove all pins", () => store.set({ pins: {} })),
        ),
        form.when(
          (state) => state.fill,
          hint("Only the outlined region is being generated."),
          button("Generate the whole map", () => store.set({ fill: null })),
        ),
      ),
      view.fileSection("Open a sample or rules…", FORMATS),
    ];
  }

  get layer() {
    return Math.max(0, this.#layer.selectedIndex);
  }

  /** @param {Generated} result */
  show({ level, solid, status }) {
    const { catalog, store } = this.#view;
    const summary = catalog.built_ins.find(({ name }) => name === store.state.source)?.summary;
    this.#summary.textContent = `${capitalized(summary ?? "the level is made of what your source shows")}.`;
    this.send.disabled = status !== "solved" || level.depth > 1;
    this.#layers.hidden = level.depth === 1;
    this.#solid.hidden = !solid;
    if (solid) this.#solid.src = `data:image/png;base64,${solid}`;
    if (this.#layer.length !== level.depth) {
      this.#layer.replaceChildren(
        ...options(Array.from({ length: level.depth }, (_, z) => `${z}`)),
      );
    }
    const tiles = level.legend.slice(0, MOST_TILES_LISTED);
    // The buttons stay while the tiles do, and so do the focus and the scroll.
    if (this.#listed === JSON.stringify(tiles)) return;
    this.#listed = JSON.stringify(tiles);
    this.#palette.replaceChildren(...tiles.map((tile) => this.#tileButton(tile)));
    this.#choose(tiles.some(({ name }) => name === this.brush) ? this.brush : tiles[0].name);
  }

  /** @param {import("../shared/types.js").Tile} tile */
  #tileButton(tile) {
    const onclick = () => {
      this.#choose(tile.name);
      this.#view.pick("Pin");
    };
    return element(
      "button",
      {
        type: "button",
        value: tile.name,
        title: tile.name,
        ariaLabel: `Pin ${tile.name}`,
        onclick,
      },
      tileSwatch(tile),
    );
  }

  /** @param {string} name */
  #choose(name) {
    this.brush = name;
    this.#brushName.textContent = `The Pin tool places “${name}”.`;
    for (const each of this.#palette.querySelectorAll("button"))
      each.ariaPressed = `${each.value === name}`;
  }
}
