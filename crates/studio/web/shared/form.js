// Labelled controls that show a store's state and change it.

import { box, element } from "./dom.js";

/** @typedef {string | [value: string, label: string]} Choice */

export const WRAPS = /** @type {Choice[]} */ ([
  ["none", "None"],
  ["x", "Left to right"],
  ["y", "Top to bottom"],
  ["xy", "Both ways"],
]);

/** @param {string} label @param {HTMLElement} control */
export function field(label, control) {
  control.ariaLabel = label;
  return element("label", { className: "field" }, label, control);
}

/** @param {Choice[]} choices */
export const options = (choices) =>
  choices.map((choice) =>
    typeof choice === "string" ? new Option(choice) : new Option(choice[1], choice[0]),
  );

/** @template {Record<string, any>} State */
export class Form {
  /** @type {((state: State) => void)[]} */
  #updates = [];
  #store;

  /** @param {import("./store.js").Store<State>} store */
  constructor(store) {
    this.#store = store;
  }

  /** Brings every control up to date. */
  show() {
    for (const update of this.#updates) update(this.#store.state);
  }

  /**
   * @param {keyof State} key
   * @param {string} label
   * @param {Choice[] | (() => Choice[])} choices
   * @param {(value: string) => Partial<State>} [also] What else changes with it.
   */
  select(key, label, choices, also) {
    const select = element("select", { onchange: () => this.#set(key, select.value, also) });
    let listed = "";
    this.#updates.push((state) => {
      const list = typeof choices === "function" ? choices() : choices;
      if (listed !== JSON.stringify(list)) select.replaceChildren(...options(list));
      listed = JSON.stringify(list);
      select.value = state[key];
    });
    return field(label, select);
  }

  /** @param {keyof State} key @param {string} label @param {(value: string) => Partial<State>} [also] @param {() => string} [placeholder] */
  text(key, label, also, placeholder) {
    const input = element("input", { type: "text", spellcheck: false });
    input.onchange = () => this.#set(key, input.value.trim(), also);
    this.#follow(input, key);
    this.#updates.push(() => {
      input.placeholder = placeholder?.() ?? "";
    });
    return field(label, input);
  }

  /** A whole number. @param {keyof State} key @param {string} label @param {number} min @param {number} max @param {(value: number) => Partial<State>} [also] */
  number(key, label, min, max, also) {
    const input = element("input", {
      type: "number",
      min: `${min}`,
      max: `${max}`,
      required: true,
    });
    input.onchange = () => input.reportValidity() && this.#set(key, input.valueAsNumber, also);
    this.#follow(input, key);
    return field(label, input);
  }

  /** @param {keyof State} key @param {string} label */
  check(key, label) {
    const input = element("input", {
      type: "checkbox",
      onchange: () => this.#set(key, input.checked),
    });
    this.#updates.push((state) => {
      input.checked = state[key];
    });
    return element("label", { className: "check" }, input, label);
  }

  /** Shows the nodes only while a condition holds. @param {(state: State) => unknown} holds @param {Node[]} nodes */
  when(holds, ...nodes) {
    const group = box("stack", ...nodes);
    this.#updates.push((state) => {
      group.hidden = !holds(state);
    });
    return group;
  }

  /** Leaves what is being typed alone, unless the state changes under it. @param {HTMLInputElement} input @param {keyof State} key */
  #follow(input, key) {
    /** @type {unknown} */
    let shown;
    this.#updates.push((state) => {
      if (shown !== state[key]) input.value = state[key];
      shown = state[key];
    });
  }

  /** @template Value @param {keyof State} key @param {Value} value @param {(value: Value) => Partial<State>} [also] */
  #set(key, value, also) {
    this.#store.set(/** @type {Partial<State>} */ ({ ...also?.(value), [key]: value }));
  }
}
