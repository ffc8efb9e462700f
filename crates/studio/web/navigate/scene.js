// What "Show" chooses between: each scene asks its own questions of the map, and draws over it.

/** @typedef {import("../shared/pen.js").Pen} Pen */

export class Scene {
  /** The tools that it adds to the brushes. @type {import("../shared/view.js").Tool[]} */
  tools = [];
  /** The tool that is picked when it is shown, if any. */
  firstTool = "";
  /** Whether its results can be downloaded as pictures. */
  hasPicture = true;

  /** @param {import("./view.js").NavigateView} view */
  constructor(view) {
    this.view = view;
    this.lane = view.liveLane();
  }

  get state() {
    return this.view.store.state;
  }

  /** How many boards it needs. */
  get boards() {
    return 1;
  }

  /** Asks the server what follows from the state. */
  update() {}
  /** Drops what it knows, since the map has another shape, or another scene is shown. */
  forget() {}
  /** Hears that the pointer is on another cell. @param {number | undefined} _cell */
  hover(_cell) {}
  /** Hears that the transport has moved. */
  seek() {}
  /** Draws what seldom changes. @param {Pen} _pen @param {number} _board */
  under(_pen, _board) {}
  /** @param {Pen} _pen @param {number} _board @param {number | undefined} _hovered */
  over(_pen, _board, _hovered) {}
  /** Takes a press, unless it is for a brush. @param {number} _cell @param {number} _reach @returns {import("../shared/board.js").Drag | undefined} */
  press(_cell, _reach) {
    return undefined;
  }
  /** Whether a cell must not become a wall. @param {number} _cell */
  stands(_cell) {
    return false;
  }
  /** What the tip says of a cell, after its terrain. @param {number} _cell @returns {(string | false | undefined)[]} */
  describe(_cell) {
    return [];
  }
  /** @param {number} _board @returns {[title: string, detail: string]} */
  caption(_board) {
    return ["", ""];
  }
  /** @returns {(Node | string)[][]} */
  key() {
    return [];
  }
  /** The request for its picture. @returns {object} */
  question() {
    return {};
  }
  /** The command that gives its result. */
  command() {
    return "";
  }
}
