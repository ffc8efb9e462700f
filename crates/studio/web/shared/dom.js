// Building elements. Strings always become text nodes, so a name from a file is never markup.

/** @typedef {Node | string} Child */

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Partial<HTMLElementTagNameMap[Tag]>} properties
 * @param {Child[]} children
 */
export function element(tag, properties = {}, ...children) {
  const made = document.createElement(tag);
  Object.assign(made, properties);
  made.append(...children);
  return made;
}

/** @param {string} className @param {Child[]} children */
export const box = (className, ...children) => element("div", { className }, ...children);

/** @param {string} tag @param {Record<string, string | number>} attributes @param {Child[]} children */
export function svg(tag, attributes, ...children) {
  const made = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, `${value}`);
  made.append(...children);
  return made;
}

/** @param {string} selector */
export const find = (selector) => /** @type {HTMLElement} */ (document.querySelector(selector));

/** @param {string} label @param {() => void} onclick */
export const button = (label, onclick, className = "") =>
  element("button", { type: "button", className, onclick }, label);

const ICONS = {
  undo: "M6 3 2.5 6.5 6 10M3 6.5h7a3.5 3.5 0 0 1 0 7H7",
  redo: "m10 3 3.5 3.5L10 10m3-3.5H6a3.5 3.5 0 0 0 0 7h3",
  theme: "M13.5 9.5A6 6 0 1 1 6.5 2.5a5 5 0 0 0 7 7z",
  help: "M5.2 5.5A2.8 2.8 0 1 1 8 8.3V10m0 3v.2",
  play: "M4.5 2.5v11l9-5.5z",
  pause: "M5.5 3v10m5-10v10",
  back: "M12 3.5v9L5.5 8zM3.5 3.5v9",
  forward: "M4 3.5v9L10.5 8zM12.5 3.5v9",
  plus: "M3 8h10M8 3v10",
  minus: "M3 8h10",
  fit: "M2.5 6V2.5H6m4 0h3.5V6m0 4v3.5H10m-4 0H2.5V10",
  close: "m4 4 8 8m0-8-8 8",
  save: "M8 2.5v8m-3.5-3L8 11l3.5-3.5M3 13.5h10",
};

/** @param {keyof typeof ICONS} name */
export const icon = (name) =>
  svg("svg", { viewBox: "0 0 16 16", "aria-hidden": "true" }, svg("path", { d: ICONS[name] }));

/** @param {keyof typeof ICONS} name @param {string} label @param {() => void} onclick */
export const iconButton = (name, label, onclick) =>
  element(
    "button",
    { type: "button", className: "icon", title: label, ariaLabel: label, onclick },
    icon(name),
  );

/** A small patch of any CSS background. @param {string} background */
export function swatch(background, className = "") {
  const patch = element("span", { className: `swatch ${className}` });
  patch.style.background = background;
  return patch;
}

/** @param {string} title @param {Child[]} children */
export const section = (title, ...children) =>
  element("section", { className: "stack" }, element("h2", {}, title), ...children);

/** @param {string} text */
export const hint = (text) => element("p", { className: "hint" }, text);
