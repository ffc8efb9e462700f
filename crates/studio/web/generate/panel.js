// The Generate view's settings.

import { box, button, element, hint, section } from "../shared/dom.js";
import { field, options, WRAPS } from "../shared/form.js";
import { capitalized, freshSeed } from "../shared/words.js";
import { emptyGuide } from "./guide.js";
import { Palette } from "./palette.js";
import { tileOf } from "./preview.js";
import {
  DROPPED,
  isTiledMap,
  PAINTED,
  PAINTED_SIZE,
  UNCONTROLLED,
  UNLEARNED,
  UNPINNED,
} from "./state.js";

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

/** @type {Choice[]} */
const LESSONS = [
  ["style", "Its style"],
  ["patterns", "Its patterns"],
];

const MOST_TILES_LISTED = 400;

export class Panel {
  /** What the Pin tool places. */
  pins = new Palette("Tile to pin", "Pin", () => {
    this.#nameBrush();
    this.#view.pick("Pin");
  });
  #summary = hint("");
  #brushName = hint("");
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
    /** @param {import("./state.js").State} state */
    const hasPatterns = (state) => {
      const isSample = isTiledMap(state) ? state.learn === "patterns" : view.result?.is_sample;
      // Other grids can only teach which values touch.
      const isSquare = view.result?.level.layout === "square" && view.result.level.depth === 1;
      return (isSample && isSquare) || state.pattern || state.symmetry;
    };
    const startGuide = () => view.result && store.set({ guide: emptyGuide(view.result.level) });
    this.sections = [
      section(
        "Source",
        form.select("source", "Rules", sources, (source) => ({
          ...UNCONTROLLED,
          size: source === PAINTED ? PAINTED_SIZE : "",
        })),
        this.#summary,
        form.when(
          isTiledMap,
          form.select("learn", "Learn", LESSONS, () => UNLEARNED),
        ),
        form.when(
          hasPatterns,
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
        form.select("connect", "Connect", () => connections(view.result)),
        form.check("ownControls", "Keep the source's own controls"),
        form.when(
          (state) =>
            !state.guide && !view.result?.preview.style && view.result?.preview.paints.length,
          button("Paint a guide", startGuide),
        ),
        this.send,
      ),
      section(
        "Pins",
        this.pins.element,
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
  show({ level, solid, status, preview }) {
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
    // A style places whole objects, on whatever tiles their ground needs.
    const found = preview.style && [...preview.paints, ...preview.style.objects];
    this.pins.offer(
      found?.map((it) => tileOf(it, level)) ?? level.legend.slice(0, MOST_TILES_LISTED),
    );
    this.#nameBrush();
  }

  #nameBrush() {
    this.#brushName.textContent = `The Pin tool places “${this.pins.chosen}”.`;
  }
}

/** What can be made one region. @param {Generated | undefined} result @returns {Choice[]} */
function connections(result) {
  const style = result?.preview.style;
  const values = style ? result.preview.paints : result?.is_sample ? result.level.legend : [];
  const names = values.slice(0, MOST_TILES_LISTED).map(({ name }) => name);
  if (!style || style.has_walls) names.unshift("walkable");
  return [
    ["", "As it falls"],
    ...names.map((name) => /** @type {Choice} */ ([name, `All ${name}`])),
  ];
}
