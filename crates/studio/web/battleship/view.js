// Battleship: the odds for a marked board, or a game against the computer.

import { Board } from "../shared/board.js";
import { ramp, theme } from "../shared/colors.js";
import { box, element, hint } from "../shared/dom.js";
import { View } from "../shared/view.js";
import { command, counted } from "../shared/words.js";
import { fleetText, moved, remembering, seenBefore, shipAt } from "./fleet.js";
import { needsLog, rowsOf, sinkingAt, standing, strayMark, symbolOf } from "./marks.js";
import { drawBoard, drawFrames, squareName, squareOf, valueText } from "./paint.js";
import { panel } from "./panel.js";
import { newGame, opened, ruleChanges, START, upgraded } from "./state.js";
import { keyOf, mendsOf, verdict } from "./verdict.js";

/** @typedef {import("./marks.js").Mark} Mark */
/** @typedef {import("../shared/api.js").Call} Call */
/** @typedef {import("./paint.js").Odds} Odds */

/**
 * @typedef {object} Duel
 * @property {"player" | "computer" | null} winner
 * @property {string[]} player
 * @property {string[]} computer
 * @property {{theirs: string[], yours: string[], shots: [number, number]}[]} rounds
 * @property {number} shots_due
 * @property {[number, number][]} your_ships
 * @property {[number, number][] | null} their_ships
 */

const MARKERS = [
  { name: "Miss", key: "m", look: "var(--water)", mark: "miss" },
  { name: "Hit", key: "x", look: "var(--accent)", mark: "hit" },
  { name: "Sunk", key: "s", look: "var(--faint)", mark: "wreck" },
  { name: "Unknown", key: "e", look: "var(--floor)", mark: "unknown" },
];
const MARKING_TOOLS = [...MARKERS, { name: "Pan", key: "h" }];
const PLAYING_TOOLS = [
  { name: "Fire", key: "f" },
  { name: "Pan", key: "h" },
];

const SUNK_HELP = "Sunk: press the square that sank the ship, or drag along all of it.";
const PLACING_HELP = "Drag a ship, or press it to turn it";
const MARGIN = 24;

/** @extends {View<import("./state.js").State>} */
export class BattleshipView extends View {
  /** @type {Odds | undefined} */
  #odds;
  /** @type {Duel | undefined} */
  #duel;
  /** What `#duel` is a game of, but for its shots. */
  #duelSetup = "";
  /** The squares chosen so far for a turn of Salvo. @type {number[]} */
  #aimed = [];
  /** The player's fleet while a ship is being dragged. @type {import("./fleet.js").Ship[] | undefined} */
  #carried;
  #hideLane = this.notices.lane();
  #oddsLane = this.notices.lane();
  #duelLane = this.notices.lane();
  #heat = ramp(this.catalog.ramps.heat);
  #conflicts = box("stack");
  #target = new Board("Enemy waters", {
    margin: MARGIN,
    under: (pen) =>
      drawBoard(pen, this.#board(), {
        shape: this.store.state,
        odds: this.#odds,
        heat: this.#heat,
        ships: this.#duel?.their_ships,
      }),
    over: (pen) => {
      drawFrames(pen, this.#odds?.status === "possible" ? this.#odds.best : [], theme.start);
      drawFrames(pen, this.#odds?.mends.flat().map(({ cell }) => cell) ?? [], theme.goal);
      drawFrames(pen, this.#aimed, theme.highlight);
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
        ships: this.#carried ?? this.#duel?.your_ships,
      }),
    over: (pen) => {
      const cells = this.#lastShots()[1].map((shot) => squareOf(this.store.state, shot));
      drawFrames(pen, cells, theme.highlight);
    },
    press: (cell) => this.#place(cell),
  });

  /** @param {import("../shared/types.js").Catalog} catalog */
  constructor(catalog) {
    super("battleship", catalog, START);
    this.#home.element.classList.add("minor");
    this.layOut([this.#target, this.#home], panel(this, this.#conflicts));
    this.form.labels.set("size", "Columns");
  }

  get #isPlaying() {
    return this.store.state.mode === "play";
  }

  async begin() {
    this.store.note(newGame());
  }

  /** @param {any} saved */
  upgrade(saved) {
    return upgraded(saved);
  }

  /** @param {import("../shared/types.js").Upload[]} files @param {Call} call */
  async open(files, call) {
    const read = await call("battleship/read", { files, rules: this.#rules() });
    const before = JSON.stringify(this.#rules());
    this.store.set(opened(this.store.state, read, this.catalog));
    if (read.rules && JSON.stringify(this.#rules()) !== before)
      this.notices.note(["the rules are now the file's, or the classic ones if it names none"]);
  }

  /** `start` and `shots` are the two parts of a position, which the command reads. @param {string} choice @param {Call} call */
  export(choice, call) {
    const whole = this.#position(choice === "log");
    const [format, request] = {
      start: ["txt", { ...whole, shots: [] }],
      shots: ["log", { ...whole, board: undefined }],
      memory: ["memory", { rules: whole.rules, seen: seenBefore(this.store.state) }],
    }[choice] ?? [choice, whole];
    return call("battleship/export", { format, request });
  }

  /** Starts a game with a fleet that good shooters are slow to find. */
  hideFleet() {
    this.#hideLane.run(async (call) => {
      const { ends } = await call("battleship/hide", { rules: this.#rules(), games: 1 });
      this.store.set({ ...newGame(), ships: ends });
    });
  }

  #rules() {
    return { preset: this.store.state.preset, ...ruleChanges(this.store.state, this.catalog) };
  }

  /** The marks at a step. */
  #marks(step = this.transport.position) {
    return standing(this.store.state.steps.slice(0, step));
  }

  /** The position at the transport's step, as a request. Marks are a board, if that can hold them. */
  #position(prefersLog = false) {
    const [{ state }, rules] = [this.store, this.#rules()];
    const { method, seed } = state;
    if (this.#isPlaying)
      return { rules, shots: this.#duel?.player.slice(0, this.#round()?.shots[0]), seed };
    const marks = this.#marks();
    const shots = prefersLog || needsLog(marks) ? marks.filter(([, it]) => it !== "wreck") : [];
    const board = marks.filter((mark) => !shots.includes(mark));
    const line = (/** @type {Mark} */ [cell, mark]) => `${squareName(state, cell)} ${mark}`;
    return { rules, board: rowsOf(state, board), shots: shots.map(line), method, seed };
  }

  #blank() {
    return ".".repeat(this.store.state.width * this.store.state.height);
  }

  #round() {
    return this.#duel?.rounds[this.transport.position];
  }

  /** The player's and the computer's shots in the round on show. */
  #lastShots() {
    const [duel, round] = [this.#duel, this.transport.position];
    const [before, after] = [round - 1, round].map((it) => duel?.rounds[it]?.shots ?? [0, 0]);
    const logs = [duel?.player ?? [], duel?.computer ?? []];
    return logs.map((log, side) => log.slice(before[side], after[side]));
  }

  /** What settles a game, with its rules and shots. */
  #duelOptions() {
    const { state } = this.store;
    const { shooter, seed, layouts } = state;
    return { shooter, seed, layouts, ships: fleetText(state, state.ships) || undefined };
  }

  /** The enemy's board at the transport's step. The odds know which hits a sinking took with it. */
  #board() {
    if (this.#isPlaying) return this.#round()?.theirs.join("") ?? this.#blank();
    const own = rowsOf(this.store.state, this.#marks()).join("");
    const settled = this.#odds?.board.join("") ?? own;
    return own.replace(/\+/g, (hit, cell) => (settled[cell] === "#" ? "#" : hit));
  }

  update() {
    const { width, height, steps, shots } = this.store.state;
    const seen = seenBefore(this.store.state);
    const setup = { rules: this.#rules(), ...this.#duelOptions(), seen };
    this.#hideLane.cancel();
    this.#aimed = [];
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
      return this.#loadSteps(steps.length, "Step");
    }
    this.#oddsLane.cancel();
    this.#duelLane.run(async (call) => {
      this.#duel = await call("battleship/duel", { ...setup, shots });
      if (this.#duel?.winner) this.store.note({ memory: remembering(this.store.state) });
      this.form.show();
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
          this.#checkLengths();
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

  /** The engine would name a line of a log, which the page does not show. */
  #checkLengths() {
    const { state } = this.store;
    const [cell, mark] = (!this.#isPlaying && strayMark(this.#marks(), state.fleet)) || [];
    if (cell === undefined) return;
    const cause = `${squareName(state, cell)} is marked “${mark}”, and no ship has that length`;
    throw new Error(`${cause}: change “Ship lengths”, or the mark`);
  }

  render() {
    const [odds, duel] = [this.#odds, this.#duel];
    const [best, facts] = odds ? verdict(this.store.state, odds) : ["Enemy waters", ""];
    const ending =
      this.transport.isAtEnd &&
      duel?.winner &&
      `${duel.winner === "player" ? "You win" : "The computer wins"}, in ${counted(duel[duel.winner].length, "shot")}`;
    const [yours, theirs] = this.#lastShots().map((shots) => shots.join(", "));
    const isSalvo = duel && !duel.winner && duel.shots_due > 1;
    const aiming = isSalvo && `Choose ${counted(duel.shots_due - this.#aimed.length, "square")}`;
    this.#target.say(ending || aiming || best, yours ? `You: ${yours}` : facts);
    const placing = this.store.state.shots.length === 0 ? PLACING_HELP : "";
    this.#home.say("Your fleet", theirs ? `Computer: ${theirs}` : placing);
    for (const board of this.boards) board.draw();

    const mends = odds ? mendsOf(odds) : [];
    this.#conflicts.replaceChildren(
      hint("Any one of these changes would mend the marks:"),
      element("ul", { className: "mends" }, ...mends.map((mend) => element("li", {}, mend))),
    );
    this.#conflicts.hidden = mends.length === 0;
    const help = this.#isPlaying ? [] : [[SUNK_HELP]];
    this.setKey([...(odds ? keyOf(odds, this.catalog.ramps.heat) : []), ...help]);
    this.#showCommand();
  }

  #showCommand() {
    const { preset, method, seed } = this.store.state;
    const rules = {
      rules: preset !== START.preset && preset,
      ...ruleChanges(this.store.state, this.catalog),
    };
    if (this.#isPlaying) {
      const memory = seenBefore(this.store.state).length > 0 && "memory.txt";
      const line = command(["battleship", "play"], { ...this.#duelOptions(), memory, ...rules });
      return this.setCommand(line, memory ? [[memory, "memory"]] : []);
    }
    const shots = needsLog(this.#marks()) && "shots.log";
    /** @type {[string, string][]} */
    const inputs = [["board.txt", "start"]];
    if (shots) inputs.push([shots, "shots"]);
    const solving = {
      method: method !== "auto" && method,
      seed: this.#odds?.method === "sample" && seed,
    };
    const line = command(["battleship", "odds", "board.txt"], { shots, ...rules, ...solving });
    this.setCommand(line, inputs);
  }

  /** @param {number} cell */
  #describe(cell) {
    const symbol = this.#board()[cell];
    const value =
      symbol === "." && this.#odds?.status === "possible"
        ? valueText(this.#odds, cell, 2)
        : MARKERS.find(({ mark }) => symbolOf(mark) === symbol)?.name;
    return `${squareName(this.store.state, cell)} · ${value}`;
  }

  /** A stroke is a step, after all others. One that starts on the tool's own mark clears. @param {number} first */
  #mark(first) {
    const marker = MARKERS.find(({ name }) => name === this.tool);
    if (!marker) return;
    const [{ state }, { position }] = [this.store, this.transport];
    const [shown, latest] = [this.#marks(), this.#marks(state.steps.length)].map(
      (marks) => new Map(marks),
    );
    const isOwn = symbolOf(shown.get(first) ?? "unknown") === symbolOf(marker.mark);
    const mark = isOwn ? "unknown" : marker.mark;
    const board = this.transport.isAtEnd ? this.#board() : rowsOf(state, [...latest]).join("");
    /** @type {Set<number>} */
    const touched = new Set();
    const drag = this.stroke(first, (cells) => {
      for (const cell of cells) touched.add(cell);
      const isCalled = mark === "wreck" && touched.size === 1;
      // A hit that a sinking took with it needs no mark of its own.
      if (isCalled && board[first] === "#") return;
      const step = [...touched]
        .map(
          (cell) => /** @type {Mark} */ ([cell, isCalled ? sinkingAt(state, board, cell) : mark]),
        )
        .filter(([cell, mark]) => (latest.get(cell) ?? "unknown") !== mark);
      if (step.length > 0) this.store.set({ steps: [...state.steps, step] });
    });
    const end = (/** @type {boolean} */ keep) => {
      drag.end?.(keep);
      if (!keep || position === state.steps.length) return;
      this.transport.jump(this.transport.length);
      this.notices.note(["the later steps are kept, and this mark comes after them"]);
    };
    return { ...drag, end };
  }

  /** @param {number} cell @returns {import("../shared/board.js").Drag | undefined} */
  #fire(cell) {
    if (this.tool !== "Fire") return;
    const end = (/** @type {boolean} */ keep) => {
      if (!keep || this.#target.hovered !== cell || this.#duelLane.running) return;
      const [duel, { state }] = [this.#duel, this.store];
      // A shot that got no answer was not fired.
      const shots = state.shots.slice(0, duel && duel.rounds.length - 1);
      const isOver = duel?.winner && duel.rounds.length - 1 === shots.length;
      if (isOver || shots.join(" ").split(" ").includes(squareName(state, cell))) return;
      const others = this.#aimed.filter((aimed) => aimed !== cell);
      this.#aimed = others.length < this.#aimed.length ? others : [...others, cell];
      if (this.#aimed.length < (duel?.shots_due ?? 1)) return this.render();
      const turn = this.#aimed.map((aimed) => squareName(state, aimed)).join(" ");
      this.store.set({ shots: [...shots, turn] });
    };
    return { end };
  }

  /** Before the first shot, a drag moves a ship and a press turns it. @param {number} first @returns {import("../shared/board.js").Drag | undefined} */
  #place(first) {
    const [{ state }, ships] = [this.store, this.#duel?.your_ships ?? []];
    if (this.tool !== "Fire" || shipAt(state, ships, first) < 0) return;
    if (state.shots.length > 0)
      return void this.notices.note(["ships stay put after the first shot: press “New game”"]);
    let last = first;
    const move = (/** @type {number[]} */ cells) => {
      last = cells.at(-1) ?? last;
      this.#carried = last === first ? ships : (moved(state, ships, first, last) ?? this.#carried);
      this.#home.draw();
    };
    const end = (/** @type {boolean} */ keep) => {
      // Over a place where it does not fit, the ship is still shown at the last where it did.
      const shown = this.#carried === ships ? undefined : this.#carried;
      const placed = moved(state, ships, first, last) ?? shown;
      this.#carried = undefined;
      this.#home.draw();
      if (keep && placed) this.store.set({ ships: placed });
      else if (keep) this.notices.note(["the ship does not fit there"]);
    };
    return { move, end };
  }
}
