// Everything that needs core. The modules that load at Pi's start are handed these, and import only core's types.
export { attest, messageEvent, redact } from "@piexis/core";
export { argumentsOf } from "./commands/complete.ts";
export { runCommand } from "./commands/run.ts";
export { openGate } from "./gate/open.ts";
export { decidePlan } from "./plan/decide.ts";
export { askQuestions } from "./questions/ask.ts";
export { templateText } from "./provenance/templates.ts";
