// Sends a level once and then names it by a key, so that dragging on a large map sends a few bytes.

import { isForgotten } from "../shared/api.js";
import { freshName } from "../shared/names.js";

/** @typedef {import("../shared/types.js").Level} Level */
/** @typedef {{level: Level, layout: string, wrap: string, diagonal?: string}} World */

/** A world as a request gives it. No search needs the pictures. @param {World} world @param {boolean} hasPictures */
export function groundOf({ level, layout, wrap, diagonal }, hasPictures) {
  const legend = level.legend.map((tile) => (hasPictures ? tile : { ...tile, picture: undefined }));
  return { level: { ...level, layout, legend }, wrap, diagonal };
}

/** @param {World} one @param {World} other */
export const isSameWorld = (one, other) =>
  /** @type {const} */ (["level", "layout", "wrap", "diagonal"]).every(
    (part) => one[part] === other[part],
  );

export class Courier {
  /** The last world that the server took. @type {{world: World, key: string} | undefined} */
  #held;

  /** @param {import("../shared/api.js").Call} call @param {string} route @param {World} world @param {object} question */
  async ask(call, route, world, question) {
    const held = this.#held;
    if (held && isSameWorld(held.world, world)) {
      try {
        return await call(route, { key: held.key, ...question });
      } catch (error) {
        if (!isForgotten(error)) throw error;
      }
    }
    const key = freshName();
    const answer = await call(route, { ...groundOf(world, false), key, ...question });
    this.#held = { world, key };
    return answer;
  }
}
