// What a view has to say about its work: progress, errors and notes.

import { explain } from "./advice.js";
import { get, Lane, Silence } from "./api.js";
import { box, button, element, iconButton } from "./dom.js";
import { capitalized } from "./words.js";

/** Work that is quicker than this, in milliseconds, shows no progress. */
const QUIET = 350;

export class Notices {
  /** @type {Lane[]} */
  #lanes = [];
  /** @type {Lane[]} */
  #cancelled = [];
  #chores = 0;
  #timer = 0;
  #view;
  #labels;
  #bar = element("progress", { ariaLabel: "Progress" });
  #working = box(
    "notice",
    "Working",
    this.#bar,
    button("Cancel", () => this.cancel()),
  );
  #stopped = box(
    "notice",
    "Cancelled, so this is out of date.",
    button("Try again", () => this.#retry(this.#cancelled)),
  );
  #errorText = element("span");
  #again = button("Try again", () => this.#retry(this.#lanes.filter((lane) => lane.failure)));
  #error = box(
    "notice",
    this.#errorText,
    this.#again,
    iconButton("close", "Dismiss the error", () => this.#dismiss()),
  );
  #noteText = element("span");
  #note = box(
    "notice",
    this.#noteText,
    iconButton("close", "Dismiss the note", () => this.note([])),
  );

  /** @param {HTMLElement} view It is marked as busy while there is work. @param {Map<string, string>} labels Its controls, by option. */
  constructor(view, labels) {
    this.#view = view;
    this.#labels = labels;
    this.#error.role = "alert";
    this.#note.role = "note";
    const all = [this.#note, this.#error, this.#stopped, this.#working];
    for (const notice of all) notice.hidden = true;
    this.element = box("notices", ...all);
  }

  /** A new lane, whose progress and failures show here. */
  lane(patience = 0) {
    const lane = new Lane(() => this.#show(), patience);
    this.#lanes.push(lane);
    return lane;
  }

  /** Counts the view as busy until a piece of the browser's own work is done. @param {Promise<unknown>} chore @param {string} trouble */
  async during(chore, trouble) {
    this.#chores += 1;
    this.#show();
    await chore.catch((error) => this.note([`${trouble}: ${error?.message}`]));
    this.#chores -= 1;
    this.#show();
  }

  /** @param {string[]} notes */
  note(notes) {
    this.#noteText.textContent = notes.map((note) => `${capitalized(note)}.`).join(" ");
    this.#note.hidden = notes.length === 0;
  }

  cancel() {
    const running = this.#lanes.filter((lane) => lane.running);
    if (running.length > 0) this.#cancelled = running;
    for (const lane of running) lane.cancel();
    this.#stopped.hidden = this.#cancelled.length === 0;
  }

  /** Takes away what was said about earlier work. */
  clear() {
    this.#cancelled = [];
    this.#stopped.hidden = true;
    this.note([]);
    this.#dismiss();
  }

  /** @param {Lane[]} lanes */
  #retry(lanes) {
    this.clear();
    for (const lane of lanes) lane.retry();
  }

  #dismiss() {
    for (const lane of this.#lanes) lane.failure = undefined;
    this.#show();
  }

  #show() {
    const isWorking = this.#lanes.some((lane) => lane.running);
    const failures = this.#lanes.flatMap((lane) => lane.failure ?? []);
    const text = [...new Set(failures.map((error) => explain(error, this.#labels)))].join(
      " Also: ",
    );
    this.#again.hidden = !failures.some((error) => error instanceof Silence);
    if (this.#errorText.textContent !== text) this.#errorText.textContent = text;
    this.#error.hidden = failures.length === 0;
    this.#view.ariaBusy = `${isWorking || this.#chores > 0}`;
    if (!isWorking) this.#working.hidden = true;
    else this.#timer ||= window.setTimeout(() => this.#watch(), QUIET);
  }

  async #watch() {
    const slow = this.#lanes.find(
      ({ running }) => running && performance.now() - running.since >= QUIET - 50,
    );
    if (this.#working.hidden) this.#bar.removeAttribute("value");
    this.#working.hidden = !slow;
    const progress = slow && (await get(`jobs/${slow.running?.job}`).catch(() => null));
    if (progress?.total) Object.assign(this.#bar, { max: progress.total, value: progress.done });
    this.#timer = 0;
    this.#show();
  }
}
