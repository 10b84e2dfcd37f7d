import type { ExtensionAPI } from "@earendil-works/pi-coding-agent";
import { registerAskQuestion } from "./ask-question.ts";
import { registerCommands } from "./commands/register.ts";
import { registerFlags } from "./flags.ts";
import { installGuard } from "./guard/guard.ts";
import { captureProvenance } from "./provenance/capture.ts";
import { createSession } from "./session.ts";
import { registerTasks } from "./tasks/register.ts";

/** Pi calls this for each session. All that it imports delays Pi's start: the rest is behind `engine.ts`. */
export default function piexis(pi: ExtensionAPI): void {
  registerFlags(pi);
  const session = createSession(pi);
  const guard = installGuard(session);
  const provenance = captureProvenance(session);
  registerAskQuestion(session);
  registerCommands(session, provenance);
  registerTasks(session, guard);
}
