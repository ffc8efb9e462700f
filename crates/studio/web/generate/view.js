// Generate: watch a level collapse, and steer it with pins and refills.

import { post } from "../shared/api.js";
import { Board } from "../shared/board.js";
import { BLACK, css, theme, WHITE } from "../shared/colors.js";
import { swatch } from "../shared/dom.js";
import {
  BRUSHES,
  describeCell,
  drawTiles,
  loadSprites,
  painted,
  sampleLevel,
  tileColor,
} from "../shared/level.js";
import { View } from "../shared/view.js";
import { capitalized, cellName, counted, duration, grouped } from "../shared/words.js";
import { Projector } from "./film.js";
import { Panel } from "./panel.js";
import {
  commandLine,
  DROPPED,
  PAINTED,
  request,
  START,
  sampleFile,
  UNCONTROLLED,
} from "./state.js";

/** @typedef {import("../shared/types.js").Level} Level */
/** @typedef {import("../shared/api.js").Call} Call */
/** @typedef {import("../shared/pen.js").Pen} Pen */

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
  /** @type {Projector | undefined} */
  #projector;
  /** The corners of the region that is being dragged out. @type {[number, number] | undefined} */
  #selection;
  #lane = this.notices.lane();
  #sample = new Board("Sample", {
    under: (pen) =>
      drawTiles(pen, this.store.state.sample.legend, (cell) => this.store.state.sample.cells[cell]),
    press: (cell) => this.#paintSample(cell),
  });
  #output = new Board("Generated level", {
    under: (pen) => this.#drawLevel(pen),
    over: (pen) => this.#drawControls(pen),
    press: (cell) => this.#press(cell),
    tip: (cell) => this.#describe(cell),
  });
  #panel;

  /** @param {import("../shared/types.js").Catalog} catalog @param {(level: Level) => void} send */
  constructor(catalog, send) {
    super("generate", catalog, START);
    this.#panel = new Panel(this, () => this.result && send(this.result.level));
    this.#sample.element.classList.add("minor");
    this.#sample.say("Sample", "Paint here");
    this.layOut([this.#sample, this.#output], this.#panel.sections);
  }

  async begin() {
    this.store.note({ sample: await sampleLevel("garden", post) });
  }

  /** Files that cannot be used leave the work as it was. @param {import("../shared/types.js").Upload[]} files @param {Call} call */
  async open(files, call) {
    const change = { ...UNCONTROLLED, source: DROPPED, files, wrap: START.wrap };
    await call("wfc/generate", request({ ...this.store.state, ...change }));
    this.store.set(change);
  }

  /** @param {string} format @param {Call} call */
  async export(format, call) {
    if (format === "sample") return { files: [sampleFile(this.store.state.sample)], notes: [] };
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
    if (isPainted && this.#sample.element.hidden) this.tool = BRUSHES[0].name;
    this.#sample.element.hidden = !isPainted;
    this.#sample.setShape(state.sample);
    this.#sample.draw();
    this.setTools(isPainted ? SAMPLE_TOOLS : TOOLS);
    if (this.store.isDragging) return this.#lane.cancel();
    this.#lane.run(async (call) => {
      /** @type {import("./state.js").Generated} */
      const result = await call("wfc/generate", { ...request(state), trace: true });
      await loadSprites(result.level.legend);
      if (state === this.store.state) this.#accept(result);
    });
  }

  /** @param {import("./state.js").Generated} result */
  #accept(result) {
    this.result = result;
    this.#projector = result.film ? new Projector(result.film, result.level) : undefined;
    const length = this.#projector?.length ?? 0;
    const describe = (/** @type {number} */ step) =>
      result.film ? `Step ${grouped(step)} of ${grouped(length)}` : "No replay";
    this.transport.load({ length, rate: Math.max(30, length / SECONDS), describe });
    this.#output.setShape(result.level);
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
    this.#panel.show(result);
    this.form.show();
    this.notices.note(result.notes);
    this.setCommand(...commandLine(this.store.state, result));
    if (!prefersStillness.matches && !this.element.hidden) this.transport.play();
    this.render();
  }

  render() {
    this.#projector?.seek(this.transport.position);
    this.#output.draw();
    this.setKey([
      [swatch(css(theme.accent)), "Just chosen"],
      [swatch(css(theme.highlight)), "Narrowed by it"],
      ["A number counts a cell's candidates: hover to see them."],
    ]);
  }

  /** The first cell of the layer on show. */
  get #first() {
    return this.#panel.layer * this.#output.geometry.count;
  }

  /** A cell of the layer on show, as the command line names it. @param {number} cell */
  #name(cell) {
    return (
      cellName(this.#output.geometry, cell) +
      ((this.result?.level.depth ?? 1) > 1 ? `,${this.#panel.layer}` : "")
    );
  }

  /** The cell of this name, if it is in the layer on show. @param {string} name */
  #cell(name) {
    const [x, y, z = 0] = name.split(",").map(Number);
    return z === this.#panel.layer ? y * this.#output.geometry.width + x : undefined;
  }

  /** @param {Pen} pen */
  #drawLevel(pen) {
    if (!this.result) return;
    const [{ level, status }, first] = [this.result, this.#first];
    if (this.#projector && !this.transport.isAtEnd) this.#projector.draw(pen, first);
    else
      drawTiles(
        pen,
        level.legend,
        (cell) => (status === "solved" ? level.cells[first + cell] : -1),
        () => theme.floor,
      );
  }

  /** @param {Pen} pen */
  #drawControls(pen) {
    if (!this.result) return;
    const { pins, fill } = this.store.state;
    if (!this.transport.isAtEnd) this.#projector?.drawChanges(pen, this.#first);
    const [from, to] =
      this.#selection ?? fill?.erase.split(":").map((name) => this.#cell(name)) ?? [];
    if (from !== undefined && to !== undefined)
      drawRegion(pen, from, to, this.#selection !== undefined);
    for (const [name, value] of Object.entries(pins)) {
      const [cell, tile] = [
        this.#cell(name),
        this.result.level.legend.find((each) => each.name === value),
      ];
      if (cell === undefined || !tile) continue;
      pen.token(cell, Math.max(4, pen.scale * 0.26), BLACK, { rim: BLACK });
      pen.token(cell, Math.max(4, pen.scale * 0.26) - 1, tileColor(tile), {
        rim: WHITE,
        rimWidth: 2,
      });
    }
    const culprit = (this.result.cell ?? -1) - this.#first;
    if (culprit >= 0 && culprit < pen.geometry.count)
      pen.outline([culprit], css(theme.goal), 3, 1.2);
  }

  /** @param {number} cell */
  #describe(cell) {
    if (!this.result || this.store.isDragging || this.#selection) return [];
    const [{ level, status }, name] = [this.result, this.#name(cell)];
    if (this.#projector && !this.transport.isAtEnd)
      return this.#projector.describe(this.#first + cell, name);
    const pin = name in this.store.state.pins ? ` · pinned to ${this.store.state.pins[name]}` : "";
    if (status !== "solved") return [name + pin];
    return [
      (level.depth > 1
        ? `${name} · ${level.legend[level.cells[this.#first + cell]].name}`
        : describeCell(level, cell)) + pin,
    ];
  }

  /** @param {number} cell */
  #press(cell) {
    if (!this.result) return;
    if (this.tool === "Erase and refill")
      return this.result.status === "solved" ? this.#select(cell) : undefined;
    if (this.tool !== "Pin" && this.tool !== "Unpin") return;
    return this.stroke(cell, (cells) => {
      const pins = { ...this.store.state.pins };
      for (const name of cells.map((each) => this.#name(each))) {
        if (this.tool === "Pin") pins[name] = this.#panel.brush;
        else delete pins[name];
      }
      if (JSON.stringify(pins) === JSON.stringify(this.store.state.pins)) return;
      // A pin on the part that a refill keeps could not take.
      const fill = cells.every((each) => this.#isErased(each)) ? this.store.state.fill : null;
      this.store.set({ pins, fill });
    });
  }

  /** @param {number} cell */
  #isErased(cell) {
    const [from, to] =
      this.store.state.fill?.erase.split(":").map((name) => this.#cell(name)) ?? [];
    return (
      from !== undefined &&
      to !== undefined &&
      between(this.#output.geometry, from, to).includes(cell)
    );
  }

  /** @param {number} first @returns {import("../shared/board.js").Drag} */
  #select(first) {
    let last = first;
    const move = (/** @type {number[]} */ cells) => {
      last = cells.at(-1) ?? last;
      this.#selection = [first, last];
      this.#output.drawOver();
    };
    const end = (/** @type {boolean} */ keep) => {
      this.#selection = undefined;
      this.#output.drawOver();
      if (!keep || !this.result || first === last) return;
      const fill = {
        cells: this.result.level.cells,
        tiles: this.result.level.legend.flatMap(({ tiles }) => (tiles ? [tiles] : [])),
        size: this.size(),
        erase: `${this.#name(first)}:${this.#name(last)}`,
      };
      // With the same seed, erasing one region twice would bring back the same cells.
      this.store.set({ fill, seed: this.store.state.seed + 1 });
    };
    return { move, end };
  }

  /** @param {number} cell */
  #paintSample(cell) {
    const brush = BRUSHES.find(({ name }) => name === this.tool);
    if (!brush) return;
    return this.stroke(cell, (cells) => {
      const sample = painted(this.store.state.sample, cells, brush.tile);
      if (sample !== this.store.state.sample) this.store.set({ sample, fill: null });
    });
  }
}

/** The cells of the rectangle with these corners. @param {{width: number}} shape @param {number} from @param {number} to */
function between({ width }, from, to) {
  const span = (/** @type {number} */ a, /** @type {number} */ b) =>
    Array.from({ length: Math.abs(a - b) + 1 }, (_, step) => Math.min(a, b) + step);
  const columns = span(from % width, to % width);
  return span(Math.floor(from / width), Math.floor(to / width)).flatMap((y) =>
    columns.map((x) => y * width + x),
  );
}

/** @param {Pen} pen @param {number} from @param {number} to @param {boolean} isVeiled */
function drawRegion(pen, from, to, isVeiled) {
  if (isVeiled) pen.fill(between(pen.geometry, from, to), css(theme.panel, 0.75));
  const [[fromX, fromY], [toX, toY]] = [pen.at(from), pen.at(to)];
  pen.context.beginPath();
  pen.context.rect(
    Math.min(fromX, toX) - pen.scale / 2,
    Math.min(fromY, toY) - pen.scale / 2,
    Math.abs(toX - fromX) + pen.scale,
    Math.abs(toY - fromY) + pen.scale,
  );
  pen.stroke(css(BLACK), 2);
  pen.context.setLineDash([5, 7]);
  pen.stroke(css(WHITE), 2);
  pen.context.setLineDash([]);
}
