// Generate: watch a level collapse, pick one of several, and steer it with a guide, pins and refills.

import { post } from "../shared/api.js";
import { css, theme } from "../shared/colors.js";
import { box, swatch } from "../shared/dom.js";
import { BRUSHES, loadSprites, sampleLevel } from "../shared/level.js";
import { View } from "../shared/view.js";
import { grouped } from "../shared/words.js";
import { generate, opened, resized } from "./asking.js";
import { sizeOf } from "./edits.js";
import { Projector } from "./film.js";
import { GuideBoard } from "./guide.js";
import { OutputBoard } from "./output.js";
import { Panel } from "./panel.js";
import { drawable } from "./preview.js";
import { REFILL } from "./region.js";
import { commandLine, inputFile, isEditors, request } from "./request.js";
import { SampleBoard } from "./sample.js";
import { Sheet } from "./sheet.js";
import { DROPPED, PAINTED, START, upgraded } from "./state.js";
import { nextSteps, verdict } from "./verdict.js";

/** @typedef {import("../shared/api.js").Call} Call */
/** @typedef {import("../shared/types.js").Upload} Upload */
/** @typedef {import("./request.js").Generated} Generated */
/** @typedef {import("./state.js").State} State */
/** @typedef {(level: import("../shared/types.js").Level, origin: {wrap: string, files?: Upload[], number?: number, linked: Upload[]}) => Promise<void>} Send */

const TOOLS = [
  { name: REFILL, key: "x" },
  { name: "Pin", key: "p" },
  { name: "Unpin", key: "u" },
  { name: "Pan", key: "h" },
];
const SAMPLE_TOOLS = [...BRUSHES, ...TOOLS];

/** How long a collapse plays for. */
const SECONDS = 4;

const prefersStillness = matchMedia("(prefers-reduced-motion: reduce)");

/** @extends {View<State>} */
export class GenerateView extends View {
  /** Of several levels, it has the first one's own fields. @type {Generated | undefined} */
  result;
  /** The sample that the result was learned from. @type {import("./preview.js").Drawable | undefined} */
  learned;
  /** The work that the result follows from. @type {State | undefined} */
  #answered;
  /** What was assumed about the files that were just dropped. @type {string[]} */
  #assumed = [];
  #wasPainted = false;
  #lane = this.notices.lane();
  #sample = new SampleBoard(this);
  #guide = new GuideBoard(this);
  #output = new OutputBoard(this);
  #sheet = new Sheet();
  #inputs = box("inputs", this.#sample.element, this.#guide.element);
  #send;

  /** @param {import("../shared/types.js").Catalog} catalog @param {Send} send */
  constructor(catalog, send) {
    super("generate", catalog, START);
    this.#send = send;
    this.panel = new Panel(this);
    this.layOut([this.#output], this.panel.sections);
    this.boards.push(this.#sample, this.#guide);
    this.#output.element.before(this.#inputs, this.#sheet.element);
    this.#showInputs();
    addEventListener("themechange", () => this.result && this.#showSheet(this.result));
  }

  /** The one level of the work as it is now, if that is known and solved. */
  get level() {
    const isCurrent = this.#answered === this.store.state && !this.result?.levels;
    return isCurrent && this.result?.status === "solved" ? this.result.level : undefined;
  }

  /** The size of the last result, as the command line writes it. */
  size() {
    return this.result ? sizeOf(this.result.level) : "";
  }

  async begin() {
    this.store.note({ sample: await sampleLevel("garden", post) });
  }

  /** @param {any} saved */
  upgrade(saved) {
    return upgraded(saved);
  }

  /** Files that cannot be used leave the work as it was. @param {Upload[]} files @param {Call} call */
  async open(files, call) {
    const { change, notes } = await opened(this.store.state, files, call);
    this.#assumed = notes;
    this.store.set(change);
  }

  /** So does a size that is refused. @param {string} size */
  resize(size) {
    this.fileLane.run(async (call) =>
      this.store.set(await resized(this.store.state, size, this.size(), call)),
    );
  }

  /** @param {string} format @param {Call} call */
  async export(format, call) {
    const file = inputFile(this.store.state, format);
    if (file) return { files: [file], notes: [] };
    return call("wfc/export", { format, request: request(this.store.state) });
  }

  /** Hands the level to Navigate. One for Tiled or LDtk goes with its file, which has its layers. */
  sendOn() {
    const [{ level }, { wrap, source, files }] = [this, this.store.state];
    if (!level) return;
    this.saveLane.run(async (call) => {
      const format = this.result?.own_format ?? "";
      const saved = isEditors(format) ? await this.export(format, call) : undefined;
      await this.#send(level, {
        wrap,
        files: saved?.files,
        number: saved?.level,
        linked: source === DROPPED ? files : [],
      });
    });
  }

  /** @param {string} tool */
  pick(tool) {
    super.pick(tool);
    this.#dropSelections();
    this.#showKey();
  }

  /** @param {string} key */
  shortcut(key) {
    if (key === "escape") this.#dropSelections();
    return super.shortcut(key);
  }

  #dropSelections() {
    for (const board of [this.#output, this.#sample]) board.selection.cancel();
  }

  update() {
    const { state } = this.store;
    const isPainted = state.source === PAINTED;
    if (isPainted && !this.#wasPainted) this.tool = BRUSHES[0].name;
    this.#wasPainted = isPainted;
    this.setTools(isPainted ? SAMPLE_TOOLS : TOOLS);
    this.#dropSelections();
    this.#showInputs();
    if (this.store.isDragging) return this.#lane.cancel();
    this.#lane.run(async (call) => {
      const { result, fill } = await generate(state, call);
      const { sample } = result.preview;
      const shown = await drawable(result.level, result.picture);
      const learned = sample ? await drawable(sample.level, sample.picture) : undefined;
      for (const { level } of result.levels ?? []) await loadSprites(level.legend);
      if (state !== this.store.state) return;
      // Whoever pins, or paints a guide, wants to see at once what that did.
      const isEdit = fill?.margin || state.guide !== (this.#answered?.guide ?? null);
      if (fill !== state.fill) this.store.note({ fill });
      [this.result, this.learned, this.#answered] = [result, learned, this.store.state];
      this.#accept(result, shown);
      if (!isEdit && !prefersStillness.matches && !this.element.hidden) this.transport.play();
    });
  }

  #showInputs() {
    this.#sample.show();
    this.#guide.show();
    this.#inputs.hidden = this.#sample.element.hidden && this.#guide.element.hidden;
  }

  /** @param {Generated} result @param {import("./preview.js").Drawable} shown */
  #accept(result, shown) {
    const { state } = this.store;
    const projector = result.film ? new Projector(result.film, result.level) : undefined;
    const length = projector?.length ?? 0;
    const describe = (/** @type {number} */ step) =>
      result.film ? `Step ${grouped(step)} of ${grouped(length)}` : "No replay";
    this.transport.load({ length, rate: Math.max(30, length / SECONDS), describe });
    this.#output.load(shown, result.preview, projector);
    this.#showInputs();
    this.#showSheet(result);
    this.panel.show(result);
    this.form.show();
    const steps = result.levels ? [] : nextSteps(state, result);
    this.notices.note([...steps, ...this.#assumed.splice(0), ...result.notes]);
    this.setCommand(...commandLine(state, result));
    this.render();
  }

  /** Several levels take the place of the one, and a level of cubes stands beside its layer. @param {Generated} result */
  #showSheet(result) {
    const { levels, solid, preview, sources } = result;
    this.#sheet.element.hidden = !levels && !solid;
    this.#output.element.hidden = levels !== undefined;
    this.#output.element.classList.toggle("minor", solid !== null);
    if (levels) {
      this.#sheet.showSeveral(levels, preview, (seed) => this.store.set({ seed, count: "1" }));
      this.#sheet.say(sources.join(", "), `${this.size()} · pick one to work on`);
    } else if (solid) {
      this.#sheet.showOne(result, preview);
      this.#sheet.say(...verdict(result));
    }
  }

  render() {
    if (this.result?.solid) this.#output.say(`Layer ${this.panel.layer}`, "Seen from above");
    else if (this.result) this.#output.say(...verdict(this.result));
    this.#output.show();
    this.#showKey();
  }

  #showKey() {
    const help = {
      [REFILL]: "Drag a rectangle on the level or the sample, or press two of its corners.",
      Pin: "Press a cell to pin it. The level changes only around it.",
      Unpin: "Press a pin to take it away.",
    }[this.tool];
    const film = [
      [swatch(css(theme.accent)), "Just chosen"],
      [swatch(css(theme.highlight)), "Narrowed by it"],
      ["A number counts a cell's candidates: hover to see them."],
    ];
    this.setKey(this.transport.isAtEnd ? [[(!this.result?.levels && help) || ""]] : film);
  }
}
