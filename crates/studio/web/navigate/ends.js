// The start and the goal: where a new map has them, and dragging them.

import { costAt } from "./terrain.js";

/** @typedef {"from" | "to"} End */

export const END_TOOLS = {
  from: { name: "Start", key: "s", look: "var(--start)" },
  to: { name: "Goal", key: "g", look: "var(--goal)" },
};

const MARKS = { from: ["S", "s", "@", "<", "A"], to: ["E", "e", "G", "g", "F", ">", "B"] };

/** The cell of the first of an end's marks that only one open cell holds. @param {import("../shared/types.js").Level} level @param {End} end */
export function marked({ legend, cells }, end) {
  for (const mark of MARKS[end]) {
    const entry = legend.findIndex((tile) => tile.name === mark && tile.cost !== null);
    const cell = cells.indexOf(entry);
    if (cell >= 0 && cell === cells.lastIndexOf(entry)) return cell;
  }
}

/**
 * Drags the end that is pressed, or that of the tool in hand. It stops at the last open cell that
 * the pointer crossed.
 * @param {import("./view.js").NavigateView} view @param {End[]} ends @param {number} cell @param {number} reach
 */
export function dragEnd(view, ends, cell, reach) {
  const [{ store }, { geometry }] = [view, view.boards[0]];
  const isNear = (/** @type {End} */ end) => {
    const [[x, y], [endX, endY]] = [geometry.center(cell), geometry.center(store.state[end])];
    return Math.hypot(x - endX, y - endY) <= reach;
  };
  const end = ends.find(isNear) ?? ends.find((each) => END_TOOLS[each].name === view.tool);
  if (!end) return;
  return view.stroke(cell, (cells) => {
    const last = cells.findLast((each) => costAt(store.state.level, each) !== null);
    if (last !== undefined && last !== store.state[end]) store.set({ [end]: last });
  });
}
