// Generate: watch a level collapse, and steer it with a guide, pins and refills.

import { asksFor, post } from "../shared/api.js";
import { css, theme } from "../shared/colors.js";
import { box, swatch } from "../shared/dom.js";
import { BRUSHES, sampleLevel } from "../shared/level.js";
import { View } from "../shared/view.js";
import { capitalized, counted, duration, grouped } from "../shared/words.js";
import { Projector } from "./film.js";
import { GuideBoard } from "./guide.js";
import { OutputBoard } from "./output.js";
import { Panel } from "./panel.js";
import { drawable } from "./preview.js";
import { SampleBoard } from "./sample.js";
import { commandLine, DROPPED, inputFile, PAINTED, request, START, UNCONTROLLED } from "./state.js";

/** @typedef {import("../shared/types.js").Level} Level */
/** @typedef {import("../shared/api.js").Call} Call */

const TOOLS = [
  { name: "Erase and refill", key: "x" },
  { name: "Pin", key: "p" },
  { name: "Unpin", key: "u" },
  { name: "Pan", key: "h" },
];
const SAMPLE_TOOLS = [...BRUSHES, ...TOOLS];

/** How long a collapse plays for. */
const SECONDS = 4;

const prefersStillness = matchMedia("(prefers-reduced-motion: reduce)");

/** @extends {View<import("./state.js").State>} */
export class GenerateView extends View {
  /** @type {import("./state.js").Generated | undefined} */
  result;
  /** The sample of the result's style. @type {import("./preview.js").Drawable | undefined} */
  learned;
  /** The guide that the result follows. @type {import("./guide.js").Guide | null} */
  #followed = null;
  /** Why the files that were just dropped teach no style. @type {string[]} */
  #excuses = [];
  #wasPainted = false;
  #lane = this.notices.lane();
  #sample = new SampleBoard(this);
  #guide = new GuideBoard(this);
  #output = new OutputBoard(this);
  #inputs = box("inputs", this.#sample.element, this.#guide.element);

  /** @param {import("../shared/types.js").Catalog} catalog @param {(level: Level) => void} send */
  constructor(catalog, send) {
    super("generate", catalog, START);
    this.panel = new Panel(this, () => this.result && send(this.result.level));
    this.layOut([this.#output], this.panel.sections);
    this.boards.push(this.#sample, this.#guide);
    this.#output.element.before(this.#inputs);
    this.#showInputs();
  }

  async begin() {
    this.store.note({ learn: UNCONTROLLED.learn, sample: await sampleLevel("garden", post) });
  }

  /** Files that cannot be used leave the work as it was. @param {import("../shared/types.js").Upload[]} files @param {Call} call */
  async open(files, call) {
    const change = { ...UNCONTROLLED, source: DROPPED, files, wrap: START.wrap };
    const attempt = () => call("wfc/generate", request({ ...this.store.state, ...change }));
    try {
      await attempt();
    } catch (error) {
      if (!(error instanceof Error && asksFor(error, "pattern"))) throw error;
      change.learn = "patterns";
      await attempt();
      this.#excuses = ["this map is too poor to learn a style from, so its patterns are copied"];
    }
    this.store.set(change);
  }

  /** @param {string} format @param {Call} call */
  async export(format, call) {
    const file = inputFile(this.store.state, format);
    if (file) return { files: [file], notes: [] };
    return call("wfc/export", { format, request: request(this.store.state) });
  }

  /** The size of the last result, as the command line writes it. */
  size() {
    const level = this.result?.level;
    return level
      ? [level.width, level.height, ...(level.depth > 1 ? [level.depth] : [])].join("x")
      : "";
  }

  update() {
    const { state } = this.store;
    const isPainted = state.source === PAINTED;
    if (isPainted && !this.#wasPainted) this.tool = BRUSHES[0].name;
    this.#wasPainted = isPainted;
    this.setTools(isPainted ? SAMPLE_TOOLS : TOOLS);
    this.#showInputs();
    if (this.store.isDragging) return this.#lane.cancel();
    this.#lane.run(async (call) => {
      /** @type {import("./state.js").Generated} */
      const result = await call("wfc/generate", { ...request(state), trace: true, preview: true });
      const { picture, style } = result.preview;
      const shown = await drawable(result.level, picture);
      const learned = style ? await drawable(style.sample, style.picture) : undefined;
      if (state !== this.store.state) return;
      this.result = result;
      this.learned = learned;
      this.#accept(result, shown);
    });
  }

  #showInputs() {
    this.#sample.show();
    this.#guide.show();
    this.#inputs.hidden = this.#sample.element.hidden && this.#guide.element.hidden;
  }

  /** @param {import("./state.js").Generated} result @param {import("./preview.js").Drawable} shown */
  #accept(result, shown) {
    const projector = result.film ? new Projector(result.film, result.level) : undefined;
    const length = projector?.length ?? 0;
    const describe = (/** @type {number} */ step) =>
      result.film ? `Step ${grouped(step)} of ${grouped(length)}` : "No replay";
    this.transport.load({ length, rate: Math.max(30, length / SECONDS), describe });
    this.#output.load(shown, result.preview, projector);
    this.#showInputs();
    const [facts, source] = [
      [
        this.size(),
        `seed ${this.store.state.seed}`,
        counted(result.choices, "choice"),
        counted(result.repairs, "repair"),
        duration(result.seconds),
      ],
      result.sources.join(", "),
    ];
    const verdict = {
      solved: source,
      unsolvable: "No level can satisfy this",
      "gave-up": "Gave up",
    }[result.status];
    this.#output.say(verdict, result.reason ? `${capitalized(result.reason)}.` : facts.join(" · "));
    this.panel.show(result);
    this.form.show();
    this.notices.note([...this.#excuses.splice(0), ...result.notes]);
    this.setCommand(...commandLine(this.store.state, result));
    // Whoever paints a guide wants to see at once what a stroke did.
    const isStroke = this.store.state.guide !== this.#followed;
    this.#followed = this.store.state.guide;
    if (!isStroke && !prefersStillness.matches && !this.element.hidden) this.transport.play();
    this.render();
  }

  render() {
    this.#output.show();
    this.setKey([
      [swatch(css(theme.accent)), "Just chosen"],
      [swatch(css(theme.highlight)), "Narrowed by it"],
      ["A number counts a cell's candidates: hover to see them."],
    ]);
  }
}
