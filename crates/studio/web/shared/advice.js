// A refusal in the page's own words: its hints name options, and the page has controls.

import { Refusal } from "./api.js";

/** @param {Error} error @param {Map<string, string>} labels The control for each option that has one. */
export function explain(error, labels) {
  if (!(error instanceof Refusal)) return error.message;
  const steps = error.hints.flatMap(({ advice, options }) => {
    const controls = new Set(options.flatMap(({ name }) => labels.get(name) ?? []));
    const named = [...controls].map((label) => `“${label}”`).join(" or ");
    return named || options.length === 0 ? [`${advice} ${named}`.trim()] : [];
  });
  if (error.gaveUp) {
    const step = steps.join("; ") || "try something smaller, or run the command below";
    return `This is more work than the studio does at once: ${step}`;
  }
  if (error.hints.length === 0) return error.message;
  const step = steps.join("; ").replace(/^or /, "");
  return `${error.reason}: ${step || "only the command line has a setting for this"}`;
}
