// What cells cost: by the file, then by rules that name tiles and layers, then by paint.

import { painted } from "../shared/level.js";

/** @typedef {import("./state.js").State} State */
/** @typedef {import("../shared/types.js").Level} Level */
/** @typedef {import("../shared/types.js").Tile} Tile */
/** @typedef {number | null} Cost Null is a wall. */
/** @typedef {{cost: Cost, names: string[]}} Value Its own cost, and what rules can call it. A click means the first name. */
/** @typedef {{name: string, cost: Cost, opens: boolean}} Rule Unless it `opens` them, it leaves walls as they are. */

/** @param {Level} level @param {string[][]} [names] @returns {Value[]} */
export const valuesOf = ({ legend }, names) =>
  legend.map(({ name, cost }, index) => ({ cost, names: names?.[index] ?? [name] }));

/** @param {Level} level @param {number} cell */
export const costAt = ({ legend, cells }, cell) => legend[cells[cell]].cost;

/** The index of a cell's value, which in a designer's map lies under any paint. @param {State} state @param {number} cell */
export const valueAt = ({ level, original }, cell) => (original ?? level).cells[cell];

/** @param {State} state @param {number} cell @returns {string | undefined} */
export const nameAt = (state, cell) => state.values[valueAt(state, cell)]?.names[0];

/** The indices of the values that a name stands for. @param {State} state @param {string} name */
export const named = ({ values }, name) =>
  [...values.keys()].filter((index) => values[index].names.includes(name));

/** @param {State} state @param {Rule[]} rules @returns {State} */
export function withRules(state, rules) {
  const legend = state.level.legend.map((tile, index) => {
    if (index >= state.values.length) return tile;
    let { cost, names } = state.values[index];
    for (const rule of rules)
      if (names.includes(rule.name) && (cost !== null || rule.opens)) cost = rule.cost;
    return cost === tile.cost ? tile : { ...tile, cost };
  });
  return { ...state, rules, level: { ...state.level, legend } };
}

/** @param {State} state @param {string} name */
const withoutRule = (state, name) =>
  withRules(
    state,
    state.rules.filter((rule) => rule.name !== name),
  );

/** @param {State} state @param {number[]} indices */
const areWalls = ({ level }, indices) => indices.every((at) => level.legend[at].cost === null);

/** Gives a name a cost. The grass under a tree is no reason to fell it, so walls stay unless there is nothing else. @param {State} state @param {string} name @param {Cost} cost */
export function withCost(state, name, cost) {
  const rest = withoutRule(state, name);
  return withRules(rest, [...rest.rules, { name, cost, opens: areWalls(rest, named(rest, name)) }]);
}

/** Takes back the rule for a name, and opens its cells if those of `indices` are walls all the same. @param {State} state @param {string} name */
export function opened(state, name, indices = named(state, name)) {
  const rest = withoutRule(state, name);
  return areWalls(rest, indices)
    ? withRules(rest, [...rest.rules, { name, cost: 1, opens: true }])
    : rest;
}

/** The rules as a file keeps them, where a later one always wins. @param {Rule[]} rules */
export function rulesToSave(rules) {
  const rank = (/** @type {Rule} */ { cost, opens }) => Number(cost === null || opens);
  return rules.toSorted((a, b) => rank(a) - rank(b)).map(({ name, cost }) => [name, cost]);
}

/** The level with a brush's tile in some cells. A designer's cell that has that terrain itself loses its paint. @param {State} state @param {number[]} cells @param {Tile} tile */
export function brushed(state, cells, tile) {
  if (!state.original) return painted(state.level, cells, tile);
  const isAlike = (/** @type {number} */ cell) => {
    const { cost, open_sides } = state.level.legend[valueAt(state, cell)];
    return cost === tile.cost && !open_sides;
  };
  const others = cells.filter((cell) => !isAlike(cell));
  const level = painted(state.level, others, tile);
  return unpainted({ ...state, level }, cells.filter(isAlike));
}

/** The level with the designer's own values in some cells. @param {State} state @param {number[]} cells */
export function unpainted(state, cells) {
  if (cells.every((cell) => state.level.cells[cell] === valueAt(state, cell))) return state.level;
  const level = { ...state.level, cells: state.level.cells.slice() };
  for (const cell of cells) level.cells[cell] = valueAt(state, cell);
  return level;
}
