// Starts the page: the tabs, the header's buttons, the keyboard and dropped files.

import { BattleshipView } from "./battleship/view.js";
import { GenerateView } from "./generate/view.js";
import { HaliteView } from "./halite/view.js";
import { LevelsView } from "./levels/view.js";
import { NavigateView } from "./navigate/view.js";
import { get } from "./shared/api.js";
import { followTheme, toggleTheme } from "./shared/colors.js";
import { element, find, iconButton } from "./shared/dom.js";

followTheme();

/** @type {import("./shared/types.js").Catalog} */
const catalog = await get("catalog").catch((error) => {
  find("main").replaceChildren(element("p", { role: "alert" }, error.message));
  throw error;
});

const navigate = new NavigateView(catalog);
/** @type {import("./generate/view.js").Send} */
const send = async (level, origin) => {
  await navigate.adopt(level, origin);
  location.hash = navigate.name;
};
const views = [
  navigate,
  new GenerateView(catalog, send),
  new BattleshipView(catalog),
  new HaliteView(catalog),
  new LevelsView(catalog, send),
];
let current = views[0];

const help = /** @type {HTMLDialogElement} */ (find("dialog"));
const undo = iconButton("undo", "Undo", () => current.store.undo());
const redo = iconButton("redo", "Redo", () => current.store.redo());
find(".actions").append(
  undo,
  redo,
  iconButton("theme", "Switch between light and dark", toggleTheme),
  iconButton("help", "Keys and gestures", () => help.showModal()),
);
find("main").replaceChildren(...views.map((view) => view.element));

function showHistory() {
  undo.disabled = !current.store.canUndo;
  redo.disabled = !current.store.canRedo;
}

function showView() {
  current.transport.pause();
  const name = location.hash.slice(1) || localStorage.getItem("view");
  current = views.find((view) => view.name === name) ?? navigate;
  localStorage.setItem("view", current.name);
  for (const view of views) {
    view.element.hidden = view !== current;
    find(`nav a[href="#${view.name}"]`).ariaCurrent = view === current ? "page" : null;
  }
  current.start();
  showHistory();
}

/** @param {KeyboardEvent} event */
function shortcut(event) {
  const key = event.key.toLowerCase();
  const isOn = (/** @type {string} */ selector) =>
    event.target instanceof Element && event.target.closest(selector) !== null;
  if (isOn("dialog, input[type=text], input[type=number]") || event.altKey) return;
  if (event.ctrlKey || event.metaKey) {
    if (key !== "z" && key !== "y") return;
    return key === "y" || event.shiftKey ? () => current.store.redo() : () => current.store.undo();
  }
  // These controls have a use of their own for the key.
  if (isOn("select") || (key === " " && isOn("button, summary, input[type=checkbox]"))) return;
  const view = views[Number(key) - 1];
  if (view) return () => location.assign(`#${view.name}`);
  return key === "?" ? () => help.showModal() : current.shortcut(key);
}

addEventListener("keydown", (event) => {
  const action = shortcut(event);
  if (!action) return;
  event.preventDefault();
  action();
});
addEventListener("dragover", (event) => {
  event.preventDefault();
  document.body.classList.add("dropping");
});
addEventListener("dragleave", () => document.body.classList.remove("dropping"));
addEventListener("drop", (event) => {
  event.preventDefault();
  document.body.classList.remove("dropping");
  current.openFiles([...(event.dataTransfer?.files ?? [])]);
});
addEventListener("hashchange", showView);
for (const view of views) view.store.watch(showHistory);
showView();
