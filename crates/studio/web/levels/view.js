// Levels: sketch a level or open one, see its structure, furnish it, and watch it played through.

import { settled } from "../generate/asking.js";
import { drawable, drawLevel, shapeOf } from "../generate/preview.js";
import { asksFor } from "../shared/api.js";
import { Board } from "../shared/board.js";
import { readFiles } from "../shared/files.js";
import { BRUSHES, painted, textFile } from "../shared/level.js";
import { View } from "../shared/view.js";
import { counted, grouped } from "../shared/words.js";
import { cellsOf, drawMarks, drawStructure, drawThings, structureKey, thingsKey } from "./paint.js";
import { sections } from "./panel.js";
import { commandLine, furnishFlags, linkedFiles, sketchRequest, subject } from "./request.js";
import { DRAWN, DROPPED, isSketched, START, UNPLACED, UNSHAPED } from "./state.js";

/** @typedef {import("../shared/api.js").Call} Call */
/** @typedef {import("../shared/pen.js").Pen} Pen */
/** @typedef {import("../shared/types.js").Upload} Upload */
/** @typedef {import("./state.js").State} State */

/**
 * A map, and what was found in it.
 * @typedef {object} Scene
 * @property {unknown[]} key What it follows from.
 * @property {import("./request.js").Sketched} [sketched]
 * @property {import("./request.js").Inspected} found
 * @property {import("../generate/preview.js").Drawable} shown
 * @property {boolean} isText It can be painted on, and saved as text, without loss.
 */

const TOOLS = [
  { name: "Pan", key: "h" },
  { name: "Start", key: "s" },
  { name: "Exit", key: "x" },
];
const TEXT_TOOLS = [...TOOLS, ...BRUSHES.slice(0, 2)];

/** How long a walk through a level plays for, at most. */
const SECONDS = 12;

/** @param {State} state */
function keyOf(state) {
  const { source, drawn, files, reading, wall, tiles } = state;
  if (!isSketched(state)) return [source, drawn, files, reading, wall];
  return [JSON.stringify(sketchRequest({ ...state, tiles: [] })), tiles, wall];
}

/** @param {State} state @param {Call} call @returns {Promise<Scene>} */
async function sceneOf(state, call) {
  const sketched = isSketched(state) ? await call("level/sketch", sketchRequest(state)) : undefined;
  /** @type {Scene["found"]} */
  const found = await call("level/inspect", { ...subject(state, sketched), preview: true });
  const { level, picture } = found.preview;
  if ((level.depth ?? 1) > 1) throw new Error("this view shows flat maps, and this has layers");
  const own = state.source === DRAWN ? state.drawn : sketched && !state.dress && sketched.plan;
  const shown = await drawable(own || level, picture);
  return { key: keyOf(state), sketched, found, shown, isText: Boolean(own) };
}

/** @extends {View<State>} */
export class LevelsView extends View {
  /** @type {import("./request.js").Furnished | undefined} */
  furnished;
  /** @type {Scene | undefined} */
  #scene;
  #lane = this.notices.lane();
  #board = new Board("Level", {
    under: (pen) => this.#drawMap(pen),
    over: (pen) => this.#drawThings(pen),
    press: (cell) => this.#press(cell),
    tip: (cell) => this.#describe(cell),
  });
  #send;

  /** @param {import("../shared/types.js").Catalog} catalog @param {import("../generate/view.js").Send} send */
  constructor(catalog, send) {
    super("levels", catalog, START);
    this.#send = send;
    this.layOut([this.#board], sections(this));
    this.setTools(TOOLS);
  }

  /** @param {Upload[]} files @param {Call} call */
  open(files, call) {
    return this.#take({ ...UNSHAPED, source: DROPPED, files }, "reading", call);
  }

  /** @param {File[]} files */
  openTiles(files) {
    if (files.length === 0) return;
    this.fileLane.run(async (call) => {
      const tiles = await readFiles(files, this.catalog.limits.request_bytes);
      await this.#take({ ...UNPLACED, dress: DROPPED, tiles }, "tilesReading", call);
    });
  }

  /**
   * Asks what new files leave in doubt. Those that cannot be used leave the work as it was.
   * @param {Partial<State>} change @param {"reading" | "tilesReading"} key @param {Call} call
   */
  async #take(change, key, call) {
    for (let answers = {}; ; ) {
      const whole = { ...change, wall: "", [key]: answers };
      try {
        this.#scene = await sceneOf({ ...this.store.state, ...whole }, call);
        return this.store.set(whole);
      } catch (error) {
        // The panel has a place for the walls.
        if (asksFor(error, "wall")) return this.store.set(whole);
        const answer = settled(error);
        if (!answer) throw error;
        answers = { ...answers, ...answer };
      }
    }
  }

  /** @param {string} format @param {Call} call */
  async export(format, call) {
    const { state } = this.store;
    if (format === "drawn" && state.drawn)
      return { files: [textFile("level.txt", state.drawn)], notes: [] };
    const { sketched } = await this.#sceneFor(state, call);
    const request = { ...subject(state, sketched), ...furnishFlags(state) };
    return call("level/export", { format, request });
  }

  sendOn() {
    this.saveLane.run(async (call) => {
      const { state } = this.store;
      const { shown, found } = await this.#sceneFor(state, call);
      const format = /\.(txt|ldtk)$/.exec(found.map)?.[1] ?? "tmx";
      const { files, level: number } = await this.export(format, call);
      await this.#send(shown.level, { wrap: "none", files, number, linked: linkedFiles(state) });
    });
  }

  /** @param {State} state @param {Call} call */
  async #sceneFor(state, call) {
    const isKnown = keyOf(state).every((part, index) => part === this.#scene?.key[index]);
    return isKnown && this.#scene ? this.#scene : sceneOf(state, call);
  }

  update() {
    const { state } = this.store;
    if (this.store.isDragging) return this.#lane.cancel();
    this.#lane.run(async (call) => {
      /** @type {Scene | undefined} */
      let scene;
      let furnished;
      try {
        scene = await this.#sceneFor(state, call);
        const request = { ...subject(state, scene.sketched), ...furnishFlags(state) };
        furnished = await call("level/furnish", request);
      } finally {
        // A map that cannot be furnished is shown all the same, so that one can see why.
        if (state === this.store.state && !this.store.isDragging) this.#accept(scene, furnished);
      }
    });
  }

  /** @param {Scene | undefined} scene @param {import("./request.js").Furnished | undefined} furnished */
  #accept(scene, furnished) {
    const { state } = this.store;
    [this.#scene, this.furnished] = [scene, furnished];
    const length = furnished && state.show === "things" ? furnished.route.length - 1 : 0;
    const describe = (/** @type {number} */ step) =>
      length ? `Step ${grouped(step)} of ${grouped(length)}` : "No walk";
    this.transport.load({ length, rate: Math.max(15, length / SECONDS), describe });
    this.setTools(scene?.isText ? TEXT_TOOLS : TOOLS);
    if (scene) {
      const { found, sketched, shown } = scene;
      this.#board.setShape(shapeOf(shown.level, found.preview));
      this.setCommand(...commandLine(state, found.map, sketched));
      const notes = scene.isText ? [] : [...(sketched?.notes ?? []), ...found.notes];
      const later = furnished?.notes.filter((note) => !found.notes.includes(note)) ?? [];
      this.notices.note([...notes, ...later]);
    }
    this.form.show();
    this.render();
  }

  /** Without things, it is the structure that is on show. */
  get #things() {
    return this.store.state.show === "things" ? this.furnished : undefined;
  }

  seek() {
    this.#board.drawOver();
  }

  render() {
    const [found, things] = [this.#scene?.found, this.#things];
    this.#board.draw();
    this.setKey(things ? thingsKey(things) : found ? structureKey() : []);
    if (!found) return this.#board.say("No level");
    const facts = things
      ? [
          `${counted(things.distance, "step")} from the start to the exit`,
          `${grouped(things.route.length - 1)} to play through`,
        ]
      : [
          counted(found.dead_ends.length, "dead end"),
          counted(found.chokepoints.length, "chokepoint"),
          counted(found.regions.length, "region"),
          `${counted(found.farthest?.steps ?? 0, "step")} across`,
        ];
    const third = things ? [counted(things.locks.length, "lock")] : [];
    const title = [counted(found.rooms.length, "room"), counted(found.loops, "loop"), ...third];
    this.#board.say(title.join(", "), facts.join(" · "));
  }

  /** @param {Pen} pen */
  #drawMap(pen) {
    if (!this.#scene) return;
    const { source, drawn } = this.store.state;
    const shown =
      source === DRAWN && drawn && this.#scene.isText ? { level: drawn } : this.#scene.shown;
    if (shown.level.cells.length !== pen.geometry.count) return;
    drawLevel(pen, shown);
    drawMarks(pen, shown.level);
    if (!this.#things && !this.store.isDragging) drawStructure(pen, this.#scene.found);
  }

  /** @param {Pen} pen */
  #drawThings(pen) {
    if (this.#scene && this.#things && !this.store.isDragging)
      drawThings(pen, this.#scene.found, this.#things, this.transport.position);
  }

  /** A cell as the map's file names it. @param {Scene} scene @param {number} cell */
  #name({ found: { preview } }, cell) {
    const [{ width }, [left, top]] = [preview.level, preview.origin];
    return `${left + (cell % width)},${top + Math.floor(cell / width)}`;
  }

  /** @param {number} cell */
  #press(cell) {
    const scene = this.#scene;
    if (!scene || this.tool === "Pan") return;
    const brush = BRUSHES.find(({ name }) => name === this.tool);
    if (!brush) {
      this.store.set({ [this.tool.toLowerCase()]: this.#name(scene, cell), show: "things" });
      return {};
    }
    const { source, drawn } = this.store.state;
    let level = (source === DRAWN && drawn) || scene.shown.level;
    return this.stroke(cell, (cells) => {
      const changed = painted(level, cells, brush.tile);
      if (changed !== level) this.store.set({ source: DRAWN, drawn: changed });
      level = changed;
    });
  }

  /** @param {number} cell */
  #describe(cell) {
    if (!this.#scene || this.store.isDragging) return [];
    const { found } = this.#scene;
    const [{ level, labels }, cellOf] = [found.preview, cellsOf(found)];
    const isHere = (/** @type {import("./request.js").At} */ at) => cellOf(at) === cell;
    const room = labels[cell];
    const joins = found.joins.filter(({ rooms }) => rooms.includes(room));
    const others = joins.flatMap(({ rooms }) => rooms).filter((other) => other !== room);
    const facts = [
      this.#name(this.#scene, cell),
      level.legend[level.cells[cell]].cost === null && "wall",
      this.#things?.things.find(({ at }) => isHere(at))?.name,
      room >= 0 && `room ${room}, of ${counted(found.rooms[room].cells, "cell")}`,
      others.length > 0 && `joins ${others.slice(0, 12).join(", ")}`,
      found.chokepoints.some(isHere) && "chokepoint",
      found.dead_ends.some(isHere) && "dead end",
    ];
    return [facts.filter(Boolean).join(" · ")];
  }
}
