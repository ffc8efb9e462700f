// Colours as numbers, in the byte order of ImageData, and the theme that the style sheet sets.

/** @typedef {number} Color */

/** @param {string} text `#rrggbb` or `#rrggbbaa` @returns {Color} */
export function color(text) {
  const byte = (/** @type {number} */ at) => Number.parseInt(text.slice(at, at + 2) || "ff", 16);
  return (byte(1) | (byte(3) << 8) | (byte(5) << 16) | (byte(7) << 24)) >>> 0;
}

/** @param {Color} value */
export const css = (value, opacity = (value >>> 24) / 255) =>
  `rgb(${value & 255} ${(value >> 8) & 255} ${(value >> 16) & 255} / ${opacity})`;

/** The colour that lies `share` of the way between two. @param {Color} from @param {Color} to @param {number} share */
export function mix(from, to, share) {
  let mixed = 0;
  for (let shift = 0; shift < 32; shift += 8) {
    mixed |=
      Math.round(((from >>> shift) & 255) * (1 - share) + ((to >>> shift) & 255) * share) << shift;
  }
  return mixed >>> 0;
}

export const WHITE = color("#ffffff");
export const BLACK = color("#14171f");

/** Whichever of black and white is easier to read on a colour. @param {Color} back */
export const inkOn = (back) =>
  299 * (back & 255) + 587 * ((back >> 8) & 255) + 114 * ((back >> 16) & 255) > 135_000
    ? BLACK
    : WHITE;

/** A scale of colours, from 0 to 1. @param {string[]} stops */
export function ramp(stops) {
  const [colors, last] = [stops.map(color), stops.length - 1];
  const table = Array.from({ length: 256 }, (_, level) => {
    const place = (level / 255) * last;
    return mix(colors[Math.floor(place)], colors[Math.ceil(place)], place % 1);
  });
  return (/** @type {number} */ share) =>
    table[Math.round(255 * Math.min(1, Math.max(0, share || 0)))];
}

/** @param {string[]} stops */
export const gradient = (stops) => `linear-gradient(to right, ${stops.join()})`;

/** The colours of base.css, by their names there. */
export const theme = {
  panel: 0,
  ink: 0,
  faint: 0,
  rule: 0,
  accent: 0,
  highlight: 0,
  start: 0,
  goal: 0,
  idle: 0,
  wall: 0,
  floor: 0,
  rough: 0,
  closed: 0,
  open: 0,
  route: 0,
  water: 0,
  hull: 0,
  ore: 0,
};

const systemIsDark = matchMedia("(prefers-color-scheme: dark)");
const root = document.documentElement;

function applyTheme() {
  root.dataset.theme = localStorage.getItem("theme") ?? (systemIsDark.matches ? "dark" : "light");
  const style = getComputedStyle(root);
  for (const name of Object.keys(theme)) {
    Object.assign(theme, { [name]: color(style.getPropertyValue(`--${name}`).trim()) });
  }
  dispatchEvent(new Event("themechange"));
}

/** Follows the system's theme, until the user picks one. */
export function followTheme() {
  systemIsDark.addEventListener("change", applyTheme);
  applyTheme();
}

export function toggleTheme() {
  localStorage.setItem("theme", root.dataset.theme === "dark" ? "light" : "dark");
  applyTheme();
}
