// What takes the Generate view more than one request.

import { asksFor, Refusal } from "../shared/api.js";
import { isWithin, margins, sizeOf } from "./edits.js";
import { request } from "./request.js";
import { DROPPED, START, UNCONTROLLED, UNKEPT } from "./state.js";

/** @typedef {import("../shared/api.js").Call} Call */
/** @typedef {import("./request.js").Generated} Generated */
/** @typedef {import("./state.js").State} State */

/** The work after which a hole is given up for a larger one. */
const HOLE_BUDGET = 5_000_000;

/** What a file may leave in doubt, by option. */
const QUESTIONS = {
  level: "Which level: a number, a title, or all?",
  subset: "Which one?",
  labels: "Which labels has it: none, rows, columns or both?",
};

/** @param {State} state @param {Call} call @param {object} more @returns {Promise<Generated>} */
async function ask(state, call, more) {
  const answer = await call("wfc/generate", { ...request(state), ...more });
  return { ...answer, ...answer.levels?.[0] };
}

/** The levels of a state, and its fill with the smallest holes that could be closed. @param {State} state @param {Call} call */
export async function generate(state, call) {
  const [{ fill }, extras] = [state, { trace: state.count === "1", preview: true }];
  if (fill?.margin !== null) return { fill, result: await ask(state, call, extras) };
  const tries = margins(fill).map((margin) => ({ ...fill, margin }));
  for (const each of tries.slice(0, -1)) {
    const asking = ask({ ...state, fill: each }, call, { ...extras, budget: HOLE_BUDGET });
    const result = await asking.catch((error) => {
      if (!(error instanceof Refusal)) throw error;
    });
    if (result?.status === "solved") return { fill: each, result };
  }
  const whole = tries[tries.length - 1];
  const result = await ask({ ...state, fill: whole }, call, extras);
  // Without a level, the holes stay small for when the pin at fault is taken away.
  return { fill: result.status === "solved" ? whole : fill, result };
}

/** The change to another size, with the pins that fit. It throws if the size is refused. @param {State} state @param {string} size @param {string} shown The size on show. @param {Call} call @returns {Promise<Partial<State>>} */
export async function resized(state, size, shown, call) {
  const { level } = await ask({ ...state, ...UNKEPT, size, pins: {} }, call, { budget: 1 });
  if (sizeOf(level) === shown) return { size };
  const pins = Object.entries(state.pins).filter(([cell]) => isWithin(cell, sizeOf(level)));
  return { ...UNKEPT, size, pins: Object.fromEntries(pins) };
}

/** The change to dropped files, and what was assumed. It throws if they cannot be used. @param {State} state @param {State["files"]} files @param {Call} call */
export async function opened(state, files, call) {
  const change = { ...UNCONTROLLED, source: DROPPED, files, reading: {}, wrap: START.wrap };
  const notes = [];
  for (;;) {
    try {
      const { preview, offers } = await ask({ ...state, ...change, count: "1" }, call, {
        preview: true,
      });
      if (offers.pattern && preview.sample && isSideView(preview.sample.level)) {
        change.seen = "side";
        notes.push("this looks like a side view, so its ground stays at the bottom: see “Seen”");
      }
      return { change, notes };
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      const answer = settled(error);
      if (answer) {
        change.reading = { ...change.reading, ...answer };
      } else if (asksFor(error, "pattern") && change.learn === "style") {
        change.learn = "patterns";
        notes.push("this map is too poor to learn a style from, so its patterns are copied");
      } else {
        throw error;
      }
    }
  }
}

/** Asks about the doubt for which a file was refused, and gives the option that settles it. @param {unknown} error */
export function settled(error) {
  const doubt = Object.entries(QUESTIONS).find(([option]) => asksFor(error, option));
  if (!doubt || !(error instanceof Refusal)) return;
  const answer = window.prompt(`${error.reason}\n\n${doubt[1]}`);
  return answer ? { [doubt[0]]: answer } : undefined;
}

/** Whether the top row is all of one value, the sky, which the bottom row lacks. @param {import("../shared/types.js").Level} sample */
function isSideView({ width, cells }) {
  const isSky = (/** @type {number} */ value) => value === cells[0];
  return cells.slice(0, width).every(isSky) && !cells.slice(-width).some(isSky);
}
