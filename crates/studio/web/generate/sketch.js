// A painted guide as the engine takes it: a map of letters, and what each letter means.

/** @typedef {import("../shared/types.js").Level} Level */

const ALPHABET = "abcdefghijklmnopqrstuvwxyz";

/** There is none until something is painted. @param {import("./guide.js").Guide | null} guide @returns {{level: Level, means: string[]} | undefined} */
export function sketchOf(guide) {
  const names = [...new Set(guide?.cells)].filter(Boolean);
  if (!guide || names.length === 0) return;
  /** @type {string[]} */
  const letters = [];
  for (const name of names) {
    const isSpare = (/** @type {string} */ it) => ALPHABET.includes(it) && !letters.includes(it);
    letters.push([...name.toLowerCase(), ...ALPHABET].find(isSpare) ?? "?");
  }
  const legend = ["?", ...letters].map((name) => ({ name, cost: 1 }));
  const cells = guide.cells.map((name) => names.indexOf(name) + 1);
  return {
    level: { width: guide.width, height: guide.height, layout: "square", legend, cells },
    means: names.map((name, index) => `${letters[index]}=${name}`),
  };
}
