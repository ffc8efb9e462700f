// The Generate view's settings.

import { box, button, element, hint, section } from "../shared/dom.js";
import { field, offer, WRAPS } from "../shared/form.js";
import { capitalized, freshSeed } from "../shared/words.js";
import { afresh, mended, seams } from "./edits.js";
import { emptyGuide } from "./guide.js";
import { Pins } from "./pins.js";
import {
  DROPPED,
  droppedName,
  isTiledMap,
  PAINTED,
  PAINTED_SIZE,
  UNCONTROLLED,
  UNKEPT,
  UNLEARNED,
} from "./state.js";

/** @typedef {import("../shared/form.js").Choice} Choice */
/** @typedef {import("./state.js").State} State */

/** @type {Record<string, string>} */
const FORMATS = {
  picture: "Picture (.png)",
  png: "Picture (.png)",
  svg: "Picture with a key (.svg)",
  gif: "The collapse (.gif)",
  tmx: "Tiled (.tmx)",
  tmj: "Tiled (.tmj)",
  json: "Tiled, for Phaser (.json)",
  ldtk: "LDtk (.ldtk)",
  txt: "Text (.txt)",
  csv: "Table (.csv)",
  npy: "NumPy (.npy)",
  vox: "MagicaVoxel (.vox)",
};

/** @type {Record<string, Choice[]>} */
const CHOICES = {
  learn: [
    ["style", "Its style"],
    ["patterns", "Its patterns"],
  ],
  seen: [
    ["above", "From above"],
    ["side", "From the side, with its ground"],
  ],
  symmetry: [
    ["", "Usual"],
    ["1", "None"],
    ["2", "Mirror"],
    ["8", "Full"],
  ],
  count: [
    ["1", "One"],
    ["4", "4 to pick from"],
    ["6", "6 to pick from"],
    ["12", "12 to pick from"],
  ],
  sheet: [
    ["picture", "Contact sheet (.png)"],
    ["svg", "Contact sheet (.svg)"],
  ],
};

export class Panel {
  #summary = hint("");
  #layer = element("select");
  #send = button("Send to Navigate", () => this.#view.sendOn(), "primary");
  #view;

  /** @param {import("./view.js").GenerateView} view */
  constructor(view) {
    this.#view = view;
    this.#layer.onchange = () => view.render();
    this.pins = new Pins(view);
    this.sections = [
      this.#sourceSection(),
      this.#levelSection(),
      this.pins.element,
      view.fileSection("Open a sample or rules…", () => this.#formats()),
    ];
  }

  get layer() {
    return Math.max(0, this.#layer.selectedIndex);
  }

  /** @param {import("./request.js").Generated} result */
  show(result) {
    const [{ catalog, store }, { level, levels, status }] = [this.#view, result];
    const summary = catalog.built_ins.find(({ name }) => name === store.state.source)?.summary;
    this.#summary.textContent = summary
      ? `${capitalized(summary)}. Or drop your own map here.`
      : "The level is made of what your source shows.";
    this.#send.disabled = status !== "solved" || level.depth > 1 || levels !== undefined;
    offer(
      this.#layer,
      Array.from({ length: level.depth }, (_, z) => `${z}`),
    );
    this.pins.show(result);
  }

  /** A setting applies to the outlined region if there is one, and else to the whole level. */
  #again = () => ({ fill: afresh(this.#view.store.state, this.#view.level) });

  #sourceSection() {
    const view = this.#view;
    const { form, store, catalog } = view;
    const sources = () => {
      const dropped = droppedName(store.state);
      return /** @type {Choice[]} */ ([
        ...catalog.built_ins.map(({ name }) => [name, capitalized(name)]),
        [PAINTED, "Paint a sample"],
        ...(dropped ? [[DROPPED, dropped]] : []),
      ]);
    };
    /** @returns {Choice[]} */
    const patterns = () => {
      const length = Math.max(view.result?.offers.pattern ?? 0, Number(store.state.pattern));
      return [["", "Usual"], ...Array.from({ length }, (_, side) => `${side + 1}`)];
    };
    return section(
      "Source",
      form.select("source", "Rules", sources, (source) => ({
        ...UNCONTROLLED,
        size: source === PAINTED ? PAINTED_SIZE : "",
      })),
      this.#summary,
      form.when(
        isTiledMap,
        form.select("learn", "Learn", CHOICES.learn, () => UNLEARNED),
      ),
      form.when(
        (state) => view.result?.offers.pattern || state.pattern || state.symmetry,
        box(
          "row",
          form.select("pattern", "Pattern size", patterns, this.#again),
          form.select("symmetry", "Symmetry", CHOICES.symmetry, this.#again),
        ),
        form.select("seen", "Seen", CHOICES.seen, () => ({ ...UNKEPT, symmetry: "" })),
      ),
    );
  }

  #levelSection() {
    const [view, again] = [this.#view, this.#again];
    const { form, store } = view;
    /** A level that has been worked on keeps all but its edges. @param {string} wrap */
    const rewrap = (wrap) => {
      const { state } = store;
      const edges = state.fill ? seams(state.fill.size, state.wrap, wrap) : [];
      return edges.length > 0 ? { fill: mended(state, view.level, edges) } : {};
    };
    /** @returns {Choice[]} */
    const connections = () => {
      const names = new Set([...(view.result?.offers.connect ?? []), store.state.connect, ""]);
      return [...names]
        .sort((a, b) => Number(b === "") - Number(a === ""))
        .map((name) => [name, name ? `All ${name}` : "As it falls"]);
    };
    /** A sample of one's own has no controls, but a style takes some from it. @param {State} state */
    const hasControls = ({ source }) =>
      ![PAINTED, DROPPED].includes(source) ||
      !view.result?.preview.sample ||
      view.result.preview.style;
    const startGuide = () => view.result && store.set({ guide: emptyGuide(view.result.level) });
    return section(
      "Level",
      box(
        "row",
        form.number("seed", "Seed", 0, Number.MAX_SAFE_INTEGER, again),
        button("New seed", () => store.set({ ...again(), seed: freshSeed() })),
      ),
      form.when(
        (state) => state.region,
        hint("A new seed or setting changes only the outlined region."),
        button("Generate the whole map", () => store.set(UNKEPT)),
      ),
      box(
        "row",
        form.vetted(
          "size",
          "Size",
          (size) => view.resize(size),
          () => view.size(),
        ),
        form.select("wrap", "Wrap", WRAPS, rewrap),
      ),
      box(
        "row",
        form.select("count", "How many", CHOICES.count, again),
        form.when(
          () => connections().length > 1,
          form.select("connect", "Connect", connections, again),
        ),
      ),
      form.when(() => (view.result?.level.depth ?? 1) > 1, field("Layer", this.#layer)),
      form.when(hasControls, form.check("ownControls", "Keep the source's own controls", again)),
      form.when(
        (state) => view.result?.offers.polish || (state.polish && !state.guide),
        form.check("polish", "Polish, to match its frequencies", again),
      ),
      form.when(
        (state) =>
          !state.guide && !view.result?.preview.style && view.result?.preview.paints.length,
        button("Paint a guide", startGuide),
      ),
      this.#send,
    );
  }

  /** @returns {Choice[]} */
  #formats() {
    const formats = this.#view.result?.offers.formats ?? [];
    if (this.#view.result?.levels && formats.length > 0) return CHOICES.sheet;
    const labels = formats.includes("picture")
      ? { ...FORMATS, png: "A pixel for each cell (.png)" }
      : FORMATS;
    return formats.map((format) => [format, labels[format]]);
  }
}
