// Navigate: paint a map, and watch routes, fields, sight and crowds follow.

import { shapeOf } from "../generate/preview.js";
import { post } from "../shared/api.js";
import { Board } from "../shared/board.js";
import { BRUSHES, sampleLevel } from "../shared/level.js";
import { View } from "../shared/view.js";
import { Courier, groundOf } from "./courier.js";
import { CrowdScene } from "./crowd.js";
import { marked } from "./ends.js";
import { Ground } from "./ground.js";
import { originalToSend, plainMap, readMap, withPictures } from "./original.js";
import { panel } from "./panel.js";
import { RouteScene } from "./routes.js";
import { SightScene } from "./sight.js";
import { allowedWrap, mapFile, START, worldOf } from "./state.js";
import { valuesOf } from "./terrain.js";

/** @typedef {import("../shared/api.js").Call} Call */
/** @typedef {import("../shared/types.js").Level} Level */
/** @typedef {import("../shared/types.js").Upload} Upload */
/** @typedef {import("./state.js").State} State */

const PAN = { name: "Pan", key: "h" };
const PATIENCE = 600;
const TILED = ["tmx", "tmj", "json"];

/** @extends {View<State>} */
export class NavigateView extends View {
  ground = new Ground(this);
  routes = new RouteScene(this);
  crowd = new CrowdScene(this);
  /** @type {import("./scene.js").Scene} */
  scene = this.routes;
  /** @type {Record<string, import("./scene.js").Scene>} */
  #otherScenes = { view: new SightScene(this), crowd: this.crowd };
  /** The state that the boards were last drawn for. @type {Partial<State>} */
  #drawn = {};
  #toolNames = "";
  #courier = new Courier();

  /** @param {import("../shared/types.js").Catalog} catalog */
  constructor(catalog) {
    super("navigate", catalog, START);
    const [first, second] = [this.#board("Map", 0), this.#board("Map, by the second method", 1)];
    first.twins = [second];
    second.twins = [first];
    this.layOut([first, second], panel(this));
  }

  async begin() {
    const level = await sampleLevel("marsh", post);
    this.store.note({ ...plainMap(level), from: 14 * level.width + 5, to: 8 * level.width + 34 });
  }

  /** @param {State} saved */
  upgrade(saved) {
    return { ...saved, values: saved.values ?? valuesOf(saved.level) };
  }

  /** The cell under the pointer, on either board. */
  get hovered() {
    return this.boards[0].hovered ?? this.boards[1].hovered;
  }

  /** A lane for work that follows a drag. */
  liveLane() {
    return this.notices.lane(PATIENCE);
  }

  /** Asks a question about a state's map. @param {Call} call @param {string} route @param {State} state @param {object} question */
  ask(call, route, state, question) {
    return this.#courier.ask(call, route, worldOf(state), question);
  }

  /**
   * Takes on a level from Generate. One for Tiled or LDtk comes with `files`: the map, and then the
   * pictures that were made for it. `number` is its own in a project.
   * `linked` are the designer's files that it may name.
   * @param {Level} level @param {{wrap?: string, files?: Upload[], number?: number, linked?: Upload[]}} origin
   */
  async adopt(level, { wrap, files, number, linked = [] } = {}) {
    await this.start();
    if (!files) return this.#take(plainMap(level), post, { wrap });
    const [map, ...made] = files.map(({ name }) => name);
    const { opened } = await readMap([...linked, ...files], post, { map, level: number, made });
    return this.#take(opened, post, { wrap });
  }

  /** @param {string} name */
  openSample(name) {
    this.fileLane.run(async (call) => this.#take(plainMap(await sampleLevel(name, call)), call));
  }

  /** @param {number} width @param {number} height */
  openBlank(width, height) {
    const [{ layout }, cells] = [this.store.state, Array(width * height).fill(0)];
    const blank = plainMap({ width, height, layout, legend: [BRUSHES[1].tile], cells });
    this.fileLane.run((call) => this.#take(blank, call, { from: 0, to: cells.length - 1 }));
  }

  /** @param {Upload[]} files @param {Call} call */
  async open(files, call) {
    const { state } = this.store;
    if (state.original && files.every(({ name }) => state.original?.missing.includes(name))) {
      this.store.set(await withPictures(state, state.original, files, call));
      return this.#advise([]);
    }
    const { opened, notes } = await readMap(files, call);
    return this.#take(opened, call, { notes });
  }

  /**
   * Begins on a new map. Its ends are on its marks, or else far apart in one region.
   * @param {import("./original.js").Opened} opened @param {Call} call
   * @param {{wrap?: string, from?: number, to?: number, notes?: string[]}} known
   */
  async #take(opened, call, known = {}) {
    const { level } = opened;
    const { from = marked(level, "from"), to = marked(level, "to"), notes = [] } = known;
    const [{ rules, unitSize }, { layout }] = [START, level];
    const wrap = allowedWrap(level, layout, known.wrap ?? START.wrap);
    const change = { ...opened, rules, unitSize, layout, wrap, crowd: null };
    const ends = await this.ask(
      call,
      "path/survey",
      { ...this.store.state, ...change },
      { from, to },
    );
    const [method, rival] = [START.method, START.rival];
    this.store.set({ ...change, from: ends.from, to: ends.to, method, rival });
    this.#advise(notes);
  }

  /** @param {string[]} notes What the reader said of the map. */
  #advise(notes) {
    const { level, original } = this.store.state;
    const missing = original?.missing.join(", ");
    const isOpen = level.legend.length > 1 && level.legend.every((tile) => tile.cost === 1);
    const step = "click a tile with “Mark tile”, or tick it under “Walls and costs”";
    this.notices.note([
      ...notes,
      ...(missing ? [`to see the map's tiles, drop ${missing} here too`] : []),
      ...(isOpen ? [`nothing is a wall yet: ${step}`] : []),
    ]);
  }

  joinEnds() {
    this.fileLane.run(async (call) => {
      const { state } = this.store;
      const { from, to } = await this.ask(call, "path/survey", state, {
        unit_size: state.unitSize,
      });
      this.store.set({ from, to });
    });
  }

  /** @param {string} format @param {Call} call */
  async export(format, call) {
    const { state } = this.store;
    const { original, tint } = state;
    const request = {
      ...groundOf(worldOf(state), !original),
      ...this.scene.question(),
      original: originalToSend(state),
      tint,
    };
    const download = await call("path/export", { format, request });
    if (original && (original.format === "ldtk" ? ["ldtk"] : TILED).includes(format)) {
      download.files.push(...original.files.filter(({ name }) => original.made.includes(name)));
      if (original.made.length === 0)
        download.notes.push("move it to your map's own folder, where it finds its tilesets");
    }
    return download;
  }

  update() {
    const { level, layout, original, show } = this.store.state;
    const [scene, { key }] = [this.#otherScenes[show] ?? this.routes, this.boards[0].geometry];
    const shape = original ? shapeOf(level, original) : { ...level, layout };
    const [before, isOther] = [this.scene, scene !== this.scene];
    this.scene = scene;
    for (const board of this.boards) board.setShape(shape);
    if (isOther || key !== this.boards[0].geometry.key) {
      before.lane.cancel();
      before.forget();
      this.form.show();
    }
    const tools = [...this.ground.tools, ...scene.tools, PAN];
    const toolNames = tools.map(({ name }) => name).join();
    if (toolNames !== this.#toolNames) this.setTools(tools);
    this.#toolNames = toolNames;
    if (isOther && scene.firstTool) this.pick(scene.firstTool);
    this.ground.load();
    scene.update();
  }

  seek() {
    this.scene.seek();
    this.render();
  }

  render() {
    const [{ state }, { scene }] = [this.store, this];
    if (state.level !== this.#drawn.level || state.tint !== this.#drawn.tint) this.redraw();
    this.#drawn = state;
    this.boards.forEach((board, index) => {
      board.element.hidden = index >= scene.boards;
      board.say(...scene.caption(index));
      board.drawOver();
    });
    this.setKey([...this.ground.key(), ...scene.key()]);
    this.setCommand(scene.command(), [mapFile(state)]);
  }

  redraw() {
    for (const board of this.boards) board.draw();
  }

  /** @param {string} label @param {number} index */
  #board(label, index) {
    /** @type {Board} */
    const board = new Board(label, {
      under: (pen) => {
        this.ground.draw(pen);
        this.scene.under(pen, index);
      },
      over: (pen) => {
        this.ground.drawChosen(pen, board.hovered);
        this.scene.over(pen, index, board.hovered);
      },
      press: (cell, reach) =>
        this.scene.press(cell, reach) ?? this.ground.press(cell, (each) => this.scene.stands(each)),
      hover: () => this.scene.hover(board.hovered),
      tip: (cell) => {
        const parts = [...this.ground.describe(cell), ...this.scene.describe(cell)];
        return this.store.isDragging ? [] : [parts.filter(Boolean).join(" · ")];
      },
    });
    return board;
  }
}
