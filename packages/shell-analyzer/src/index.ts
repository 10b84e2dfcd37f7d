export type * from "./effect.ts";
export { EFFECT_KINDS } from "./effect.ts";
export type { Files } from "./files.ts";
export { showAction } from "./show.ts";
export type * from "./spec.ts";
export { DEEDS, defineCommand } from "./spec.ts";
