// Turns the mouse, fingers and keys on a board into hovers, drags, pans and zooms.

/** @typedef {import("./geometry.js").Xy} Xy */

/** How far from a small thing a press still grabs it, in pixels. */
const REACH = 10;

/** @type {Record<string, Xy>} */
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

/** @param {import("./board.js").Board} board */
export function listen(board) {
  const { canvas } = board;
  /** The pointers that are down, and where. @type {Map<number, Xy>} */
  const down = new Map();
  /** @type {import("./board.js").Drag | undefined} */
  let drag;

  /** @param {MouseEvent} event @returns {Xy} */
  const placeOf = (event) => {
    const { left, top } = canvas.getBoundingClientRect();
    return [event.clientX - left, event.clientY - top];
  };
  const endDrag = (/** @type {boolean} */ keep) => {
    const ended = drag;
    drag = undefined;
    ended?.end?.(keep);
  };

  canvas.onpointerdown = (event) => {
    canvas.setPointerCapture(event.pointerId);
    down.set(event.pointerId, placeOf(event));
    // A second finger means that the first was the start of a pinch, and not a stroke.
    if (down.size > 1) return endDrag(false);
    board.hover(board.cellAt(...placeOf(event)));
    if (event.button === 0 && board.hovered !== undefined) {
      drag = board.hooks.press?.(board.hovered, REACH / board.camera.scale);
    }
  };
  canvas.onpointermove = (event) => {
    const [from, to] = [down.get(event.pointerId), placeOf(event)];
    const other = [...down].find(([id]) => id !== event.pointerId)?.[1];
    if (from) down.set(event.pointerId, to);
    if (from && drag) {
      const cells = cellsAlong(board, from, to);
      if (cells.some((cell) => cell !== board.hovered)) drag.move?.(cells);
    } else if (from && other) {
      const span = (/** @type {Xy} */ [x, y]) =>
        Math.max(1, Math.hypot(x - other[0], y - other[1]));
      const middle = /** @type {Xy} */ ([(from[0] + other[0]) / 2, (from[1] + other[1]) / 2]);
      board.zoom(span(to) / span(from), middle, [(to[0] - from[0]) / 2, (to[1] - from[1]) / 2]);
    } else if (from) {
      board.zoom(1, to, [to[0] - from[0], to[1] - from[1]]);
    }
    board.hover(other ? undefined : board.cellAt(...to));
  };
  canvas.onpointerup = canvas.onpointercancel = (event) => {
    down.delete(event.pointerId);
    endDrag(event.type === "pointerup");
  };
  // A finger has no hover, so what it last touched stays shown.
  canvas.onpointerleave = (event) => event.pointerType !== "touch" && board.hover(undefined);
  canvas.onblur = () => canvas.matches(":hover") || board.hover(undefined);
  canvas.oncontextmenu = (event) => event.preventDefault();
  canvas.addEventListener(
    "wheel",
    (event) => {
      event.preventDefault();
      const pixels = event.deltaY * (event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? 1 : 30);
      board.zoom(Math.exp(-pixels / (event.ctrlKey ? 100 : 500)), placeOf(event));
    },
    { passive: false },
  );
  canvas.onkeydown = (event) => {
    const { width, height } = board.geometry;
    if (event.key in ARROWS) {
      event.preventDefault();
      const [cell, [right, lower]] = [board.hovered, ARROWS[event.key]];
      const moved = (/** @type {number} */ at, /** @type {number} */ length) =>
        (at + length) % length;
      board.hover(
        cell === undefined
          ? 0
          : moved(Math.floor(cell / width) + lower, height) * width +
              moved((cell % width) + right, width),
      );
    } else if (event.key === "Enter" && board.hovered !== undefined && !drag) {
      board.hooks.press?.(board.hovered, 0)?.end?.(true);
    }
  };
}

/** The cells under a straight stroke, so that a quick one leaves no gaps. @param {import("./board.js").Board} board @param {Xy} from @param {Xy} to */
function cellsAlong(board, [fromX, fromY], [toX, toY]) {
  const steps = Math.ceil((3 * Math.hypot(toX - fromX, toY - fromY)) / board.camera.scale);
  const cells = Array.from({ length: steps }, (_, step) => {
    const share = (step + 1) / steps;
    return board.cellAt(fromX + (toX - fromX) * share, fromY + (toY - fromY) * share);
  });
  return [...new Set(cells)].filter((cell) => cell !== undefined);
}
