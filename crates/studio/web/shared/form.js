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

/** Lists the choices. The one that is chosen stays, if it is among them. @param {HTMLSelectElement} select @param {Choice[]} choices */
export function offer(select, choices) {
  if (select.dataset.listed === JSON.stringify(choices)) return;
  select.dataset.listed = JSON.stringify(choices);
  const { value } = select;
  select.replaceChildren(...options(choices));
  select.selectedIndex = Math.max(
    0,
    [...select.options].findIndex((it) => it.value === value),
  );
}

/** @template {Record<string, any>} State */
export class Form {
  /** The label of the control for each key, by which a refusal names it. @type {Map<string, string>} */
  labels = new Map();
  /** @type {((state: State) => void)[]} */
  #updates = [];
  #store;

  /** @param {import("./store.js").Store<State>} store */
  constructor(store) {
    this.#store = store;
  }

  /** Calls a function whenever the controls are brought up to date. @param {(state: State) => void} update */
  follow(update) {
    this.#updates.push(update);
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
    this.#updates.push((state) => {
      offer(select, typeof choices === "function" ? choices() : choices);
      select.value = state[key];
    });
    return this.#field(key, label, select);
  }

  /** @param {keyof State} key @param {string} label @param {(value: string) => Partial<State>} [also] @param {() => string} [placeholder] */
  text(key, label, also, placeholder) {
    const input = element("input", { type: "text", spellcheck: false });
    input.onchange = () => this.#set(key, input.value.trim(), also);
    this.#mirror(input, key);
    this.#updates.push(() => {
      input.placeholder = placeholder?.() ?? "";
    });
    return this.#field(key, label, input);
  }

  /** Text that may be refused, so that `apply` must make the change. @param {keyof State} key @param {string} label @param {(value: string) => void} apply @param {() => string} [placeholder] */
  vetted(key, label, apply, placeholder) {
    const made = this.text(key, label, undefined, placeholder);
    const input = /** @type {HTMLInputElement} */ (made.control);
    input.onchange = () => apply(input.value.trim());
    this.#updates.push((state) => {
      if (document.activeElement !== input) input.value = state[key];
    });
    return made;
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
    this.#mirror(input, key);
    return this.#field(key, label, input);
  }

  /** A number that may be left to the engine. It is kept as text. @param {keyof State} key @param {string} label @param {{min?: number, max?: number, step?: number}} range @param {(value: string) => Partial<State>} [also] */
  optional(key, label, { min = 0, max = 2 ** 32 - 1, step = 1 }, also) {
    const range = { min: `${min}`, max: `${max}`, step: `${step}` };
    const input = element("input", { type: "number", placeholder: "Usual", ...range });
    input.onchange = () => input.reportValidity() && this.#set(key, input.value, also);
    this.#mirror(input, key);
    return this.#field(key, label, input);
  }

  /** @param {keyof State} key @param {string} label @param {(value: boolean) => Partial<State>} [also] */
  check(key, label, also) {
    this.labels.set(String(key), label);
    const input = element("input", {
      type: "checkbox",
      onchange: () => this.#set(key, input.checked, also),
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

  /** @param {keyof State} key @param {string} label @param {HTMLElement} control */
  #field(key, label, control) {
    this.labels.set(String(key), label);
    return field(label, control);
  }

  /** Leaves what is being typed alone, unless the state changes under it. @param {HTMLInputElement} input @param {keyof State} key */
  #mirror(input, key) {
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
