export { analyze, type AnalyzeOptions } from "./analyze.ts";
export { loadCatalogue } from "./catalogue/index.ts";
export type * from "./model/effect.ts";
export type { Files } from "./model/files.ts";
export { LIMITS } from "./model/limits.ts";
export { showAction } from "./model/show.ts";
export { onlyRunsCode, passesOn, reachOfServer } from "./projects/servers.ts";
export type { Behaviour, Call, Content, Spec, Word } from "./specs/spec.ts";
export { defineCommand } from "./specs/spec.ts";
