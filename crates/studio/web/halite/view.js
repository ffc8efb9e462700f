// Halite: scrub through a game, and see it as one ship does.

import { isForgotten } from "../shared/api.js";
import { Board } from "../shared/board.js";
import { css, gradient, theme } from "../shared/colors.js";
import { box, button, hint, section, swatch } from "../shared/dom.js";
import { View } from "../shared/view.js";
import { capitalized, cellName, command, freshSeed, grouped } from "../shared/words.js";
import { Chart } from "./chart.js";
import { drawChosen, drawSea, PICTURE } from "./paint.js";
import { outcome, Scores } from "./scores.js";
import { WindowBoard } from "./window.js";

/** @typedef {import("../shared/api.js").Call} Call */
/** @typedef {import("../shared/form.js").Choice} Choice */
/** @typedef {import("./paint.js").Film} Film */

const START = {
  players: "4",
  bot0: "captain",
  bot1: "captain",
  bot2: "captain",
  bot3: "greedy",
  size: "32x32",
  seed: 7,
  /** A replay to show instead of a game of bots. @type {import("../shared/types.js").Upload | null} */
  file: null,
  frame: 119,
  /** Null follows the fullest ship of the first player who has any. @type {number | null} */
  ship: null,
  channel: PICTURE,
};

const SEATS = /** @type {const} */ (["bot0", "bot1", "bot2", "bot3"]);
const TOOLS = [
  { name: "Choose a ship", key: "c" },
  { name: "Pan", key: "h" },
];
/** @type {Choice[]} */
const FORMATS = [
  ["hlt", "Replay (.hlt)"],
  ["board.png", "Board (.png)"],
  ["board.svg", "Board (.svg)"],
  ["png", "Window (.png)"],
  ["svg", "Window (.svg)"],
  ["npy", "Fleet's windows (.npy)"],
];

const TURNS_A_SECOND = 16;
const PATIENCE = 1000;

/** @extends {View<typeof START>} */
export class HaliteView extends View {
  /** @type {Film | undefined} */
  #film;
  /** What was asked for to get `#film`. @type {unknown} */
  #origin;
  /** The halite of each cell, and the frame that it belongs to. */
  #sea = { halite: new Uint32Array(), frame: -1 };
  /** @type {import("./paint.js").ShipWindow | undefined} */
  #window;
  #gameLane = this.notices.lane();
  #windowLane = this.notices.lane(PATIENCE);
  #chart = new Chart((frame) => this.transport.jump(frame));
  #scores = new Scores(this.catalog.players);
  #seaBoard = new Board("Halite board", {
    under: (pen) =>
      this.#frame && drawSea(pen, this.#sea.halite, this.#frame, this.catalog.players),
    over: (pen) => this.#ship && drawChosen(pen, this.#ship[2]),
    press: (cell, reach) => this.#choose(cell, reach),
    tip: (cell) => this.#describeSea(cell),
  });
  #windowBoard = new WindowBoard(this.catalog.ramps.amount, (channel) =>
    this.store.set({ channel }),
  );

  /** @param {import("../shared/types.js").Catalog} catalog */
  constructor(catalog) {
    super("halite", catalog, START);
    const { form, store } = this;
    const bots = () => ({ file: null, ship: null });
    const seat = (/** @type {number} */ index) =>
      form.select(
        SEATS[index],
        `Player ${index}`,
        catalog.bots.map((name) => [name, name === "cnn" ? "CNN" : capitalized(name)]),
        bots,
      );
    this.layOut(
      [this.#seaBoard, this.#windowBoard],
      [
        section("Halite in the bank", this.#chart.element, this.#scores.element),
        section(
          "Built-in bots",
          form.when(
            (state) => state.file,
            hint("A replay is on show. Change a setting to play bots instead."),
          ),
          box(
            "row",
            form.select("players", "Players", ["1", "2", "4"], bots),
            form.select(
              "size",
              "Size",
              [32, 40, 48, 56, 64].map((side) => `${side}x${side}`),
              bots,
            ),
          ),
          box(
            "row",
            seat(0),
            form.when((state) => state.players !== "1", seat(1)),
          ),
          form.when((state) => state.players === "4", box("row", seat(2), seat(3))),
          box(
            "row",
            form.number("seed", "Seed", 0, 2 ** 32 - 1, bots),
            button("New game", () => store.set({ ...bots(), seed: freshSeed() })),
          ),
        ),
        this.fileSection("Open a replay…", FORMATS),
      ],
    );
    this.setTools(TOOLS);
  }

  get #frame() {
    return this.#film?.frames[this.transport.position];
  }

  get #ship() {
    return this.#frame?.ships.find(([id]) => id === this.store.state.ship);
  }

  /** The window on show, as the API and the command line spell it. */
  #sight() {
    const { channel } = this.store.state;
    return (
      this.#ship && { ship: this.#ship[0], channel: channel === PICTURE ? undefined : channel }
    );
  }

  #match() {
    const { state } = this.store;
    return {
      bots: SEATS.slice(0, Number(state.players)).map((seat) => state[seat]),
      size: state.size,
      seed: state.seed,
    };
  }

  /** @param {Call} call @returns {Promise<Film>} */
  #fetchFilm(call) {
    const { file } = this.store.state;
    return file ? call("halite/read", { files: [file] }) : call("halite/play", this.#match());
  }

  /** Asks about the game on show. A server that has restarted or forgotten it is told it again. @param {Call} call @param {() => Promise<any>} ask */
  #insist(call, ask) {
    return ask().catch(async (error) => {
      if (!isForgotten(error)) throw error;
      const { game } = await this.#fetchFilm(call);
      if (this.#film) this.#film.game = game;
      return ask();
    });
  }

  /** A file that cannot be read leaves the game as it was. @param {import("../shared/types.js").Upload[]} files @param {Call} call */
  async open(files, call) {
    await call("halite/read", { files });
    this.store.set({ file: files[0], ship: null });
  }

  /** @param {string} choice @param {Call} call */
  async export(choice, call) {
    const [format, isOfBoard] = [
      choice.replace("board.", ""),
      choice.startsWith("board.") || choice === "hlt",
    ];
    if (!isOfBoard && !this.#ship) throw new Error("choose a ship first");
    const moment = { turn: this.transport.position + 1, ...(isOfBoard ? {} : this.#sight()) };
    return this.#insist(call, () =>
      call("halite/export", { format, request: { game: this.#film?.game ?? "", ...moment } }),
    );
  }

  update() {
    const origin = this.store.state.file ?? JSON.stringify(this.#match());
    if (origin === this.#origin) {
      this.#gameLane.cancel();
      return this.transport.isPlaying ? this.seek() : this.transport.jump(this.store.state.frame);
    }
    this.transport.pause();
    this.#gameLane.run(async (call) => {
      const film = await this.#fetchFilm(call);
      this.#film = film;
      this.#origin = origin;
      this.#sea = { halite: new Uint32Array(film.width * film.height), frame: -1 };
      this.#seaBoard.setShape({ ...film, layout: "square" });
      this.#chart.load(film, this.catalog.players);
      const length = film.frames.length - 1;
      const describe = (/** @type {number} */ frame) =>
        frame < length ? `Turn ${frame + 1} of ${length}` : "The end";
      this.transport.load({
        length,
        rate: TURNS_A_SECOND,
        describe,
        position: this.store.state.frame,
      });
      this.seek();
    });
  }

  seek() {
    const [film, frame, { position }] = [this.#film, this.#frame, this.transport];
    if (!film || !frame) return;
    if (position < this.#sea.frame) this.#sea = { halite: this.#sea.halite.fill(0), frame: -1 };
    while (this.#sea.frame < position) {
      for (const [cell, amount] of film.frames[++this.#sea.frame].halite)
        this.#sea.halite[cell] = amount;
    }
    const [fullest] = [...frame.ships].sort((a, b) => a[1] - b[1] || b[3] - a[3]);
    const ship = this.store.state.ship ?? fullest?.[0] ?? null;
    // Saving a long replay at every turn would make playing it stutter.
    if (!this.transport.isPlaying || ship !== this.store.state.ship)
      this.store.note({ frame: position, ship });
    if (!this.#ship) this.#window = undefined;
    this.#windowLane.run(async (call) => {
      const isAfloat = frame.ships.some(([id]) => id === ship);
      const window =
        isAfloat &&
        (await this.#insist(call, () =>
          call("halite/window", { game: film.game, turn: position + 1, ship }),
        ));
      this.#window = (this.#ship && window) || undefined;
      this.#showWindow();
    });
    this.render();
  }

  render() {
    const [film, frame, { position }] = [this.#film, this.#frame, this.transport];
    if (!film || !frame) return;
    const { file } = this.store.state;
    const left = this.#sea.halite.reduce((sum, amount) => sum + amount, 0);
    this.#seaBoard.say(
      this.transport.isAtEnd ? outcome(film) : (file?.name ?? film.players.join(" v ")),
      `${film.width}x${film.height} · seed ${film.seed} · ${grouped(left)} halite in the sea`,
    );
    this.#seaBoard.draw();
    this.#chart.point(position);
    this.#scores.show(film, position);
    this.#showWindow();
    this.setKey([
      ["Halite: 0", swatch(gradient([css(theme.floor), css(theme.ore)]), "ramp"), "1,000"],
      ["A fuller ship is more solid; squares are depots."],
    ]);

    const { bots, size, seed } = this.#match();
    const show = command(["halite", "show", file?.name ?? "game.hlt"], {
      turn: position + 1,
      ...this.#sight(),
    });
    this.setCommand(
      file
        ? show
        : `${command(["halite", "play", ...bots], { size, seed, out: "game.hlt" })} && ${show}`,
    );
  }

  #showWindow() {
    const [ship, { channel, ship: id }] = [this.#ship, this.store.state];
    const absence = id === null ? "" : `Ship ${id} is not afloat on this turn.`;
    if (ship) this.#windowBoard.say(`Ship ${ship[0]}'s window`, `${channel} · cargo ${ship[3]}`);
    else this.#windowBoard.say("Choose a ship", absence);
    this.#windowBoard.show(this.#window, channel);
  }

  /** @param {number} cell */
  #describeSea(cell) {
    if (!this.#film) return [];
    const ship = this.#frame?.ships.find((each) => each[2] === cell);
    const crew = ship
      ? ` · ship ${ship[0]} of ${this.#film.players[ship[1]]}, cargo ${ship[3]}`
      : "";
    return [`${cellName(this.#film, cell)} · ${this.#sea.halite[cell]} halite${crew}`];
  }

  /** Chooses the nearest ship within reach. @param {number} cell @param {number} reach */
  #choose(cell, reach) {
    const { geometry } = this.#seaBoard;
    const [x, y] = geometry.center(cell);
    const distance = (/** @type {import("./paint.js").Ship} */ ship) => {
      const [shipX, shipY] = geometry.center(ship[2]);
      return Math.hypot(shipX - x, shipY - y);
    };
    const ship = this.#frame?.ships
      .filter((each) => distance(each) <= reach)
      .sort((a, b) => distance(a) - distance(b))[0];
    if (!ship || this.tool === "Pan") return;
    return {
      end: (/** @type {boolean} */ keep) =>
        keep && ship[0] !== this.store.state.ship && this.store.set({ ship: ship[0] }),
    };
  }
}
