// What the Generate view says about a level, and what to try when there is none.

import { capitalized, counted, duration } from "../shared/words.js";
import { sizeOf } from "./edits.js";

/** @typedef {import("./request.js").Generated} Generated */

/** A board's title, and the line beside it. @param {Generated} result @returns {[string, string]} */
export function verdict({ status, reason, hints, sources, level, ...search }) {
  if (status === "unsolvable") return ["No level can satisfy this", `${capitalized(`${reason}`)}.`];
  if (status === "gave-up") {
    const options = hints.flatMap((hint) => hint.options.map(({ name }) => name));
    const isSpent = options.includes("budget") || options.includes("time_limit");
    return [
      "No level was found",
      isSpent ? "The search took too long." : `${capitalized(`${reason}`)}.`,
    ];
  }
  const facts = [
    sizeOf(level),
    `seed ${search.seed}`,
    counted(search.choices, "choice"),
    counted(search.repairs, "repair"),
    duration(search.seconds),
  ];
  return [sources.join(", "), facts.join(" · ")];
}

/** The controls that could be in the way, as a note. @param {import("./state.js").State} state @param {Generated} result */
export function nextSteps(state, { status, offers, preview, level }) {
  if (status === "solved") return [];
  /** @type {[unknown, string][]} */
  const steps = [
    [status === "gave-up", "press “New seed”"],
    [Object.keys(state.pins).length, "take a pin away"],
    [state.region, "refill a larger rectangle"],
    [state.connect, "change “Connect”"],
    [state.wrap !== "none", "set “Wrap” to None"],
    [state.seen === "side", "set “Seen” to From above"],
    [offers.pattern && state.pattern !== "1", "choose a smaller “Pattern size”"],
    [state.ownControls && !preview.sample, "untick “Keep the source's own controls”"],
    [!state.fill, `give it another “Size” than ${sizeOf(level)}`],
  ];
  const fitting = steps.filter(([fits]) => fits).map(([, step]) => step);
  return [fitting.slice(0, 3).join(", or ") || "undo the last change"];
}
