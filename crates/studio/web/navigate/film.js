// A crowd's ticks since its last order, or the last edit of its map.
//
// The server plays a few ticks at a time, ahead of those on show, and gives the crowd back saved.
// A change branches off at some tick. The same calls give the same steps, so the crowd at that tick
// is had by playing the start of its reel again, on the map as it was.

/** @typedef {import("./state.js").State} State */
/** @typedef {"idle" | "moving" | "arrived" | "blocked" | "unreachable"} Activity */
/** @typedef {[cell: number, from: number, progress: number, state: Activity]} Place */
/** @typedef {{id: number, size: number, hold: boolean, goal: number | null}} Unit */
/** @typedef {{crowd: string, added: number[], units: Unit[], frames: Place[][], settled: boolean, notes: string[]}} Answer */
/** @typedef {{kind: "add" | "send" | "stop" | "remove", most?: number, [part: string]: unknown}} Order */
/** @typedef {(state: State, question: object) => Promise<Answer>} Ask */
/** @typedef {Answer & {start: number, saved?: string, state: State}} Reel `saved` is the crowd at `start`, and `crowd` that at its end. */
/** @typedef {{saved?: string, start: number, tick: number}} Bookmark All that is needed to show a tick again. */

export const REEL_TICKS = 8;
const MOST_REELS = 32;

export class Film {
  /** @type {Reel[]} */
  #reels = [];
  /** The tick of the last branch. */
  #branch = 0;

  /** Starts where a bookmark is, or with no units. @param {Ask} ask @param {State} state @param {Bookmark | null} bookmark */
  static async open(ask, state, bookmark) {
    const film = new Film();
    await film.#shoot(ask, state, bookmark?.saved, bookmark?.start ?? 0);
    return film;
  }

  /** The reel that is furthest ahead. */
  get last() {
    return this.#reels[this.#reels.length - 1];
  }

  get start() {
    return Math.max(this.#branch, this.#reels[0].start);
  }

  get end() {
    return this.last.start + this.last.frames.length - 1;
  }

  /** The units at a tick, where they are, and where they are a tick later. @param {number} tick */
  at(tick) {
    const { units, frames, start } = this.#reelAt(tick);
    const places = frames[tick - start] ?? frames[frames.length - 1];
    return { units, places, next: frames[tick - start + 1] ?? places };
  }

  /** @param {number} tick @returns {Bookmark} */
  bookmark(tick) {
    const { saved, start } = this.#reelAt(tick);
    return { saved, start, tick };
  }

  /** @param {Ask} ask */
  extend(ask) {
    return this.#shoot(ask, this.last.state, this.last.crowd, this.end);
  }

  /** Goes on otherwise from a tick: on a state's map, after some orders. @param {Ask} ask @param {State} state @param {number} tick @param {Order[]} orders */
  async branch(ask, state, tick, orders) {
    const before = await this.#savedAt(ask, tick);
    const ordered = orders.length > 0 ? await ask(state, { crowd: before, orders }) : undefined;
    await this.#shoot(ask, state, ordered?.crowd ?? before, tick);
    this.#branch = tick;
    return { added: ordered?.added ?? [], notes: [...(ordered?.notes ?? []), ...this.last.notes] };
  }

  /** @param {number} tick */
  #reelAt(tick) {
    return this.#reels.findLast(({ start }) => start <= tick) ?? this.#reels[0];
  }

  /** @param {Ask} ask @param {number} tick */
  async #savedAt(ask, tick) {
    const { state, saved, start } = this.#reelAt(tick);
    if (tick === start) return saved;
    if (tick === this.end) return this.last.crowd;
    return (await ask(state, { crowd: saved, ticks: tick - start })).crowd;
  }

  /** @param {Ask} ask @param {State} state @param {string | undefined} saved @param {number} start */
  async #shoot(ask, state, saved, start) {
    const answer = await ask(state, { crowd: saved, ticks: REEL_TICKS });
    // The server plays one tick to learn that nothing moves.
    const [first, second] = answer.frames;
    if (answer.settled && answer.frames.length === 2 && `${first}` === `${second}`)
      answer.frames.pop();
    const earlier = this.#reels.filter((reel) => reel.start < start).slice(1 - MOST_REELS);
    this.#reels = [...earlier, { ...answer, state, saved, start }];
  }
}
