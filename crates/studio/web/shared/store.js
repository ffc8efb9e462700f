// A view's work: one immutable value with a history, kept in the browser across reloads.

import { load, save } from "./storage.js";

const MOST_UNDOS = 200;

/** @template {object} State */
export class Store {
  /** @type {State[]} */
  #past = [];
  /** @type {State[]} */
  #future = [];
  /** @type {(() => void)[]} */
  #watchers = [];
  /** The state before the drag in hand. @type {State | undefined} */
  #beforeDrag;
  #name;
  #isSaving = false;
  /** Hears of each save, so that the view can wait for it and tell of a failure. */
  onsave = (/** @type {Promise<void>} */ _saving) => {};

  /** @param {string} name @param {State} state */
  constructor(name, state) {
    this.#name = name;
    this.state = state;
  }

  get canUndo() {
    return this.#past.length > 0;
  }

  get canRedo() {
    return this.#future.length > 0;
  }

  get isDragging() {
    return this.#beforeDrag !== undefined;
  }

  /** @param {() => void} watcher */
  watch(watcher) {
    this.#watchers.push(watcher);
  }

  /** Takes up the saved work, and says whether there was any. @param {(saved: any) => Partial<State>} upgrade */
  async restore(upgrade) {
    const saved = await load(this.#name).catch(() => {});
    // Saving it makes it this tab's own, whatever others save later.
    if (saved) this.note(upgrade(saved));
    return saved !== undefined;
  }

  /** Makes a change that can be undone. @param {Partial<State>} change */
  set(change) {
    if (!this.isDragging) this.#remember(this.state);
    this.#become({ ...this.state, ...change });
  }

  /** Makes a change that is no step of the history, and tells nobody. @param {Partial<State>} change */
  note(change) {
    this.state = { ...this.state, ...change };
    this.#save();
  }

  /** From here to `endDrag`, all changes are one step of the history. */
  beginDrag() {
    this.#beforeDrag = this.state;
  }

  /** @param {boolean} keep */
  endDrag(keep) {
    const before = this.#beforeDrag;
    this.#beforeDrag = undefined;
    if (!before || before === this.state) return;
    if (keep) this.#remember(before);
    this.#become(keep ? this.state : before);
  }

  undo() {
    this.#travel(this.#past, this.#future);
  }

  redo() {
    this.#travel(this.#future, this.#past);
  }

  /** @param {State[]} from @param {State[]} to */
  #travel(from, to) {
    const state = this.isDragging ? undefined : from.pop();
    if (!state) return;
    to.push(this.state);
    this.#become(state);
  }

  /** @param {State} state */
  #remember(state) {
    this.#past = [...this.#past.slice(1 - MOST_UNDOS), state];
    this.#future = [];
  }

  /** @param {State} state */
  #become(state) {
    this.state = state;
    for (const watcher of this.#watchers) watcher();
    if (!this.isDragging) this.#save();
  }

  #save() {
    if (this.#isSaving) return;
    const saving = async () => {
      this.#isSaving = true;
      try {
        for (let saved; saved !== this.state; ) {
          saved = this.state;
          await save(this.#name, this.state);
        }
      } finally {
        this.#isSaving = false;
      }
    };
    this.onsave(saving());
  }
}
