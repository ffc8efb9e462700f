// The chance that the built-in network gives to each of a ship's moves, as five bars.

import { box, element, hint } from "../shared/dom.js";

export class Moves {
  element = element("div", { className: "moves", role: "group", ariaLabel: "Move probabilities" });

  /** @param {import("./paint.js").ShipWindow["moves"]} moves */
  show(moves) {
    const top = Math.max(...moves.map(({ probability }) => probability));
    const columns = moves.map(({ name, probability }) => {
      const [bar, percent] = [box("bar"), `${Math.round(probability * 100)}%`];
      bar.style.setProperty("--share", percent);
      return box(probability === top ? "likeliest" : "", bar, `${name} ${percent}`);
    });
    this.element.replaceChildren(hint("How the network cnn would move this ship"), ...columns);
  }
}
