// The panel's section of what can be pinned: a source's tiles, or all that a style found in its sample.

import { button, hint, section } from "../shared/dom.js";
import { counted } from "../shared/words.js";
import { grown, mended, sizeOf } from "./edits.js";
import { Palette } from "./palette.js";
import { tileOf } from "./preview.js";

const MOST_TILES_LISTED = 400;

/** @param {number} share */
const percent = (share) => (share < 0.005 ? "<1%" : `${Math.round(100 * share)}%`);

export class Pins {
  palette = new Palette("Tile to pin", "Pin", () => {
    this.#describe();
    this.#view.pick("Pin");
  });
  #found = hint("");
  #chosen = hint("");
  #view;

  /** @param {import("./view.js").GenerateView} view */
  constructor(view) {
    this.#view = view;
    const clear = () => view.store.set(this.editor()(Object.keys(view.store.state.pins), ""));
    this.element = section(
      "Pins",
      this.#found,
      this.palette.element,
      this.#chosen,
      view.form.when((state) => Object.keys(state.pins).length, button("Remove all pins", clear)),
    );
  }

  get #style() {
    return this.#view.result?.preview.style;
  }

  /** @param {import("./request.js").Generated} result */
  show({ level, preview: { style } }) {
    this.#found.hidden = !style;
    if (style) {
      const [kinds, { objects }] = [style.kinds.filter(({ fills }) => fills), style];
      const edges = style.kinds.length - kinds.length;
      const found = `${counted(kinds.length, "kind")} of ground${edges ? `, ${edges} more along their edges` : ""}`;
      this.#found.textContent = `Found in the sample: ${found}, and ${counted(objects.length, "object")}.`;
      // A style places whole objects, on whatever tiles their ground needs.
      this.palette.offer(
        [...kinds, ...objects].map((it) => tileOf(it, level)),
        [...kinds.map(({ share }) => percent(share)), ...objects.map(({ count }) => `×${count}`)],
      );
    } else {
      this.palette.offer(level.legend.slice(0, MOST_TILES_LISTED));
    }
    this.#describe();
  }

  /**
   * A function that gives the change from the work as it is now to one with some cells pinned to a
   * value or, without one, unpinned. Only what lies around them is made again.
   */
  editor() {
    const [{ state }, { level, result }] = [this.#view.store, this.#view];
    return (/** @type {string[]} */ cells, /** @type {string} */ value) => {
      const changed = cells.filter((cell) => (state.pins[cell] ?? "") !== value);
      if (!result || changed.length === 0) return {};
      const others = Object.entries(state.pins).filter(([cell]) => !changed.includes(cell));
      const added = value ? changed.map((cell) => [cell, value]) : [];
      const holes = changed.map((cell) =>
        grown(cell, this.#reach([value, state.pins[cell]]), sizeOf(result.level)),
      );
      return { pins: Object.fromEntries([...others, ...added]), fill: mended(state, level, holes) };
    };
  }

  /** How far from its pin an object of one of these names may extend. @param {string[]} names */
  #reach(names) {
    const named = this.#style?.objects.filter(({ name }) => names.includes(name)) ?? [];
    return Math.max(1, ...named.flatMap(({ size }) => size)) - 1;
  }

  #describe() {
    const { chosen } = this.palette;
    const kind = this.#style?.kinds.find(({ name }) => name === chosen);
    const object = this.#style?.objects.find(({ name }) => name === chosen);
    const facts = [
      kind && `${percent(kind.share)} of the sample`,
      kind?.wall && "a wall",
      kind?.joined && "kept in one piece",
      object &&
        `${object.size.join("x")} cells, on ${object.ground}, ${object.count} in the sample`,
    ].filter(Boolean);
    const more = facts.length > 0 ? `: ${facts.join(", ")}` : "";
    this.#chosen.textContent = `The Pin tool places “${chosen}”${more}.`;
  }
}
