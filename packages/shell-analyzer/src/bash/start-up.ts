import { withOption } from "./builtins/settings.ts";
import { merge, outcomes, type State } from "./state.ts";
import type { Frame, Step } from "./step.ts";

/** The states in which a new shell stands once it has taken its options and start-up file from the environment. */
export function startUp(step: Step, frame: Frame, fresh: State): readonly State[] {
  if (frame.shell === "zsh") return [fresh];
  const { run, command } = step;
  const { SHELLOPTS = "", BASHOPTS = "", BASH_ENV } = run.env ?? {};
  const names = SHELLOPTS || BASHOPTS ? `${SHELLOPTS}:${BASHOPTS}`.split(":").filter(Boolean) : [];
  const state = names.reduce((before, name) => withOption(step, before, name, true), fresh);
  if (!BASH_ENV) return [state];
  // Bash expands the name before it opens the file.
  const text = /^\/[^$`\\]*$/.test(BASH_ENV) ? run.disk.readText(BASH_ENV) : undefined;
  if (text === undefined) {
    step.opaque("starts with the file in BASH_ENV, which could not be read");
    return [state];
  }
  const returns: State[] = [];
  const via = [
    ...frame.via,
    { kind: "script", words: ["BASH_ENV"], computed: [], traits: [], file: BASH_ENV } as const,
  ];
  const flow = run.walker.text(
    step,
    { ...frame, via, returns, uncertain: true, origin: undefined, shell: "bash", span: command.span },
    state,
    text,
  );
  // A plain `sh` does not read the file.
  const states = merge([...outcomes(flow), ...returns, ...(frame.shell === "sh" ? [state] : [])]);
  return states.length > 0 ? states : [state];
}
