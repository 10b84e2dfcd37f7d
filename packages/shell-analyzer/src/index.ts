export { analyze, type AnalyzeOptions } from "./analyze.ts";
export { loadCatalogue } from "./catalogue/index.ts";
export type * from "./effect.ts";
export { EFFECT_KINDS } from "./effect.ts";
export type { Files } from "./files.ts";
export { LIMITS } from "./limits.ts";
export { showAction } from "./show.ts";
export type * from "./spec.ts";
export { DEEDS, defineCommand } from "./spec.ts";
