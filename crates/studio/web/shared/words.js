// Numbers and commands as text.

/** @param {number | bigint} count */
export const grouped = (count) => count.toLocaleString("en-US");

/** @param {number | bigint} count @param {string} noun */
export const counted = (count, noun) =>
  `${grouped(count)} ${noun}${Number(count) === 1 ? "" : "s"}`;

/** @param {number} value */
export const rounded = (value) => `${Number(value.toFixed(2))}`;

/** @param {number} seconds */
export const duration = (seconds) =>
  seconds < 1 ? `${Number((seconds * 1000).toPrecision(2))} ms` : `${seconds.toFixed(1)} s`;

/** @param {string} text */
export const capitalized = (text) => text.charAt(0).toUpperCase() + text.slice(1);

/** A cell as the command line names it. @param {{width: number}} shape @param {number} cell */
export const cellName = ({ width }, cell) => `${cell % width},${Math.floor(cell / width)}`;

/** @typedef {string | number | boolean | undefined | string[]} Flag */

/**
 * A command for a POSIX shell. A flag that is false or empty is left out, and a list repeats it.
 * @param {string[]} words
 * @param {Record<string, Flag>} flags
 */
export function command(words, flags) {
  const spelled = Object.entries(flags).flatMap(([key, flag]) => {
    const name = key.replaceAll("_", "-");
    if (flag === undefined || flag === false || flag === "") return [];
    return flag === true
      ? [`--${name}`]
      : [flag].flat().flatMap((value) => [`--${name}`, `${value}`]);
  });
  // A file whose name starts with a hyphen must not pass for a flag.
  const operands = words.map((word) => (word.startsWith("-") ? `./${word}` : word));
  return ["gridwise", ...operands, ...spelled].map(quoted).join(" ");
}

/** @param {string} word */
const quoted = (word) =>
  /^[\w.,:/+-][\w.,:/+=-]*$/.test(word) ? word : `'${word.replaceAll("'", "'\\''")}'`;

/** A fresh seed that is short enough to type. */
export const freshSeed = () => Math.floor(Math.random() * 1e6);
