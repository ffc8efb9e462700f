// The scenes of one unit: a route with its search, and the fields of range, flow and flight.

import { css, gradient, ramp, theme } from "../shared/colors.js";
import { swatch } from "../shared/dom.js";
import { counted, duration, grouped, rounded } from "../shared/words.js";
import { dragEnd, END_TOOLS } from "./ends.js";
import { Neighbors } from "./neighbors.js";
import { drawBody, drawField, drawGoal, drawRoute, drawSearch, drawStart } from "./paint.js";
import { Scene } from "./scene.js";
import { methodName, pathCommand, placeName } from "./state.js";

/** @typedef {import("../shared/pen.js").Pen} Pen */
/** @typedef {import("./paint.js").Field} Field */
/** @typedef {import("./state.js").State} State */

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

/** On a larger map, a drag moves only the route, and the search or field follows when it ends. */
const MOST_LIVE_CELLS = 128 * 128;
const FIELD_STEPS = 100;
/** It suits every map. */
const STAND_IN = "astar";

/** @param {State} state @param {string} algorithm */
const routeQuestion = ({ from, to, smooth, ...state }, algorithm) => ({
  from,
  to,
  algorithm,
  smooth,
  ...unitOf(state),
});

/** @param {Pick<State, "show" | "turnCost" | "unitSize">} state */
const unitOf = ({ show, turnCost, unitSize }) => ({
  turn_cost: (show !== "flee" && turnCost) || undefined,
  unit_size: unitSize > 1 ? unitSize : undefined,
});

/** The request for the field on show, if any. @param {State} state */
function fieldQuestion(state) {
  const { show, from, to, range, daring } = state;
  const flee = { flee: to, daring: Number(daring) };
  const sources = { range: { from, range }, flow: { to }, flee }[show];
  return sources && { ...sources, ...unitOf(state), facing: false };
}

/** The cells that a unit passes as it follows a field. @param {Field} field @param {number} from */
function followed({ next }, from) {
  const cells = new Set([from]);
  for (const cell of cells) cells.add(next[cell] ?? cell);
  return [...cells];
}

export class RouteScene extends Scene {
  tools = [END_TOOLS.from, END_TOOLS.to];
  /** For each method that cannot search this map, what it cannot honour. @type {Record<string, string>} */
  unsuited = {};
  /** @type {(Found | undefined)[]} */
  #routes = [];
  /** @type {(Field & {least: number, most: number}) | undefined} */
  #field;
  #neighbors = new Neighbors(this.view);
  #colorAt = ramp(this.view.catalog.ramps.distance);

  get boards() {
    return this.state.rival && this.state.show !== "flee" ? 2 : 1;
  }

  update() {
    const [asked, { view }] = [this.state, this];
    const isFull = !view.store.isDragging || asked.level.cells.length <= MOST_LIVE_CELLS;
    const methods = asked.show === "flee" ? [] : [asked.method, asked.rival].filter(Boolean);
    this.hover(view.hovered);
    this.lane.run(async (call) => {
      const state = await this.#survey(call, asked);
      const [question, trace] = [fieldQuestion(state), isFull && state.show === "search"];
      const find = (/** @type {string} */ method) =>
        view.ask(call, "path/find", state, { ...routeQuestion(state, this.#used(method)), trace });
      const [field, ...routes] = await Promise.all([
        isFull && question ? view.ask(call, "path/field", state, question) : undefined,
        ...methods.map(find),
      ]);
      this.#accept(routes, field);
    });
  }

  /** Learns which methods suit, and moves an end off ground where the unit cannot stand. @param {import("../shared/api.js").Call} call @param {State} state */
  async #survey(call, state) {
    const question = { from: state.from, to: state.to, ...unitOf(state) };
    const { from, to, unsuited } = await this.view.ask(call, "path/survey", state, question);
    const isMoved = from !== state.from || to !== state.to;
    if (isMoved && state === this.state) this.view.store.note({ from, to });
    this.unsuited = unsuited;
    this.view.form.show();
    return { ...state, from, to };
  }

  /** @param {string} method */
  #used(method) {
    return method in this.unsuited ? STAND_IN : method;
  }

  forget() {
    this.#accept([], undefined);
  }

  /** @param {Found[]} routes @param {Field | undefined} field */
  #accept(routes, field) {
    const costs = field?.costs.filter((cost) => cost !== null) ?? [];
    const least = costs.reduce((low, cost) => Math.min(low, cost), 0);
    const most = costs.reduce((high, cost) => Math.max(high, cost), least);
    const traces = routes.map((route) => route.trace?.steps ?? 0);
    const length = field ? FIELD_STEPS : Math.max(0, ...traces);
    const describe = (/** @type {number} */ step) => {
      if (field) return `Cost up to ${rounded(this.#costAfter(step))}`;
      return length > 0 ? `Step ${grouped(step)} of ${grouped(length)}` : "No replay";
    };
    const wasBare = !this.#field && !this.#routes[0]?.trace;
    this.#routes = routes;
    this.#field = field && { ...field, least, most };
    this.view.transport.load({ length, rate: Math.max(8, length / 6), describe });
    if (length > 0 || !wasBare) this.view.redraw();
    this.view.render();
  }

  /** How far the field has spread at a step of the transport. @param {number} step */
  #costAfter(step) {
    const { least = 0, most = 0 } = this.#field ?? {};
    return least + ((most - least) * step) / FIELD_STEPS;
  }

  /** @param {number | undefined} cell */
  hover(cell) {
    this.#neighbors.update(cell);
  }

  seek() {
    this.view.redraw();
  }

  /** @param {Pen} pen @param {number} board */
  under(pen, board) {
    const [{ position, isAtEnd }, trace] = [this.view.transport, this.#routes[board]?.trace];
    if (trace) drawSearch(pen, trace, position);
    if (!this.#field) return;
    const { least, most } = this.#field;
    drawField(pen, this.#field, {
      limit: isAtEnd ? Infinity : this.#costAfter(position),
      colorOf: (cost) => this.#colorAt((cost - least) / (most - least)),
      arrows: this.state.show !== "range",
    });
  }

  /** @param {Pen} pen @param {number} board @param {number | undefined} hovered */
  over(pen, board, hovered) {
    const [{ from, to, show, layout, unitSize }, route] = [this.state, this.#routes[board]];
    const { position, length } = this.view.transport;
    if (position < (route?.trace?.steps ?? length)) {
      if (route?.trace && position > 0)
        pen.fill([route.trace.closed.indexOf(position)], css(theme.route));
    } else if (show === "flee" && this.#field) drawRoute(pen, followed(this.#field, from));
    else if (show !== "range" && route) {
      drawBody(pen, route.path, layout, unitSize, css(theme.route, 0.22));
      drawRoute(pen, route.path, route.smooth_cost ? route.waypoints : undefined);
    }
    drawBody(pen, [from], layout, unitSize, css(theme.start, 0.5));
    drawBody(pen, [to], layout, unitSize, css(theme.goal, 0.5));
    this.#neighbors.draw(pen, hovered);
    drawGoal(pen, to, show === "flee" ? "T" : "G");
    drawStart(pen, from);
  }

  /** @param {number} cell @param {number} reach */
  press(cell, reach) {
    return dragEnd(this.view, ["from", "to"], cell, reach);
  }

  /** @param {number} cell */
  stands(cell) {
    return cell === this.state.from || cell === this.state.to;
  }

  /** @param {number} cell */
  describe(cell) {
    const [cost, word] = [
      this.#field?.costs[cell],
      this.state.show === "flee" ? "flight cost" : "distance",
    ];
    return [this.#neighbors.describe(cell), typeof cost === "number" && `${word} ${rounded(cost)}`];
  }

  /** @param {number} board @returns {[string, string]} */
  caption(board) {
    if (this.state.show === "flee") return this.#flightCaption();
    const [method, route] = [board ? this.state.rival : this.state.method, this.#routes[board]];
    if (!route) return [methodName(method), ""];
    const field = this.#field;
    const verdict = route.cost === null ? "no route" : `cost ${rounded(route.cost)}`;
    const facts = [
      typeof route.smooth_cost === "number" && `${rounded(route.smooth_cost)} smoothed`,
      route.path.length > 0 && counted(route.path.length - 1, "step"),
      field ? `${counted(field.reached, "cell")} reached` : `${grouped(route.expanded)} expanded`,
      duration((field ?? route).seconds),
      !route.optimal && "not always optimal",
      route.status === "unreachable" && route.trace && "it tried all that S can reach",
      route.status === "gave-up" && `try “${methodName("auto")}”, or no turn cost`,
      method in this.unsuited && `${methodName(method)} cannot honour ${this.unsuited[method]}`,
    ];
    return [
      `${methodName(route.algorithm)}: ${route.status === "gave-up" ? "too slow" : verdict}`,
      facts.filter(Boolean).join(" · "),
    ];
  }

  /** @returns {[string, string]} */
  #flightCaption() {
    if (!this.#field) return ["Flight", ""];
    const [{ costs, reached, seconds }, { from }] = [this.#field, this.state];
    const cells = followed(this.#field, from);
    const refuge = placeName(this.state, cells[cells.length - 1]);
    const title =
      cells.length > 1
        ? `S flees ${counted(cells.length - 1, "step")}, to ${refuge}`
        : "S is safe, until T comes nearer";
    return [
      costs[from] === null ? "T cannot reach S" : title,
      `${counted(reached, "cell")} reached · ${duration(seconds)}`,
    ];
  }

  key() {
    const [{ show }, field] = [this.state, this.#field];
    const bar = swatch(gradient(this.view.catalog.ramps.distance), "ramp");
    const scale =
      show === "flee" ? ["Safe", bar, "In danger"] : ["Cost 0", bar, rounded(field?.most ?? 0)];
    const search = [
      [swatch(css(theme.closed, 0.5)), "Closed: expanded"],
      [swatch(css(theme.open)), "Open: seen, still waiting"],
    ];
    const hasSideArrows = show === "flow" && field?.straight_on?.length;
    return [
      ...(field ? [scale] : show === "search" ? search : []),
      [
        swatch(css(theme.route)),
        hasSideArrows ? "Route, and where units under way keep straight on" : "Route",
      ],
      [`Drag S or ${show === "flee" ? "the threat T" : "G"}, or paint with the tools above.`],
    ];
  }

  question() {
    const { state } = this;
    const route = routeQuestion(state, this.#used(state.method));
    return fieldQuestion(state) ?? { ...route, show_search: state.show === "search" };
  }

  command() {
    /** @type {Record<string, any>} */
    const flags = this.question();
    for (const key of ["from", "to", "flee"])
      if (key in flags) flags[key] = placeName(this.state, flags[key]);
    return pathCommand(this.state, fieldQuestion(this.state) ? "field" : "find", flags);
  }
}
