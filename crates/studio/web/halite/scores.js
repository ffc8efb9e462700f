// Each player's ships and bank on a turn, who is out by then, and the ranks at the end.

import { element } from "../shared/dom.js";
import { grouped } from "../shared/words.js";
import { SHAPES } from "./paint.js";

/** @typedef {import("./paint.js").Film} Film */

/** Who won. Bots may share a name, so it gives the seat too. @param {Film} film */
export function outcome({ players, results: { stats }, last_turns }) {
  const winner = players.findIndex((_, player) => stats[player].rank === 1);
  const score = `${grouped(stats[winner].score)} halite`;
  if (players.length === 1) return `${players[0]} ends with ${score}`;
  const isLast = last_turns.every((turn, player) => player === winner || turn < last_turns[winner]);
  return `Player ${winner}, ${players[winner]}, wins ${isLast ? "as the last one left" : `with ${score}`}`;
}

export class Scores {
  element = element("table", { className: "scores" });
  #colors;

  /** @param {string[]} colors */
  constructor(colors) {
    this.#colors = colors;
  }

  /** @param {Film} film @param {number} position The frame on show. */
  show({ players, frames, results, last_turns }, position) {
    const { banks, ships } = frames[position];
    const rows = players.map((name, player) => {
      const glyph = element("span", {}, `${SHAPES[player % SHAPES.length].glyph} `);
      glyph.style.color = this.#colors[player];
      const [{ rank }, lastTurn] = [results.stats[player], last_turns[player]];
      const isOut = position >= lastTurn;
      const fleet = ships.filter(([, owner]) => owner === player).length;
      const cells = isOut
        ? [element("td", { colSpan: 2 }, lastTurn ? `Out, turn ${lastTurn}` : "Never began")]
        : [fleet, banks[player]].map((number) => element("td", {}, grouped(number)));
      return element(
        "tr",
        { className: isOut ? "out" : rank === 1 ? "winner" : "" },
        element("td", {}, glyph, name),
        ...cells,
        element("td", {}, `${rank}`),
      );
    });
    const titles = ["Player", "Ships", "Bank", "Final rank"];
    const heading = element("tr", {}, ...titles.map((title) => element("th", {}, title)));
    this.element.replaceChildren(heading, ...rows);
  }
}
