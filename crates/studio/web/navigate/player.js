// Keeps a crowd's film ahead of the transport, and in step with orders, edits and the history.

import { Silence } from "../shared/api.js";
import { grouped } from "../shared/words.js";
import { isSameWorld } from "./courier.js";
import { Film, REEL_TICKS } from "./film.js";

/** @typedef {import("./film.js").Ask} Ask */
/** @typedef {import("./film.js").Order} Order */

const TICKS_A_SECOND = 8;

export class Player {
  /** @type {Film | undefined} */
  film;
  /** Those that the server has yet to hear. @type {Order[]} */
  #orders = [];
  /** The bookmark that was last put in the store. Any other came there by undo, or with a new map. @type {import("./film.js").Bookmark | null | undefined} */
  #kept;
  /** The tick that playing must not pass, since the film is about to branch there. @type {number | undefined} */
  #cut;
  #view;
  #lane;
  #onchange;

  /**
   * @param {import("./view.js").NavigateView} view @param {import("../shared/api.js").Lane} lane
   * @param {(orders: Order[], added: number[]) => void} onchange Hears that the film has been replaced, or has branched.
   */
  constructor(view, lane, onchange) {
    this.#view = view;
    this.#lane = lane;
    this.#onchange = onchange;
  }

  /** The units on show. */
  get scene() {
    return this.film?.at(this.#view.transport.position) ?? { units: [], places: [], next: [] };
  }

  /** @param {Order} order */
  order(order) {
    this.keep();
    this.#orders.push(order);
    this.follow();
  }

  /** Has the store remember the tick on show, for undo and for a reload. */
  keep() {
    const [{ film }, { store, transport }] = [this, this.#view];
    if (!film || store.state.crowd !== this.#kept) return;
    const tick = Math.max(film.start, transport.position);
    if (tick === this.#kept?.tick) return;
    this.#kept = film.bookmark(tick);
    store.note({ crowd: this.#kept });
  }

  /** Hears that the transport has moved. */
  seek() {
    const { isPlaying, position } = this.#view.transport;
    if (!isPlaying || position % REEL_TICKS === 0) this.keep();
    this.#span();
    this.follow();
  }

  /** Does what is due. A request is never cancelled for a newer one, which could lose an order. */
  follow() {
    if (this.#lane.running || !this.#due()) return;
    this.#lane.run(async (call) => {
      /** @type {Ask} */
      const ask = (state, question) => this.#view.ask(call, "path/tick", state, question);
      for (let task = this.#due(); task; task = this.#due()) {
        await task(ask);
        this.#span();
        this.#view.render();
      }
    });
  }

  forget() {
    this.keep();
    this.film = this.#kept = this.#cut = undefined;
    this.#orders = [];
    this.#view.transport.load({ length: 0, rate: TICKS_A_SECOND, describe: () => "" });
  }

  /** @returns {((ask: Ask) => Promise<void>) | undefined} */
  #due() {
    const [{ film }, { store, transport }] = [this, this.#view];
    if (!film || store.state.crowd !== this.#kept) return (ask) => this.#open(ask);
    if (this.#orders.length > 0 || !isSameWorld(film.last.state, store.state))
      return (ask) => this.#branch(ask, film);
    if (!film.last.settled && film.end - transport.position < 2 * REEL_TICKS)
      return (ask) => film.extend(ask);
  }

  /** @param {Ask} ask */
  async #open(ask) {
    const { store, transport, notices } = this.#view;
    const { state } = store;
    transport.pause();
    this.film = await Film.open(ask, state, state.crowd);
    this.#kept = state.crowd;
    transport.load({
      length: this.film.end,
      position: state.crowd?.tick ?? 0,
      rate: TICKS_A_SECOND,
      describe: (tick) => `Tick ${grouped(tick)}`,
    });
    if (this.film.last.notes.length > 0) notices.note(this.film.last.notes);
    this.#onchange([], []);
  }

  /** @param {Ask} ask @param {Film} film */
  async #branch(ask, film) {
    const [{ store, transport, notices }, orders] = [this.#view, this.#orders.splice(0)];
    const wasAtRest = transport.isAtEnd && !transport.isOpen;
    // The steps that are under way are finished.
    const tick = transport.position + Number(transport.isPlaying);
    const cut = Math.max(film.start, Math.min(film.end, tick));
    this.#cut = cut;
    this.#span();
    try {
      const { added, notes } = await film.branch(ask, store.state, cut, orders);
      if (store.state.crowd !== this.#kept) return;
      this.#kept = film.bookmark(cut);
      if (orders.length > 0) store.set({ crowd: this.#kept });
      else store.note({ crowd: this.#kept });
      if (notes.length > 0) notices.note(notes);
      this.#onchange(orders, added);
      if (wasAtRest || orders.some(({ kind }) => kind === "send")) transport.play();
    } catch (error) {
      if (error instanceof Silence) this.#orders.unshift(...orders);
      throw error;
    } finally {
      this.#cut = undefined;
      this.#span();
    }
  }

  #span() {
    const [{ film }, { transport }, cut] = [this, this.#view, this.#cut];
    if (!film) return;
    const isOpen = cut !== undefined || !film.last.settled;
    transport.span(Math.min(film.start, transport.position), cut ?? film.end, isOpen);
  }
}
