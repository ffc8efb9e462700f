// The panel's lists of a map's layers and values, where each is made a wall or given a cost.

import { box, button, element, hint } from "../shared/dom.js";
import { tileSwatch } from "../shared/level.js";
import { counted, grouped } from "../shared/words.js";
import { opened, withCost } from "./terrain.js";

/** @typedef {import("./state.js").State} State */
/** @typedef {import("../shared/store.js").Store<State>} Store */
/** @typedef {{name: string, indices: number[], cells: number}} Group The values that share a name. */

const LAYER = "layer:";
/** How many rows are listed at a time. */
const PAGE = 100;

/** Classes and other groups first, and then the commonest tiles. @param {State} state */
function groupsOf({ level, values, original }) {
  const counts = new Uint32Array(level.legend.length);
  for (const index of (original ?? level).cells) counts[index] += 1;
  /** @type {Map<string, Group>} */
  const groups = new Map();
  for (const [index, { names }] of values.entries()) {
    for (const name of counts[index] > 0 ? new Set(names) : []) {
      const group = groups.get(name) ?? { name, indices: [], cells: 0 };
      group.indices.push(index);
      group.cells += counts[index];
      groups.set(name, group);
    }
  }
  const isKind = (/** @type {Group} */ { name }) => Number(/^\w+:/.test(name));
  return [...groups.values()].sort((a, b) => isKind(b) - isKind(a) || b.cells - a.cells);
}

/** Its controls stay in the page while costs change, so that they keep the focus. */
class Row {
  #indices;
  #wall = element("input", { type: "checkbox", title: "Wall" });
  #cost = element("input", { type: "number", min: "0.01", max: "1000000", step: "any" });

  /** @param {Store} store @param {Group} group @param {(name?: string) => void} point */
  constructor(store, { name, indices, cells }, point) {
    const { level, values } = store.state;
    const label = name.startsWith(LAYER) ? name.slice(LAYER.length) : name;
    this.#indices = indices;
    this.#wall.ariaLabel = `${label} is a wall`;
    this.#cost.ariaLabel = `Cost of ${label}`;
    this.#wall.onchange = () =>
      store.set(this.#wall.checked ? withCost(store.state, name, null) : opened(store.state, name));
    this.#cost.onchange = () => {
      const cost = this.#cost.value ? this.#cost.valueAsNumber : null;
      if (this.#cost.reportValidity()) store.set(withCost(store.state, name, cost));
    };
    const onTop = indices.find((index) => values[index].names[0] === name) ?? indices[0];
    const text = element("span", { title: counted(cells, "cell") }, label);
    this.element = box("value", tileSwatch(level.legend[onTop]), text, this.#wall, this.#cost);
    this.element.onpointerenter = () => point(name);
    this.element.onpointerleave = () => point();
  }

  /** @param {State} state */
  show({ level }) {
    const costs = new Set(this.#indices.map((index) => level.legend[index].cost));
    this.#wall.indeterminate = costs.has(null) && costs.size > 1;
    this.#wall.checked = costs.delete(null) && costs.size === 0;
    this.#cost.placeholder = costs.size === 0 ? "wall" : "mixed";
    this.#cost.value = costs.size === 1 ? `${[...costs][0]}` : "";
  }
}

export class ValueLists {
  /** @type {Group[]} */
  #groups = [];
  /** @type {{layers: Row[], values: Row[]}} */
  #rows = { layers: [], values: [] };
  /** What the rows were made for, and what they show. @type {Partial<State>} */
  #shown = {};

  #layers = box("values");
  #values = box("values");
  #filter = element("input", { type: "text", ariaLabel: "Find a value", placeholder: "Find" });
  #store;
  #point;

  /** @param {Store} store @param {(name?: string) => void} point Hears which name the pointer is on. */
  constructor(store, point) {
    this.#store = store;
    this.#point = point;
    this.#filter.oninput = () => this.#listValues(PAGE);
    const summary = element("summary", {}, "Cost of each value");
    const details = element("details", {}, summary, this.#filter, this.#values);
    this.element = box("stack", this.#layers, details);
  }

  /** @param {State} state */
  show(state) {
    const before = this.#shown;
    this.#shown = state;
    if (state.values !== before.values) {
      this.#groups = groupsOf(state);
      this.#rows.layers = this.#rowsOf(this.#groups.filter(({ name }) => name.startsWith(LAYER)));
      const rows = this.#rows.layers.map((row) => row.element);
      this.#layers.replaceChildren(heading("Layer"), ...rows);
      this.#layers.hidden = rows.length === 0;
      this.#filter.value = "";
      this.#filter.hidden = this.#groups.length <= 12;
      this.#listValues(PAGE);
    } else if (state.level.legend !== before.level?.legend) {
      for (const row of Object.values(this.#rows).flat()) row.show(state);
    }
  }

  /** @param {number} most */
  #listValues(most) {
    const wanted = this.#filter.value.trim().toLowerCase();
    const groups = this.#groups.filter(
      ({ name }) => !name.startsWith(LAYER) && name.toLowerCase().includes(wanted),
    );
    this.#rows.values = this.#rowsOf(groups.slice(0, most));
    const { scrollTop } = this.#values;
    this.#values.replaceChildren(heading("Value"), ...this.#rows.values.map((row) => row.element));
    if (groups.length === 0) this.#values.append(hint("No value has this in its name."));
    if (groups.length > most) {
      const label = `List more of the other ${grouped(groups.length - most)}`;
      this.#values.append(button(label, () => this.#listValues(most + PAGE)));
    }
    this.#values.scrollTop = scrollTop;
  }

  /** @param {Group[]} groups */
  #rowsOf(groups) {
    const rows = groups.map((group) => new Row(this.#store, group, this.#point));
    for (const row of rows) row.show(this.#store.state);
    return rows;
  }
}

/** @param {string} title */
const heading = (title) =>
  box("value hint", ...["", title, "Wall", "Cost"].map((text) => element("span", {}, text)));
