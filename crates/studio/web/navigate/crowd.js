// A crowd: units are placed, selected and ordered about, while the map may be painted.

import { drawRegion } from "../generate/region.js";
import { css, theme } from "../shared/colors.js";
import { swatch } from "../shared/dom.js";
import { counted, grouped } from "../shared/words.js";
import { covered, drawGoal } from "./paint.js";
import { Player } from "./player.js";
import { Scene } from "./scene.js";
import { placeName } from "./state.js";
import { costAt } from "./terrain.js";
import { ACTIVITIES, drawUnits } from "./units.js";

const PLACE = { name: "Place", key: "p", look: "var(--idle)" };
const SELECT = { name: "Select", key: "s" };
const SEND = { name: "Send", key: "g", look: "var(--goal)" };

/** So many cells are offered for each unit that is to be scattered, since some will be taken. */
const TRIES = 50;

/** The cells of the rectangle that has two as corners. @param {number} width @param {number} from @param {number} to */
function rectangle(width, from, to) {
  const [columns, rows] = [
    [from % width, to % width],
    [Math.floor(from / width), Math.floor(to / width)],
  ];
  const cells = [];
  for (let row = Math.min(...rows); row <= Math.max(...rows); row++)
    for (let column = Math.min(...columns); column <= Math.max(...columns); column++)
      cells.push(row * width + column);
  return cells;
}

/** Some of the cells, in a random order. It shuffles them in place. @param {number[]} cells @param {number} count */
function drawn(cells, count) {
  for (let at = 0; at < Math.min(count, cells.length); at++) {
    const other = at + Math.floor(Math.random() * (cells.length - at));
    [cells[at], cells[other]] = [cells[other], cells[at]];
  }
  return cells.slice(0, count);
}

export class CrowdScene extends Scene {
  tools = [PLACE, SELECT, SEND];
  firstTool = PLACE.name;
  hasPicture = false;
  /** The numbers of the selected units. @type {Set<number>} */
  #selected = new Set();
  /** The corners of the rectangle that is being dragged out. @type {[number, number] | undefined} */
  #corners;
  #player = new Player(this.view, this.lane, (orders, added) => this.#hear(orders, added));

  /** The units that an order is for: those that are selected, or else all. */
  get addressed() {
    const ids = this.#player.film?.last.units.map(({ id }) => id) ?? [];
    return this.#selected.size > 0 ? [...this.#selected] : ids;
  }

  update() {
    this.#player.follow();
  }

  forget() {
    this.#player.forget();
    this.#selected.clear();
  }

  seek() {
    this.#player.seek();
  }

  scatter() {
    const { level, scattered } = this.state;
    const open = [...level.cells.keys()].filter((cell) => costAt(level, cell) !== null);
    this.#add(drawn(open, TRIES * scattered), scattered);
  }

  /** @param {boolean} hold */
  stop(hold) {
    this.#player.order({ kind: "stop", units: this.addressed, hold });
  }

  remove() {
    if (this.#selected.size > 0)
      return this.#player.order({ kind: "remove", units: this.addressed });
    this.#player.keep();
    this.view.store.set({ crowd: null });
  }

  /** @param {number[]} cells @param {number} [most] */
  #add(cells, most) {
    const { unitSize: size, pace } = this.state;
    this.#player.order({ kind: "add", cells, size, speed: Number(pace), most });
  }

  /** New units become the selection. @param {import("./film.js").Order[]} orders @param {number[]} added */
  #hear(orders, added) {
    const ids = new Set(this.#player.film?.last.units.map(({ id }) => id));
    this.#selected = new Set(added.length > 0 ? added : [...this.#selected].filter(ids.has, ids));
    const add = orders.findLast(({ kind }) => kind === "add");
    if (!add || ids.size === this.view.catalog.limits.units) return;
    if (added.length === 0) this.view.notices.note(["no unit of this size has room there"]);
    else if (added.length < (add.most ?? 0))
      this.view.notices.note([`there was room for ${counted(added.length, "unit")}`]);
  }

  /** The units on show that cover any of some cells. @param {number[]} cells */
  #unitsOn(cells) {
    const [{ units, places }, { geometry }] = [this.#player.scene, this.view.boards[0]];
    const wanted = new Set(cells);
    return units.flatMap((unit, at) => {
      const [cell, , , state] = places[at];
      const body = unit.size > 1 ? covered(geometry, this.state.layout, cell, unit.size) : [cell];
      return body.some((each) => wanted.has(each)) ? [{ ...unit, state }] : [];
    });
  }

  /** @param {number} cell @returns {import("../shared/board.js").Drag | undefined} */
  press(cell) {
    this.#player.keep();
    const { tool } = this.view;
    if (tool === SEND.name) return { end: (keep) => keep && this.#send(cell) };
    if (tool !== PLACE.name && tool !== SELECT.name) return;
    let last = cell;
    return {
      move: (cells) => {
        last = cells.at(-1) ?? last;
        this.#corners = [cell, last];
      },
      end: (keep) => {
        const cells = rectangle(this.state.level.width, cell, last);
        this.#corners = undefined;
        if (keep && tool === PLACE.name) this.#add(cells);
        else if (keep) this.#selected = new Set(this.#unitsOn(cells).map(({ id }) => id));
        this.view.render();
      },
    };
  }

  /** @param {number} to */
  #send(to) {
    const units = this.addressed;
    if (units.length > 0) this.#player.order({ kind: "send", units, to });
    else this.view.notices.note(["there is nobody to send: add units with “Place” or “Scatter”"]);
  }

  /** @param {import("../shared/pen.js").Pen} pen */
  over(pen) {
    const [{ scene }, { isPlaying, fraction }] = [this.#player, this.view.transport];
    drawUnits(pen, this.state.layout, this.#selected, scene, fraction);
    const sought = scene.units.filter((_, at) => scene.places[at][3] !== "arrived");
    for (const goal of new Set(sought.map((unit) => unit.goal)))
      if (goal !== null) drawGoal(pen, goal, "G");
    if (this.#corners) drawRegion(pen, ...this.#corners);
    if (isPlaying) this.view.boards[0].drawOver();
  }

  /** @param {number} cell */
  describe(cell) {
    return this.#unitsOn([cell]).map(({ id, state, hold, goal }) => {
      const aim = goal === null ? "" : `, sent to ${placeName(this.state, goal)}`;
      return `unit ${id}: ${hold ? "holding" : ACTIVITIES[state].word}${aim}`;
    });
  }

  /** @returns {[string, string]} */
  caption() {
    const [{ places }, { size }] = [this.#player.scene, this.#selected];
    const all = counted(places.length, "unit");
    if (places.length === 0) return ["No units", "Drag out a rectangle with “Place”."];
    if (size === 0) return [all, "Orders go to all of them."];
    return [`${all}, ${grouped(size)} selected`, "Orders go to those that are selected."];
  }

  key() {
    const { places } = this.#player.scene;
    return Object.entries(ACTIVITIES).map(([state, { word, color }]) => {
      const count = places.filter((place) => place[3] === state).length;
      return [swatch(css(theme[color])), `${grouped(count)} ${word}`];
    });
  }
}
