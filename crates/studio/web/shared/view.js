// What the views have in common: their frame, tools, files and command line.

import { box, button, element, icon, iconButton, section, swatch } from "./dom.js";
import { readFiles, saveFile } from "./files.js";
import { Form, field, offer } from "./form.js";
import { Notices } from "./notices.js";
import { Store } from "./store.js";
import { Transport } from "./transport.js";

/** @typedef {import("./api.js").Call} Call */
/** @typedef {import("./board.js").Board} Board */
/** @typedef {import("./form.js").Choice} Choice */
/** @typedef {import("./types.js").Download} Download */
/** @typedef {{name: string, key: string, look?: string}} Tool `look` is a CSS background. */

/**
 * A view keeps its work in a store. Whenever that changes, `update` asks the server what follows
 * from it, and `render` shows what is known.
 *
 * @template {Record<string, any>} State
 */
export class View {
  /** @type {Board[]} */
  boards = [];
  tool = "";
  /** @type {Tool[]} */
  #tools = [];
  /** @type {Promise<void> | undefined} */
  #started;
  #toolbar = element("div", { className: "wrap", role: "group", ariaLabel: "Tools" });
  #key = box("key");
  #command = element("code", { tabIndex: 0 });
  #inputs = box("wrap");

  /** @param {string} name @param {import("./types.js").Catalog} catalog @param {State} state */
  constructor(name, catalog, state) {
    this.name = name;
    this.catalog = catalog;
    this.store = new Store(name, state);
    this.form = new Form(this.store);
    this.element = element("div", { className: "view", hidden: true });
    this.notices = new Notices(this.element, this.form.labels);
    this.fileLane = this.notices.lane();
    this.saveLane = this.notices.lane();
    this.transport = new Transport(() => this.seek());
    this.store.onsave = (saving) =>
      this.notices.during(saving, "the browser could not keep this work");
    this.store.watch(() => {
      this.notices.clear();
      this.#refresh();
    });
    addEventListener("themechange", () => {
      this.#started?.then(() => this.render());
      for (const board of this.boards) board.draw();
    });
  }

  /** Sets up the state of a first visit. */
  async begin() {}
  /** Gives work that an earlier release saved the shape of today. @param {any} saved @returns {Partial<State>} */
  upgrade(saved) {
    return saved;
  }
  /** Asks the server what follows from the state. */
  update() {}
  /** Shows what is known. */
  render() {}
  /** Hears that the transport has moved. */
  seek() {
    this.render();
  }
  /** Takes in files that were dropped or picked. @param {import("./types.js").Upload[]} _files @param {Call} _call */
  async open(_files, _call) {}
  /** The result as files. @param {string} _format @param {Call} _call @returns {Promise<Download>} */
  async export(_format, _call) {
    return { files: [], notes: [] };
  }

  /** Takes up the saved work, the first time that it is called. */
  start() {
    const start = async () => {
      if (!(await this.store.restore((saved) => this.upgrade(saved)))) await this.begin();
      this.#refresh();
    };
    this.#started ??= this.notices.during(start(), "this view could not start");
    return this.#started;
  }

  #refresh() {
    this.form.show();
    this.update();
    this.render();
  }

  /** @param {Board[]} boards @param {Node[]} panel */
  layOut(boards, panel) {
    this.boards = boards;
    const zoom = box(
      "wrap zoom",
      iconButton("minus", "Zoom out", () => this.shortcut("-")?.()),
      iconButton("plus", "Zoom in", () => this.shortcut("+")?.()),
      iconButton("fit", "Zoom to fit", () => this.shortcut("0")?.()),
    );
    const copy = button("Copy", () => this.#copyCommand());
    copy.ariaLabel = "Copy the command";
    const stage = box(
      "stage",
      box("toolbar", this.#toolbar, zoom),
      box("boards", ...boards.map((board) => board.element), this.notices.element),
      this.#key,
      this.transport.element,
      box("command", this.#command, this.#inputs, copy),
    );
    this.element.append(stage, element("aside", { ariaLabel: "Settings" }, ...panel));
  }

  /** Offers these tools. The one in hand stays, if it is among them. @param {Tool[]} tools */
  setTools(tools) {
    if (tools === this.#tools) return;
    this.#tools = tools;
    const buttons = tools.map(({ name, key, look }) => {
      const made = button(name, () => this.pick(name));
      Object.assign(made, { value: name, ariaLabel: name, ariaKeyShortcuts: key });
      if (look) made.prepend(swatch(look));
      made.append(element("kbd", {}, key.toUpperCase()));
      return made;
    });
    this.#toolbar.replaceChildren(...buttons);
    this.pick((tools.find((tool) => tool.name === this.tool) ?? tools[0]).name);
  }

  /** @param {string} tool */
  pick(tool) {
    this.tool = tool;
    for (const each of this.#toolbar.querySelectorAll("button"))
      each.ariaPressed = `${each.value === tool}`;
  }

  /**
   * A drag whose changes are one step of the history.
   * @param {number} cell @param {(cells: number[]) => void} move @returns {import("./board.js").Drag}
   */
  stroke(cell, move) {
    this.store.beginDrag();
    move([cell]);
    return { move, end: (keep) => this.store.endDrag(keep) };
  }

  /** Says under the boards what the colours mean. @param {(Node | string)[][]} entries */
  setKey(entries) {
    this.#key.replaceChildren(...entries.map((entry) => element("span", {}, ...entry)));
  }

  /** @param {string} line @param {[name: string, format: string][]} inputs The files that it reads. */
  setCommand(line, inputs = []) {
    if (this.#command.textContent === line) return;
    this.#command.textContent = line;
    const buttons = inputs.map(([name, format]) => {
      const made = button(name, () => this.download(format));
      made.title = made.ariaLabel = `Download ${name}`;
      made.prepend(icon("save"));
      return made;
    });
    this.#inputs.replaceChildren(...buttons);
  }

  /** The panel's section for opening and downloading. @param {string} openLabel @param {Choice[] | (() => Choice[])} formats */
  fileSection(openLabel, formats) {
    const picker = element("input", { type: "file", multiple: true, hidden: true });
    picker.onchange = () => {
      this.openFiles([...(picker.files ?? [])]);
      picker.value = "";
    };
    const format = element("select");
    const save = button("Download", () => this.download(format.value));
    save.style.flex = "none";
    this.form.follow(() => {
      offer(format, typeof formats === "function" ? formats() : formats);
      format.disabled = save.disabled = format.length === 0;
    });
    return section(
      "Files",
      box("row", field("Format", format), save),
      button(openLabel, () => picker.click()),
      picker,
    );
  }

  /** @param {File[]} files */
  openFiles(files) {
    if (files.length === 0) return;
    this.fileLane.run(async (call) =>
      this.open(await readFiles(files, this.catalog.limits.request_bytes), call),
    );
  }

  /** @param {string} format */
  download(format) {
    this.saveLane.run(async (call) => {
      const { files, notes } = await this.export(format, call);
      files.forEach(saveFile);
      this.notices.note(notes);
    });
  }

  /** What a key does here. @param {string} key @returns {(() => void) | undefined} */
  shortcut(key) {
    const board =
      this.boards.find((each) => each.canvas === document.activeElement) ??
      this.boards.find((each) => !each.element.hidden);
    const tool = this.#tools.find((each) => each.key === key);
    /** @type {Record<string, () => void>} */
    const actions = {
      " ": () => this.transport.toggle(),
      ",": () => this.transport.step(-1),
      ".": () => this.transport.step(1),
      "+": () => board?.zoom(1.4),
      "=": () => board?.zoom(1.4),
      "-": () => board?.zoom(1 / 1.4),
      0: () => this.boards.forEach((each) => void each.fit()),
      escape: () => this.notices.cancel(),
    };
    return tool ? () => this.pick(tool.name) : actions[key];
  }

  async #copyCommand() {
    getSelection()?.selectAllChildren(this.#command);
    const copying = navigator.clipboard.writeText(this.#command.textContent ?? "");
    this.notices.note([
      await copying.then(
        () => "the command is copied",
        () => "the command is selected: copy it with Ctrl+C",
      ),
    ]);
  }
}
