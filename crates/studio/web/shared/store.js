// A view's work: one immutable value with a history, kept in the browser across reloads.

const MOST_UNDOS = 200;

/** Raise it when a view's state changes shape, and what was saved is dropped. */
const VERSION = 1;

/** @type {Promise<IDBDatabase>} */
const database = new Promise((resolve, reject) => {
  const opening = indexedDB.open("gridwise", VERSION);
  opening.onupgradeneeded = () => {
    if (opening.result.objectStoreNames.length) opening.result.deleteObjectStore("views");
    opening.result.createObjectStore("views");
  };
  opening.onsuccess = () => resolve(opening.result);
  opening.onerror = () => reject(opening.error);
});

/** @param {IDBTransactionMode} mode @param {(store: IDBObjectStore) => IDBRequest} act @returns {Promise<any>} */
async function transact(mode, act) {
  const transaction = (await database).transaction("views", mode);
  const request = act(transaction.objectStore("views"));
  return new Promise((resolve, reject) => {
    transaction.oncomplete = () => resolve(request.result);
    transaction.onabort = () => reject(transaction.error);
  });
}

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

  /** Takes up the saved work, and says whether there was any. */
  async restore() {
    const saved = await transact("readonly", (store) => store.get(this.#name)).catch(() => {});
    this.state = { ...this.state, ...saved };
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
    const save = async () => {
      this.#isSaving = true;
      try {
        for (let saved; saved !== this.state; ) {
          saved = this.state;
          await transact("readwrite", (store) => store.put(this.state, this.#name));
        }
      } finally {
        this.#isSaving = false;
      }
    };
    this.onsave(save());
  }
}
