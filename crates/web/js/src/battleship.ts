// `gridwise/battleship`: exact odds, advice, and fleets to fire at.

import { briefly, Handle, split } from "./handle.js";
import { initializer, loaded, type WasmSource } from "./load.js";
import {
  type AdviceOptions,
  type DuelOptions,
  type HideOptions,
  type OddsOptions,
  type RuleOptions,
  ruleOptionsKeys,
} from "./options.js";
import * as native from "./wasm/battleship.js";

export { type ErrorKind, GridwiseError } from "./host.js";
export type { AdviceOptions, DuelOptions, HideOptions, OddsOptions, RuleOptions };

let Native: typeof native.Position | undefined;

/** Loads the WebAssembly. Await it before anything else. */
const init: (source?: WasmSource) => Promise<void> = initializer(
  new URL("./wasm/battleship_bg.wasm", import.meta.url),
  async (module) => {
    await native.default({ module_or_path: module });
    Native = native.Position;
  },
);
export default init;

/** What `battleship odds --json` prints. Counts past 2^53 are rounded. */
export interface Odds {
  status: "possible" | "impossible";
  method: string;
  /** The layouts that fit, or that were drawn. */
  layouts: number | null;
  /** Whether a belief weighed them. Exact counts are then parts of 10^12. */
  weighted?: boolean;
  /** Those with a ship on each square, row by row. */
  cells: number[][];
  /** The likeliest squares that have not been shot at. */
  best: string[];
  ships: { length: number; cells: number[][] }[];
}

/** What the attacker knows. */
export class Position extends Handle<native.Position> {
  /** From the rules, and perhaps the text of a board and of a log of shots. */
  constructor({ board, log, ...rules }: RuleOptions & { board?: string; log?: string } = {}) {
    super(new (loaded(Native))(rules, board, log));
  }

  get isOver(): boolean {
    return this.raw.is_over();
  }

  /** Adds a shot and its answer, such as `B4 miss` or `C5 sunk 3`. */
  record(shot: string): void {
    this.raw.record(shot);
  }

  /** Takes back the last shot. */
  undo(): void {
    this.raw.undo();
  }

  odds(options: OddsOptions = {}): Odds {
    return this.raw.odds(options);
  }

  /** The square to fire at. */
  advise(options: AdviceOptions = {}): string {
    return this.adviseSalvo(options)[0];
  }

  /** The squares to fire at in the rest of a turn of Salvo. */
  adviseSalvo(options: AdviceOptions = {}): string[] {
    return this.raw.advise(options);
  }

  /** Once the game is over, the fleet that was sunk, to add to the option `seen`. */
  get sunkFleet(): string | undefined {
    return this.raw.sunk_fleet();
  }
}

function underRules<T>(request: object, make: (empty: native.Position, options: object) => T): T {
  const [rules, options] = split(request, ruleOptionsKeys);
  return briefly(new Position(rules), (empty) => make(empty.raw, options));
}

/** A hidden fleet that answers shots. */
export class Fleet extends Handle<native.Fleet> {
  /** `ships` gives each by its ends, such as `A1-A5`. Without it, they are placed at random. */
  constructor(request: RuleOptions & Pick<DuelOptions, "ships" | "seed"> = {}) {
    super(underRules(request, (empty, options) => empty.fleet(options)));
  }

  get isOver(): boolean {
    return this.raw.is_over();
  }

  /** Each ship by its ends. */
  get ships(): string[] {
    return this.raw.ships();
  }

  /** The shot with its answer, as `Position.record` takes it. */
  fire(square: string): string {
    return this.raw.fire(square);
  }
}

/** What `battleship hide --json` prints: a fleet, and the shots for it and for a random one. */
export interface Hiding {
  ships: string[];
  shooters: { name: string; mean: number; usual: number }[];
}

/** Draws a fleet that good shooters are slow to find, or rates the `ships` that are given. */
export function hide(request: RuleOptions & HideOptions = {}): Hiding {
  return underRules(request, (empty, options) => empty.hide(options));
}

/** A game so far: the winner, and each side's shots with their answers. */
export interface DuelRecord {
  winner: "player" | "computer" | null;
  player: string[];
  computer: string[];
}

/** A game against the computer. */
export class Duel extends Handle<native.Duel> {
  constructor(request: RuleOptions & DuelOptions = {}) {
    super(underRules(request, (empty, options) => empty.duel(options)));
  }

  /** The shots of the player's next turn, which only Salvo makes more than 1. */
  get shotsDue(): number {
    return this.raw.shots_due();
  }

  /** The player's shot, or in Salvo all the turn's with spaces between, and the reply. */
  fire(square: string): DuelRecord {
    this.raw.fire(square);
    return this.raw.record();
  }
}
