// Battleship: the odds for a marked board, or a game against the computer.

import { Board } from "../shared/board.js";
import { css, gradient, ramp, theme } from "../shared/colors.js";
import { box, element, hint, swatch } from "../shared/dom.js";
import { View } from "../shared/view.js";
import { capitalized, command, counted, duration } from "../shared/words.js";
import { drawBoard, drawFrames, squareName, squareOf, topValue, valueText } from "./paint.js";
import { panel, ruleChanges, START } from "./state.js";

/** @typedef {import("../shared/api.js").Call} Call */
/** @typedef {import("./paint.js").Odds} Odds */

/**
 * @typedef {object} Duel
 * @property {"player" | "computer" | null} winner
 * @property {string[]} player
 * @property {string[]} computer
 * @property {{theirs: string[], yours: string[]}[]} rounds
 * @property {[number, number][]} your_ships
 * @property {[number, number][] | null} their_ships
 */

const MARKERS = [
  { name: "Miss", key: "m", look: "var(--water)", mark: "-" },
  { name: "Hit", key: "x", look: "var(--accent)", mark: "+" },
  { name: "Sunk", key: "s", look: "var(--faint)", mark: "#" },
  { name: "Unknown", key: "e", look: "var(--floor)", mark: "." },
];
const MARKING_TOOLS = [...MARKERS, { name: "Pan", key: "h" }];
const PLAYING_TOOLS = [
  { name: "Fire", key: "f" },
  { name: "Pan", key: "h" },
];

const MOST_NAMED = 4;
const MARGIN = 24;

/** @extends {View<import("./state.js").State>} */
export class BattleshipView extends View {
  /** @type {Odds | undefined} */
  #odds;
  /** @type {Duel | undefined} */
  #duel;
  /** What `#duel` is a game of, but for its shots. */
  #duelSetup = "";
  #oddsLane = this.notices.lane();
  #duelLane = this.notices.lane();
  #heat = ramp(this.catalog.ramps.heat);
  #conflicts = box("stack");
  #target = new Board("Enemy waters", {
    margin: MARGIN,
    under: (pen) =>
      drawBoard(pen, this.#marks(), {
        shape: this.store.state,
        odds: this.#odds,
        heat: this.#heat,
        ships: this.#duel?.their_ships,
      }),
    over: (pen) => {
      drawFrames(pen, this.#odds?.status === "possible" ? this.#odds.best : [], theme.start);
      drawFrames(pen, this.#odds?.mends.flat().map(({ cell }) => cell) ?? [], theme.goal);
    },
    press: (cell) => (this.#isPlaying ? this.#fire(cell) : this.#mark(cell)),
    tip: (cell) => [this.#describe(cell)],
  });
  #home = new Board("Your fleet", {
    margin: MARGIN,
    under: (pen) =>
      drawBoard(pen, this.#round()?.yours.join("") ?? this.#blank(), {
        shape: this.store.state,
        heat: this.#heat,
        ships: this.#duel?.your_ships,
      }),
    over: (pen) => {
      const shot = this.#duel?.computer[this.transport.position - 1];
      if (shot) drawFrames(pen, [squareOf(this.store.state, shot)], theme.highlight);
    },
  });

  /** @param {import("../shared/types.js").Catalog} catalog */
  constructor(catalog) {
    super("battleship", catalog, START);
    this.#home.element.classList.add("minor");
    this.layOut([this.#target, this.#home], panel(this, this.#conflicts));
  }

  get #isPlaying() {
    return this.store.state.mode === "play";
  }

  /** @param {import("../shared/types.js").Upload[]} files @param {Call} call */
  async open(files, call) {
    /** @type {{board: string[], labels: import("./paint.js").Labels | null}} */
    const { board, labels } = await call("battleship/read", { files });
    const all = [...board.join("")].map(
      (mark, cell) => /** @type {[number, string]} */ ([cell, mark]),
    );
    this.store.set({
      mode: "odds",
      width: board[0].length,
      height: board.length,
      labels,
      marks: all.filter(([, mark]) => mark !== "."),
      shots: [],
    });
  }

  /** @param {string} format @param {Call} call */
  export(format, call) {
    if (format === "log" && !this.#isPlaying)
      throw new Error("only a game against the computer has a log of shots: download the board");
    return call("battleship/export", { format, request: this.#position() });
  }

  #rules() {
    return { preset: this.store.state.preset, ...ruleChanges(this.store.state, this.catalog) };
  }

  /** The position at the transport's step, as a request. */
  #position() {
    const { width, method, seed } = this.store.state;
    if (this.#isPlaying)
      return {
        rules: this.#rules(),
        shots: this.#duel?.player.slice(0, this.transport.position),
        seed,
      };
    return {
      rules: this.#rules(),
      board: this.#marks().match(new RegExp(`.{${width}}`, "g")),
      method,
      seed,
    };
  }

  #blank() {
    return ".".repeat(this.store.state.width * this.store.state.height);
  }

  #round() {
    return this.#duel?.rounds[this.transport.position];
  }

  /** The enemy's board at the transport's step. */
  #marks() {
    if (this.#isPlaying) return this.#round()?.theirs.join("") ?? this.#blank();
    const board = [...this.#blank()];
    for (const [cell, mark] of this.store.state.marks.slice(0, this.transport.position))
      board[cell] = mark;
    return board.join("");
  }

  update() {
    const { width, height, marks, shooter, seed, shots } = this.store.state;
    const setup = { rules: this.#rules(), shooter, seed };
    const duelSetup = this.#isPlaying ? JSON.stringify(setup) : "";
    if (duelSetup !== this.#duelSetup || this.#blank().length !== this.#odds?.values.length)
      this.#odds = undefined;
    if (duelSetup !== this.#duelSetup) this.#duel = undefined;
    this.#duelSetup = duelSetup;
    for (const board of this.boards) board.setShape({ width, height, layout: "square" });
    this.#home.element.hidden = !this.#isPlaying;
    this.setTools(this.#isPlaying ? PLAYING_TOOLS : MARKING_TOOLS);
    if (!this.#isPlaying) {
      this.#duelLane.cancel();
      return this.#loadSteps(marks.length, "Mark");
    }
    this.#oddsLane.cancel();
    this.#duelLane.run(async (call) => {
      this.#duel = await call("battleship/duel", { ...setup, shots });
      this.#loadSteps(shots.length, "Round");
    });
  }

  /** @param {number} length @param {string} noun */
  #loadSteps(length, noun) {
    this.transport.load({ length, rate: 1.5, describe: (step) => `${noun} ${step} of ${length}` });
    this.seek();
  }

  seek() {
    const request = this.#position();
    if (this.#isPlaying && !this.store.state.hints) {
      this.#oddsLane.cancel();
      this.#odds = undefined;
    } else {
      this.#oddsLane.run(async (call) => {
        try {
          this.#odds = await call("battleship/odds", request);
        } catch (error) {
          // Odds for other marks would mislead, unless newer ones are on their way.
          if (JSON.stringify(request) === JSON.stringify(this.#position())) this.#odds = undefined;
          throw error;
        } finally {
          this.render();
        }
      });
    }
    this.render();
  }

  render() {
    const { preset, method, shooter, seed } = this.store.state;
    const [odds, duel, round] = [this.#odds, this.#duel, this.transport.position];
    const [verdict, facts] = odds ? this.#verdict(odds) : ["Enemy waters", ""];
    const ending =
      this.transport.isAtEnd &&
      duel?.winner &&
      `${duel.winner === "player" ? "You win" : "The computer wins"}, in ${counted(round, "shot")}`;
    const [yours, theirs] = [duel?.player[round - 1], duel?.computer[round - 1]];
    this.#target.say(ending || verdict, yours ? `You: ${yours}` : facts);
    this.#home.say("Your fleet", theirs ? `Computer: ${theirs}` : "");
    for (const board of this.boards) board.draw();

    const mends =
      odds?.mends.map((mend) => element("li", {}, mend.map(({ text }) => text).join(", and "))) ??
      [];
    this.#conflicts.replaceChildren(
      hint("Any one of these changes would mend the marks:"),
      element("ul", { className: "mends" }, ...mends),
    );
    this.#conflicts.hidden = mends.length === 0;
    const top =
      odds?.status === "possible" && topValue(odds) > 0 && valueText(odds, odds.best[0], 1);
    const scale = [
      [
        `${odds?.method === "density" ? "Windows" : "Chance of a ship"}: 0`,
        swatch(gradient(this.catalog.ramps.heat), "ramp"),
        `${top}`,
      ],
      [swatch(css(theme.start)), "Best square"],
    ];
    this.setKey(
      top ? scale : mends.length ? [[swatch(css(theme.goal)), "A mark that may be wrong"]] : [],
    );

    const rules = {
      rules: preset !== START.preset && preset,
      ...ruleChanges(this.store.state, this.catalog),
    };
    if (this.#isPlaying)
      this.setCommand(command(["battleship", "play"], { shooter, seed, ...rules }));
    else
      this.setCommand(
        command(["battleship", "odds", "board.txt"], {
          ...rules,
          method: method !== "auto" && method,
          seed: odds?.method === "sample" && seed,
        }),
        [["board.txt", "txt"]],
      );
  }

  /** @param {Odds} odds */
  #verdict(odds) {
    if (odds.status === "fleet-does-not-fit") return ["The fleet does not fit this board", ""];
    if (odds.status === "impossible")
      return ["These marks conflict", "No layout of the fleet fits them all."];
    const names = odds.best.map((cell) => squareName(this.store.state, cell));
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

  /** @param {number} cell */
  #describe(cell) {
    const mark = this.#marks()[cell];
    const value =
      mark === "." && this.#odds?.status === "possible"
        ? valueText(this.#odds, cell, 2)
        : MARKERS.find((marker) => marker.mark === mark)?.name;
    return `${squareName(this.store.state, cell)} · ${value}`;
  }

  /** A stroke that starts on the tool's own mark clears. @param {number} cell */
  #mark(cell) {
    const marker = MARKERS.find(({ name }) => name === this.tool);
    if (!marker) return;
    const mark = this.#marks()[cell] === marker.mark ? "." : marker.mark;
    return this.stroke(cell, (cells) => {
      const changed = cells.filter((each) => this.#marks()[each] !== mark);
      // Marking an earlier step goes on from that step.
      const kept = this.store.state.marks
        .slice(0, this.transport.position)
        .filter(([each]) => !changed.includes(each));
      const added = changed.map((each) => /** @type {[number, string]} */ ([each, mark]));
      if (changed.length > 0) this.store.set({ marks: mark === "." ? kept : [...kept, ...added] });
    });
  }

  /** @param {number} cell @returns {import("../shared/board.js").Drag | undefined} */
  #fire(cell) {
    if (this.tool !== "Fire") return;
    const end = (/** @type {boolean} */ keep) => {
      const [{ shots }, name] = [this.store.state, squareName(this.store.state, cell)];
      const mayFire =
        this.#duel?.player.length === shots.length && !this.#duel.winner && !shots.includes(name);
      if (keep && mayFire && this.#target.hovered === cell)
        this.store.set({ shots: [...shots, name] });
    };
    return { end };
  }
}
