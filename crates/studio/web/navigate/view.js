// Navigate: paint a map, and watch routes, searches and fields follow.

import { post } from "../shared/api.js";
import { Board } from "../shared/board.js";
import { css, gradient, ramp, theme } from "../shared/colors.js";
import { swatch } from "../shared/dom.js";
import {
  BRUSHES,
  describeCell,
  drawTiles,
  isPlain,
  loadSprites,
  painted,
  readLevel,
  sampleLevel,
} from "../shared/level.js";
import { View } from "../shared/view.js";
import { cellName, command, counted, duration, grouped, rounded } from "../shared/words.js";
import { Courier } from "./courier.js";
import { drawEnds, drawField, drawNeighbors, drawRoute, drawSearch } from "./paint.js";
import { METHODS, panel } from "./panel.js";

/** @typedef {import("../shared/types.js").Level} Level */
/** @typedef {import("../shared/api.js").Call} Call */
/** @typedef {import("../shared/pen.js").Pen} Pen */

/**
 * @typedef {object} Found
 * @property {string} status
 * @property {number | null} cost
 * @property {number | null} [smooth_cost]
 * @property {number[]} path
 * @property {number[]} waypoints
 * @property {string} algorithm
 * @property {boolean} optimal
 * @property {number} expanded
 * @property {number} seconds
 * @property {import("./paint.js").Trace | null} trace
 */

/** @typedef {{routes: (Found | undefined)[], field?: import("./paint.js").Field, most?: number}} Answer */

const START = {
  level: /** @type {Level} */ ({
    width: 1,
    height: 1,
    layout: "square",
    legend: [BRUSHES[1].tile],
    cells: [0],
  }),
  /** It overrides the level's own. */
  layout: "square",
  from: 0,
  to: 0,
  wrap: "none",
  diagonal: "no-walls",
  method: "astar",
  rival: "",
  show: "search",
  range: 14,
  turnCost: 0,
  smooth: false,
};

const TOOLS = [
  ...BRUSHES,
  { name: "Start", key: "s", look: "var(--start)" },
  { name: "Goal", key: "g", look: "var(--goal)" },
  { name: "Pan", key: "h" },
];

/** On a larger map, a drag moves only the route, and the search or field follows when it ends. */
const MOST_LIVE_CELLS = 128 * 128;
const FIELD_STEPS = 100;
const PATIENCE = 600;

const START_MARKS = ["S", "s", "@", "<", "A"];
const GOAL_MARKS = ["E", "e", "G", "g", "F", ">", "B"];

/** The cell of the first of `marks` that only one open cell holds. @param {Level} level @param {string[]} marks */
function marked({ legend, cells }, marks) {
  for (const mark of marks) {
    const entry = legend.findIndex((tile) => tile.name === mark && tile.cost !== null);
    const cell = cells.indexOf(entry);
    if (cell >= 0 && cell === cells.lastIndexOf(entry)) return cell;
  }
}

/** @extends {View<typeof START>} */
export class NavigateView extends View {
  /** @type {Answer} */
  #answer = { routes: [] };
  /** @type {number[]} */
  #neighbors = [];
  /** What the lower canvases show. @type {unknown[]} */
  #drawn = [];
  #courier = new Courier();
  #lane = this.notices.lane(PATIENCE);
  #hoverLane = this.notices.lane(PATIENCE);
  #spriteLane = this.notices.lane();
  #distanceColor = ramp(this.catalog.ramps.distance);

  /** @param {import("../shared/types.js").Catalog} catalog */
  constructor(catalog) {
    super("navigate", catalog, START);
    const [first, second] = [this.#board("Map", 0), this.#board("Map, by the second method", 1)];
    first.twins = [second];
    second.twins = [first];
    this.layOut([first, second], panel(this));
    this.setTools(TOOLS);
  }

  async begin() {
    const level = await sampleLevel("marsh", post);
    this.store.note({ level, from: 14 * level.width + 5, to: 8 * level.width + 34 });
  }

  /**
   * Takes on a level, with the ends on its marks, or else on open cells toward opposite corners.
   * @param {Level} level
   */
  adopt(level) {
    const isOpen = (/** @type {number} */ index) => level.legend[index].cost !== null;
    const from = marked(level, START_MARKS) ?? Math.max(0, level.cells.findIndex(isOpen));
    const to = marked(level, GOAL_MARKS) ?? Math.max(0, level.cells.findLastIndex(isOpen));
    const { method, rival, wrap } = START;
    this.store.set({ level, layout: level.layout, from, to, method, rival, wrap });
    if (level.legend.length > 1 && level.legend.every((tile) => tile.cost === 1)) {
      this.notices.note(["every value costs 1: choose the walls under “Cost of each value”"]);
    }
  }

  /** @param {Level} level */
  setLevel(level) {
    if (level !== this.store.state.level) this.store.set({ level });
  }

  /** @param {string} name */
  openSample(name) {
    this.fileLane.run(async (call) => this.adopt(await sampleLevel(name, call)));
  }

  /** @param {import("../shared/types.js").Upload[]} files @param {Call} call */
  async open(files, call) {
    const { level, notes } = await readLevel(files, call);
    if ((level.depth ?? 1) > 1)
      throw new Error("this map has layers, and only `gridwise path` searches those");
    this.adopt(level);
    if (notes.length > 0) this.notices.note(notes);
  }

  /** @param {string} format @param {Call} call */
  export(format, call) {
    const { level, layout, wrap, method } = this.store.state;
    const world = { level: { ...level, layout }, wrap, diagonal: this.#diagonal() };
    return call("path/export", {
      format,
      request: { ...world, ...(this.#fieldQuestion() ?? this.#routeQuestion(method)) },
    });
  }

  #diagonal() {
    return this.store.state.layout.startsWith("hex") ? undefined : this.store.state.diagonal;
  }

  /** @param {string} algorithm */
  #routeQuestion(algorithm) {
    const { from, to, turnCost, smooth } = this.store.state;
    return { from, to, algorithm, turn_cost: turnCost, smooth };
  }

  /** The request for the field on show, if any. */
  #fieldQuestion() {
    const { show, from, to, range, turnCost } = this.store.state;
    const ends = { range: { from, range }, flow: { to } }[show];
    return ends && { ...ends, turn_cost: turnCost, facing: false };
  }

  update() {
    const { level, layout, wrap, method, rival, show } = this.store.state;
    const [world, fieldQuestion] = [
      { level, layout, wrap, diagonal: this.#diagonal() },
      this.#fieldQuestion(),
    ];
    const shapeBefore = this.boards[0].geometry.key;
    for (const board of this.boards) board.setShape({ ...level, layout });
    const shape = this.boards[0].geometry.key;
    if (shape !== shapeBefore) this.#accept({ routes: [] });
    if (level.legend !== this.#drawn[0])
      this.#spriteLane.run(() => loadSprites(level.legend).then(() => this.#redraw()));
    const isFull = !this.store.isDragging || level.cells.length <= MOST_LIVE_CELLS;
    this.#lane.run(async (call) => {
      const find = (/** @type {string} */ algorithm) =>
        this.#courier.ask(call, "path/find", world, {
          ...this.#routeQuestion(algorithm),
          trace: isFull && show === "search",
        });
      const asked = [
        isFull && fieldQuestion && this.#courier.ask(call, "path/field", world, fieldQuestion),
        find(method),
        rival && find(rival),
      ];
      // One method may be unsuited to the map while the other has an answer.
      const settled = await Promise.allSettled(asked);
      const [field, ...routes] = settled.map(
        (each) => (each.status === "fulfilled" && each.value) || undefined,
      );
      const failed = settled.find((each) => each.status === "rejected");
      if (failed?.reason.name !== "AbortError" && shape === this.boards[0].geometry.key)
        this.#accept({ routes, field });
      if (failed) throw failed.reason;
    });
  }

  /** @param {Answer} answer */
  #accept(answer) {
    const most = answer.field?.costs.reduce(
      (/** @type {number} */ top, cost) => Math.max(top, cost ?? 0),
      0,
    );
    this.#answer = { ...answer, most };
    const length =
      most === undefined
        ? Math.max(0, ...answer.routes.map((route) => route?.trace?.steps ?? 0))
        : FIELD_STEPS;
    const describe = (/** @type {number} */ step) =>
      most === undefined
        ? `Step ${grouped(step)} of ${grouped(length)}`
        : `Cost up to ${rounded((most * step) / length)}`;
    this.transport.load({ length, rate: Math.max(8, length / 6), describe });
    this.render();
  }

  render() {
    const { level, layout, method, rival } = this.store.state;
    const { routes, field } = this.#answer;
    this.boards[1].element.hidden = !rival;
    [method, rival].forEach(
      (name, index) => void this.boards[index].say(...this.#caption(name, routes[index])),
    );
    const drawn = [
      level.legend,
      level,
      layout,
      field,
      routes[0]?.trace,
      routes[1]?.trace,
      this.transport.position,
    ];
    if (drawn.some((part, index) => part !== this.#drawn[index])) this.#redraw();
    this.#drawn = drawn;
    for (const board of this.boards) board.drawOver();
    this.#showKey();
    this.#showCommand();
  }

  #redraw() {
    for (const board of this.boards) board.draw();
  }

  /** @param {string} method @param {Found | undefined} route @returns {[string, string]} */
  #caption(method, route) {
    const name = METHODS.find(([value]) => value === (route?.algorithm ?? method))?.[1] ?? method;
    if (!route) return [name, ""];
    const { field } = this.#answer;
    const verdict =
      route.status === "gave-up"
        ? "gave up at the time limit"
        : route.cost === null
          ? "no route"
          : `cost ${rounded(route.cost)}`;
    const facts = [
      typeof route.smooth_cost === "number" && `${rounded(route.smooth_cost)} smoothed`,
      route.path.length > 0 && counted(route.path.length - 1, "step"),
      field ? `${counted(field.reached, "cell")} reached` : `${grouped(route.expanded)} expanded`,
      duration((field ?? route).seconds),
      !route.optimal && "not always optimal",
    ];
    return [`${name}: ${verdict}`, facts.filter(Boolean).join(" · ")];
  }

  #showKey() {
    const { field, most = 0 } = this.#answer;
    const scale = [
      ["Cost 0", swatch(gradient(this.catalog.ramps.distance), "ramp"), rounded(most)],
    ];
    const search = [
      [swatch(css(theme.closed, 0.5)), "Closed: expanded"],
      [swatch(css(theme.open)), "Open: seen, still waiting"],
    ];
    const hasSideArrows = this.store.state.show === "flow" && field?.straight_on?.length;
    const parts = field ? scale : this.store.state.show === "search" ? search : [];
    this.setKey([
      ...parts,
      [
        swatch(css(theme.route)),
        hasSideArrows ? "Route, and where units under way keep straight on" : "Route",
      ],
      ["Drag S or G, or paint with the tools above."],
    ]);
  }

  #showCommand() {
    const { level, layout, from, to, wrap, method, show, range, turnCost, smooth } =
      this.store.state;
    const format = level.legend.every(isPlain) ? "txt" : "tmx";
    const [file, diagonal] = [`map.${format}`, this.#diagonal()];
    const ends = {
      from: show !== "flow" && cellName(level, from),
      to: show !== "range" && cellName(level, to),
    };
    const own = this.#fieldQuestion()
      ? { range: show === "range" && range }
      : { algorithm: method, "show-search": show === "search", smooth };
    const map = {
      layout: format === "txt" && layout !== "square" && layout,
      diagonal: diagonal !== START.diagonal && diagonal,
      wrap: wrap !== "none" && wrap,
      "turn-cost": turnCost > 0 && turnCost,
    };
    this.setCommand(
      command(["path", this.#fieldQuestion() ? "field" : "find", file], {
        ...ends,
        ...own,
        ...map,
      }),
      [[file, format]],
    );
  }

  /** @param {string} label @param {number} index */
  #board(label, index) {
    /** @type {Board} */
    const board = new Board(label, {
      under: (pen) => this.#drawGround(pen, this.#answer.routes[index]),
      over: (pen) => this.#drawFigures(pen, this.#answer.routes[index], board.hovered),
      press: (cell, reach) => this.#press(cell, reach),
      hover: () => this.#findNeighbors(board),
      tip: (cell) => (this.store.isDragging ? [] : [this.#describe(cell)]),
    });
    return board;
  }

  /** @param {Pen} pen @param {Found | undefined} route */
  #drawGround(pen, route) {
    const [{ level, show }, { field, most = 0 }, { position }] = [
      this.store.state,
      this.#answer,
      this.transport,
    ];
    drawTiles(pen, level.legend, (cell) => level.cells[cell]);
    if (route?.trace) drawSearch(pen, route.trace, position);
    const limit = this.transport.isAtEnd ? Infinity : (most * position) / FIELD_STEPS;
    if (field)
      drawField(pen, field, { limit, most, colorAt: this.#distanceColor, arrows: show === "flow" });
  }

  /** @param {Pen} pen @param {Found | undefined} route @param {number | undefined} hovered */
  #drawFigures(pen, route, hovered) {
    const { from, to, show } = this.store.state;
    const { position, length } = this.transport;
    if (position >= (route?.trace?.steps ?? length))
      drawRoute(
        pen,
        show === "range" ? [] : (route?.path ?? []),
        route?.smooth_cost ? route.waypoints : undefined,
      );
    else if (route?.trace && position > 0)
      pen.fill([route.trace.closed.indexOf(position)], css(theme.route));
    if (hovered !== undefined && !this.store.isDragging) drawNeighbors(pen, this.#neighbors);
    drawEnds(pen, from, to);
  }

  /** @param {number} cell */
  #describe(cell) {
    const cost = this.#answer.field?.costs[cell];
    const parts = [
      describeCell(this.store.state.level, cell),
      this.#neighbors.length > 0 && counted(this.#neighbors.length, "neighbour"),
      typeof cost === "number" && `distance ${rounded(cost)}`,
    ];
    return parts.filter(Boolean).join(" · ");
  }

  /** @param {Board} board */
  #findNeighbors(board) {
    const [{ level, layout, wrap }, cell] = [this.store.state, board.hovered];
    this.#neighbors = [];
    if (cell === undefined || this.store.isDragging) return;
    this.#hoverLane.run(async (call) => {
      const request = {
        size: `${level.width}x${level.height}`,
        layout,
        wrap,
        sides_only: this.#diagonal() === "never",
        cell,
      };
      /** @type {{neighbors: {cell: number}[]}} */
      const { neighbors } = await call("grid/neighbors", request);
      if (cell === board.hovered) this.#neighbors = neighbors.map((neighbor) => neighbor.cell);
      board.drawOver();
    });
  }

  /** @param {number} cell @param {number} reach */
  #press(cell, reach) {
    const { geometry } = this.boards[0];
    const isNear = (/** @type {"from" | "to"} */ end) => {
      const [[x, y], [endX, endY]] = [
        geometry.center(cell),
        geometry.center(this.store.state[end]),
      ];
      return Math.hypot(x - endX, y - endY) <= reach;
    };
    const grabbed = /** @type {const} */ (["from", "to"]).find(isNear);
    const end =
      grabbed ??
      /** @type {Record<string, "from" | "to">} */ ({ Start: "from", Goal: "to" })[this.tool];
    if (end) return this.stroke(cell, (cells) => this.#moveEnd(end, cells));
    const brush = BRUSHES.find(({ name }) => name === this.tool);
    if (!brush) return;
    // A stroke that starts on the brush's own tile erases.
    const isOwn = painted(this.store.state.level, [cell], brush.tile) === this.store.state.level;
    const tile = isOwn ? BRUSHES[1].tile : brush.tile;
    return this.stroke(cell, (cells) => {
      const { level, from, to } = this.store.state;
      this.setLevel(
        painted(
          level,
          cells.filter((each) => tile.cost !== null || (each !== from && each !== to)),
          tile,
        ),
      );
    });
  }

  /** An end stops at the last open cell that the pointer crossed. @param {"from" | "to"} end @param {number[]} cells */
  #moveEnd(end, cells) {
    const { level } = this.store.state;
    const cell = cells.findLast((each) => level.legend[level.cells[each]].cost !== null);
    if (cell !== undefined && cell !== this.store.state[end]) this.store.set({ [end]: cell });
  }
}
