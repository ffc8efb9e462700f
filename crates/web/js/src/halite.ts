// `gridwise/halite`: the exact Halite III engine, and its bots.

import { Handle } from "./handle.js";
import { bytesAt, initializer, loaded, type WasmSource } from "./load.js";
import type { GameOptions, ObserveOptions } from "./options.js";
import { type Point, whole } from "./points.js";
import * as native from "./wasm/halite.js";

export { type ErrorKind, GridwiseError } from "./host.js";
export type { GameOptions, ObserveOptions };

let engine: typeof native | undefined;

/** Loads the WebAssembly. Await it before anything else. */
const init: (source?: WasmSource) => Promise<void> = initializer(
  new URL("./wasm/halite_bg.wasm", import.meta.url),
  async (module) => {
    await native.default({ module_or_path: module });
    engine = native;
  },
);
export default init;

/** Fetches the model of the bot `cnn`, which no other bot needs. */
export async function loadNetwork(
  address: string | URL = new URL("./wasm/cnn.onnx", import.meta.url),
): Promise<void> {
  loaded(engine).provide_network(new Uint8Array(await bytesAt(address)));
}

export interface Ship {
  id: number;
  owner: number;
  position: Point;
  cargo: number;
  inspired: boolean;
}

export interface Player {
  bank: number;
  shipyard: Point;
  dropoffs: { id: number; position: Point }[];
  ships: Ship[];
}

/** What the players see, but for the halite in the sea. */
export interface State {
  turn: number;
  turnLimit: number;
  seed: number;
  size: readonly [width: number, height: number];
  players: Player[];
}

/** A player that chooses its own moves. It serves one seat of one game. */
export class Bot extends Handle<native.Bot> {
  /** A built-in bot by its name, or the model in the bytes of an `.onnx` file. */
  constructor(bot: string | Uint8Array) {
    const Native = loaded(engine).Bot;
    super(typeof bot === "string" ? Native.named(bot) : Native.of_model(bot));
  }

  /** Its commands for this turn. */
  play(game: Game, player: number): string {
    return this.raw.play(game.raw, whole(player, "the player"));
  }
}

export class Game extends Handle<native.Game> {
  constructor(players = 2, options: GameOptions = {}) {
    super(new (loaded(engine).Game)(whole(players, "the number of players"), options));
  }

  get isOver(): boolean {
    return this.raw.is_over();
  }

  /**
   * Plays a turn. Each player is a bot, or its commands as the contest wrote them: `g` spawns,
   * `m 3 n` moves ship 3 north, and `c 3` makes it a dropoff.
   */
  step(players: readonly (Bot | string)[]): void {
    this.raw.step(players.map((it, player) => (it instanceof Bot ? it.play(this, player) : it)));
  }

  state(): State {
    return this.raw.state();
  }

  /** The halite in each cell, row by row. */
  halite(): Uint32Array {
    return this.raw.halite();
  }

  standings(): { rank: number; score: number }[] {
    return this.raw.standings();
  }

  /** A window for each of a player's ships, or the whole board, with the channels last. */
  observe(options: ObserveOptions & { player: number }): { shape: number[]; values: Float32Array } {
    const [shape, values] = this.raw.observe(options);
    return { shape, values };
  }

  /** The bytes of the finished game's `.hlt` file. */
  replay(names: readonly string[]): Uint8Array {
    return this.raw.replay([...names]);
  }
}
