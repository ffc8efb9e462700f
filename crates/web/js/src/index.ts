// `gridwise`: maps and their files, generation, levels, paths, fields, sight and crowds.

export { generateAsync } from "./background.js";
export * from "./generate.js";
export type { Watching } from "./host.js";
export { type Files, Level, type Pixels } from "./level.js";
export { init as default } from "./main.js";
export * from "./navigating.js";
export type {
  FurnishOptions,
  GenerateOptions,
  InspectOptions,
  LevelOptions,
  LoadOptions,
  ReadOptions,
  TerrainOptions,
} from "./options.js";
export * from "./structure.js";
