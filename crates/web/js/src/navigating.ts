// What `gridwise` and `gridwise/navigation` both export.

export { Field, type FieldRequest } from "./field.js";
export { type ErrorKind, GridwiseError } from "./host.js";
export type { WasmSource } from "./load.js";
export { type Ends, PathMap } from "./map.js";
export type { CostOptions, Effort, MemberOptions, RoutingOptions, ViewOptions } from "./options.js";
export { type Cells, type Point, pairs, type Size } from "./points.js";
export { type Route, Routing, Search } from "./route.js";
export { Crowd, type Member } from "./units.js";
