import { setOption } from "./builtins/settings.ts";
import { merge, outcomes, type State } from "./state.ts";
import type { Step } from "./step.ts";

/** The states in which a shell stands once it has taken its options and start-up file from the environment. */
export function startUp(step: Step): readonly State[] {
  const { run, frame, command } = step;
  const { SHELLOPTS, BASHOPTS, BASH_ENV } = run.env ?? {};
  for (const name of SHELLOPTS || BASHOPTS ? `${SHELLOPTS ?? ""}:${BASHOPTS ?? ""}`.split(":") : []) {
    if (name !== "") setOption(step, name, true);
  }
  if (!BASH_ENV) return [step.state];
  // Bash expands the name before it opens the file.
  const text = /^\/[^$`\\]*$/.test(BASH_ENV) ? run.disk.readText(BASH_ENV) : undefined;
  if (text === undefined) {
    step.opaque("starts with the file in BASH_ENV, which could not be read");
    return [step.state];
  }
  const returns: State[] = [];
  const via = [{ kind: "script", words: ["BASH_ENV"], file: BASH_ENV }] as const;
  const flow = run.walker.text(step, { ...frame, via, returns, span: command.span }, step.state, text);
  const states = merge([...outcomes(flow), ...returns]);
  return states.length > 0 ? states : [step.state];
}
