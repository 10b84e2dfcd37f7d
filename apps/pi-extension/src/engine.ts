// Everything that needs core. Light modules reach it through `session.engine()`, and import only its types.
export { attest, messageEvent } from "@piexis/core";
export { askQuestions } from "./questions.ts";
export { runCommand } from "./commands/run.ts";
export { openGate } from "./gate/open.ts";
