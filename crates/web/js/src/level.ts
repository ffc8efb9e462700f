import { Handle } from "./handle.js";
import { GridwiseError } from "./host.js";
import { engine } from "./main.js";
import type { ReadOptions, TerrainOptions } from "./options.js";
import { checked, type Point } from "./points.js";
import type * as native from "./wasm/main.js";

/** Files by their names. One that another refers to is found by the last part of its path. */
export type Files = Readonly<Record<string, string | Uint8Array | ArrayBuffer>>;

/** A picture, in the form that `new ImageData(data, width, height)` takes. */
export interface Pixels {
  width: number;
  height: number;
  data: Uint8ClampedArray<ArrayBuffer>;
}

/** @internal */
export function asBytes(files: Files = {}): Record<string, Uint8Array> {
  const bytes = ([name, file]: [string, Files[string]]) => {
    if (typeof file === "string") return [name, new TextEncoder().encode(file)];
    if (file instanceof ArrayBuffer) return [name, new Uint8Array(file)];
    if (file instanceof Uint8Array) return [name, file];
    throw new GridwiseError(`${name}: a file is a string, a Uint8Array or an ArrayBuffer`);
  };
  return Object.fromEntries(Object.entries(files).map(bytes));
}

/** A map in a game's own terms: a legend of values, and an index into it for each cell. */
export class Level extends Handle<native.Level> {
  declare readonly width: number;
  declare readonly height: number;
  /** The number of layers of cubes, which is 1 on a flat map. */
  declare readonly depth: number;
  /** The top left cell. */
  declare readonly origin: Point;
  /** The shape of the cells, such as `square` or `hex-odd-rows`. */
  declare readonly layout: string;
  /** What cells may hold: characters, names, numbers or the ids of tiles. */
  declare readonly legend: readonly (string | number)[];
  /** The seed that gives it again, if it was generated. */
  readonly seed?: number | bigint;

  /** @internal */
  constructor(raw: native.Level, seed?: number | bigint) {
    super(raw);
    Object.assign(this, raw.facts());
    this.seed = seed;
  }

  /** Reads the map of this name, in any format. `files` has it, and any tilesets that it names. */
  static read(name: string, files: Files, options: ReadOptions = {}): Level {
    return new Level(engine().Level.read(name, asBytes(files), options));
  }

  /** Reads a drawing, a table or a pasted array. */
  static fromText(
    text: string,
    { files, ...options }: ReadOptions & { files?: Files } = {},
  ): Level {
    return new Level(engine().Level.of_text(text, asBytes(files), options));
  }

  /** Each cell's index into the legend, row by row. */
  cells(): Uint32Array {
    return this.raw.cells();
  }

  /** What a cell holds. */
  at(cell: Point): string | number {
    return this.legend[this.raw.index_at(...checked(cell))];
  }

  /** What each cell costs to enter, row by row. A wall costs `Infinity`. */
  costs(terrain: TerrainOptions = {}): Float64Array {
    return this.raw.costs(terrain);
  }

  /** The file of this name, whose ending picks the format, and any picture that it refers to. */
  toFiles(name: string, terrain: TerrainOptions = {}): Record<string, Uint8Array<ArrayBuffer>> {
    return this.raw.files(name, terrain) as Record<string, Uint8Array<ArrayBuffer>>;
  }

  /** What its `.txt` holds. */
  toText(): string {
    return new TextDecoder().decode(this.toFiles("level.txt")["level.txt"]);
  }

  /** What its `.png` shows. */
  toPixels(): Pixels {
    const [width, height, bytes] = this.raw.pixels();
    return { width, height, data: new Uint8ClampedArray(bytes.buffer) };
  }
}
