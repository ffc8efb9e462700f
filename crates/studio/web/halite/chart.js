// Each player's bank over the game, as a chart that also scrubs.

import { svg } from "../shared/dom.js";
import { SHAPES } from "./paint.js";

const [WIDTH, HEIGHT] = [280, 132];
const [LEFT, RIGHT, TOP, BOTTOM] = [30, WIDTH - 14, 8, HEIGHT - 16];

const compact = new Intl.NumberFormat("en-US", { notation: "compact" });

export class Chart {
  element = svg("svg", {
    class: "chart",
    viewBox: `0 0 ${WIDTH} ${HEIGHT}`,
    role: "img",
    "aria-label": "Each player's bank, by turn",
  });
  #cursor = svg("line", { y1: TOP, y2: BOTTOM, stroke: "currentColor" });
  #length = 1;

  /** @param {(frame: number) => void} onpick */
  constructor(onpick) {
    this.element.onpointerdown = this.element.onpointermove = (event) => {
      const { left, width } = this.element.getBoundingClientRect();
      const x = ((event.clientX - left) / width) * WIDTH;
      if (event.buttons === 1) onpick(Math.round(((x - LEFT) / (RIGHT - LEFT)) * this.#length));
    };
  }

  /** @param {import("./paint.js").Film} film @param {string[]} colors */
  load({ frames, players }, colors) {
    this.#length = Math.max(1, frames.length - 1);
    const most = Math.max(1, ...frames.flatMap((frame) => frame.banks));
    const y = (/** @type {number} */ bank) => BOTTOM - (bank / most) * (BOTTOM - TOP);
    const rules = [0, most / 2, most].flatMap((bank) => [
      svg("line", { x1: LEFT, x2: RIGHT, y1: y(bank), y2: y(bank), stroke: "var(--rule)" }),
      svg("text", { x: LEFT - 4, y: y(bank) + 3, "text-anchor": "end" }, compact.format(bank)),
    ]);
    const lines = players.flatMap((_, player) => {
      const points = frames.map(
        (frame, index) => `${this.#x(index).toFixed(1)},${y(frame.banks[player]).toFixed(1)}`,
      );
      const end = svg(
        "text",
        { x: RIGHT + 3, y: y(frames.at(-1)?.banks[player] ?? 0) + 3 },
        SHAPES[player % SHAPES.length].glyph,
      );
      end.style.fill = colors[player];
      return [
        svg("polyline", {
          points: points.join(" "),
          fill: "none",
          stroke: colors[player],
          "stroke-width": 1.8,
        }),
        end,
      ];
    });
    const turns = [
      svg("text", { x: LEFT, y: HEIGHT - 3 }, "turn 1"),
      svg("text", { x: RIGHT, y: HEIGHT - 3, "text-anchor": "end" }, `${this.#length}`),
    ];
    this.element.replaceChildren(...rules, ...turns, ...lines, this.#cursor);
  }

  /** @param {number} frame */
  point(frame) {
    for (const end of ["x1", "x2"]) this.#cursor.setAttribute(end, `${this.#x(frame)}`);
  }

  /** @param {number} frame */
  #x(frame) {
    return LEFT + (frame / this.#length) * (RIGHT - LEFT);
  }
}
