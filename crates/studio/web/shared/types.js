// The shapes of the API that several views use. docs/studio.md describes them.

/**
 * @typedef {object} Tile
 * @property {string} name
 * @property {number | null} cost Null is a wall.
 * @property {string} [symbol]
 * @property {string[]} [open_sides]
 * @property {string} [color]
 * @property {string} [picture] A PNG in base64.
 * @property {number[]} [tiles] Of a Tiled cell: its tile in each layer.
 */

/** `aspect` is a cell's height over its width, if it is not regular. @typedef {{width: number, height: number, layout: string, aspect?: number}} Shape */
/** @typedef {Shape & {depth?: number, legend: Tile[], cells: number[]}} Level */
/** @typedef {{name: string, data: string}} Upload */
/** @typedef {{files: Upload[], notes: string[]}} Download */

/**
 * @typedef {object} Preset
 * @property {string} name
 * @property {number} width
 * @property {number} height
 * @property {number[]} fleet
 * @property {string} touching
 * @property {string} sinkings
 * @property {number} salvo
 */

/**
 * @typedef {object} Catalog
 * @property {{name: string, summary: string, is_cubic: boolean}[]} built_ins
 * @property {Preset[]} presets
 * @property {string[]} shooters
 * @property {string[]} bots
 * @property {string[]} players A colour for each.
 * @property {Record<"heat" | "distance" | "amount", string[]>} ramps
 * @property {{request_bytes: number, seconds: number, units: number}} limits
 */

export {};
