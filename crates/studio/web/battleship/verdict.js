// What the Battleship view says about the odds.

import { css, gradient, theme } from "../shared/colors.js";
import { swatch } from "../shared/dom.js";
import { capitalized, counted, duration } from "../shared/words.js";
import { squareName, topValue, valueText } from "./paint.js";

/** @typedef {import("./paint.js").Odds} Odds */

const MOST_NAMED = 4;

/** A board's title, and the line beside it. @param {import("./paint.js").Shape} shape @param {Odds} odds */
export function verdict(shape, odds) {
  if (odds.status === "fleet-does-not-fit")
    return ["The fleet does not fit this board", "Change “Ship lengths”, or enlarge the board."];
  if (odds.status === "impossible")
    return ["These marks conflict", "No layout of the fleet fits them all."];
  const names = odds.best.map((cell) => squareName(shape, cell));
  const more = names.length > MOST_NAMED ? ` and ${names.length - MOST_NAMED} more` : "";
  const best = names.length
    ? `Best: ${names.slice(0, MOST_NAMED).join(", ")}${more} at ${valueText(odds, odds.best[0], 1)}`
    : "Every ship has been found";
  const counts =
    odds.layouts === null
      ? "windows, which are not chances"
      : counted(BigInt(odds.layouts), "layout");
  return [best, [capitalized(odds.method), counts, duration(odds.seconds)].join(" · ")];
}

/** Each way to mend the marks. The page does not number its shots. @param {Odds} odds */
export const mendsOf = ({ mends }) =>
  mends.map((mend) => mend.map(({ text }) => text.replace(/ \(shot \d+\)/, "")).join(", and "));

/** What the colours mean. @param {Odds} odds @param {string[]} heat */
export function keyOf(odds, heat) {
  if (odds.mends.length > 0) return [[swatch(css(theme.goal)), "A mark that may be wrong"]];
  if (odds.status !== "possible" || topValue(odds) === 0) return [];
  const measure = odds.method === "density" ? "Windows" : "Chance of a ship";
  return [
    [`${measure}: 0`, swatch(gradient(heat), "ramp"), valueText(odds, odds.best[0], 1)],
    [swatch(css(theme.start)), "Best square"],
  ];
}
