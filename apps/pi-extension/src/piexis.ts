import { type ExtensionAPI, VERSION } from "@earendil-works/pi-coding-agent";
import { refusalOfPi } from "@piexis/core/hosts/pi";
import { registerCommands } from "./commands/register.ts";
import { installGuard } from "./guard/guard.ts";
import { registerPlan } from "./plan/register.ts";
import { captureProvenance } from "./provenance/capture.ts";
import { registerAskQuestion } from "./questions/register.ts";
import { registerCycle } from "./session/cycle.ts";
import { registerFlags } from "./session/flags.ts";
import { createSession, type Session } from "./session/session.ts";
import { refusePi } from "./session/watch.ts";
import { registerTasks } from "./tasks/register.ts";

// Pi's loader hands a half-loaded module to a second import that overlaps the first, so there is only ever one.
let loading: Promise<typeof import("./engine.ts")> | undefined;
const engine = () => (loading ??= import("./engine.ts"));

/** Pi calls this for each session. All that it imports delays Pi's start: the rest is behind `engine.ts`. */
export default function piexis(pi: ExtensionAPI): void {
  const refusal = refusalOfPi(VERSION);
  if (refusal) refusePi(refusal);
  registerFlags(pi);
  const session: Session = createSession(pi, async (start) => (await engine()).openGate(session, start));
  const guard = installGuard(session);
  const provenance = captureProvenance(session, engine);
  registerAskQuestion(pi, async (questions, signal) => (await engine()).askQuestions(session, questions, signal));
  registerCycle(session);
  const plans = registerPlan(session, async (plan, signal) =>
    (await engine()).decidePlan(session, provenance, plan, signal),
  );
  registerCommands(
    pi,
    provenance,
    plans,
    async (request) => (await engine()).runCommand(session, request),
    async (start) => (await engine()).argumentsOf(session, start),
  );
  registerTasks(session, guard);
}
