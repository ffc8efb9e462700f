// A game in TypeScript. It is only compiled, against the package's declarations.

import init, { GridwiseError, generate, PathMap, type Route } from "gridwise";
import { Position } from "gridwise/battleship";
import { Game } from "gridwise/halite";
import { PathMap as Terrain } from "gridwise/navigation";
import { PathMap as Alone } from "gridwise/path";

await init();
const level = generate("crypt", { size: [40, 20], seed: 1n, pin: ["2,2=."], atLeast: [".=9"] });
const route: Route = PathMap.fromLevel(level, { cost: { "~": 3 } }).find([2, 2], "E", {
  turnCost: 1,
});
export const cells: Int32Array = route.path;
export const costs: Float64Array = Terrain.fromCosts(1, 1, [1])
  .field({ to: [0, 0] })
  .costs();
const alone = Alone.fromCosts(1, 1, [1], { diagonal: "never" }).prepare();
export const cost: number = alone.find([0, 0], [0, 0], { turnCost: 1 }).cost;
export const best: string[] = new Position({ preset: "classic" }).odds().best;
export const turn: number = new Game(2, { seed: 1 }).state().turn;
export const gaveUp = (error: unknown) =>
  error instanceof GridwiseError && error.kind === "gave-up";

// @ts-expect-error There is no such option.
generate("crypt", { sise: [40, 20] });
// @ts-expect-error Routes alone are not smoothed.
alone.find([0, 0], [0, 0], { smooth: true });
// @ts-expect-error A size is no number.
generate("crypt", { size: 40 });
