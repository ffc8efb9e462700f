// Where the browser keeps work. Each tab has its own, and a new tab starts from what was saved last.
//
// | Key           | Holds                                                          |
// | ------------- | -------------------------------------------------------------- |
// | `[view, tab]` | A tab's work in a view                                         |
// | `[view]`      | The tabs that have work in it, the latest first                |
// | `view`        | What the first release saved. The tab that opens it takes it over |

import { freshName } from "./names.js";

/** The work of so many tabs is kept after they are closed. */
const MOST_TABS = 8;

/** How many milliseconds a page that is reloaded may take to let go of its tab's name. */
const HANDOVER = 1000;

/** This tab's name before a reload, or that of the tab that it is a duplicate of. */
const earlier = sessionStorage.getItem("tab") ?? freshName();

/** A name belongs to the page that holds the lock on it. @param {string} name @param {LockOptions} options @returns {Promise<string>} */
const claim = (name, options) =>
  new Promise((resolve, reject) => {
    const hold = () => {
      sessionStorage.setItem("tab", name);
      resolve(name);
      return new Promise(() => {});
    };
    // A host without HTTPS has no locks, so there a duplicated tab keeps its name.
    if (navigator.locks) navigator.locks.request(name, options, hold).catch(reject);
    else hold();
  });

const tab = claim(earlier, { signal: AbortSignal.timeout(HANDOVER) }).catch(() =>
  claim(freshName(), {}),
);

/** @type {Promise<IDBDatabase>} */
const database = new Promise((resolve, reject) => {
  const opening = indexedDB.open("gridwise", 1);
  opening.onupgradeneeded = () => opening.result.createObjectStore("views");
  opening.onsuccess = () => resolve(opening.result);
  opening.onerror = () => reject(opening.error);
});

/** The views whose work this page has taken over. @type {Set<string>} */
const takenOver = new Set();

/** @param {IDBTransactionMode} mode @param {(store: IDBObjectStore) => IDBRequest} act @returns {Promise<any>} */
async function transact(mode, act) {
  const transaction = (await database).transaction("views", mode);
  const request = act(transaction.objectStore("views"));
  return new Promise((resolve, reject) => {
    transaction.oncomplete = () => resolve(request.result);
    transaction.onabort = () => reject(transaction.error);
  });
}

/** @param {IDBValidKey} key */
const read = (key) => transact("readonly", (store) => store.get(key));

/** A view's saved work, if there is any. @param {string} view @returns {Promise<any>} */
export async function load(view) {
  const released = await read(view);
  if (released) {
    takenOver.add(view);
    return released;
  }
  for (const name of [await tab, earlier, ...((await read([view])) ?? [])]) {
    const saved = await read([view, name]);
    if (saved) return saved;
  }
}

/** @param {string} view @param {object} state */
export async function save(view, state) {
  const [own, { held = [] }] = await Promise.all([tab, navigator.locks?.query() ?? {}]);
  await transact("readwrite", (store) => {
    store.put(state, [view, own]);
    if (takenOver.delete(view)) store.delete(view);
    const listing = store.get([view]);
    listing.onsuccess = () => {
      const tabs = [...new Set([own, ...(listing.result ?? [])])];
      const dropped = tabs.slice(MOST_TABS).filter((it) => held.every(({ name }) => name !== it));
      for (const name of dropped) store.delete([view, name]);
      const kept = tabs.filter((name) => !dropped.includes(name));
      store.put(kept, [view]);
    };
    return listing;
  });
}
