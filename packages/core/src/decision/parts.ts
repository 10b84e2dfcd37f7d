import type { Subject } from "@piexis/grants";
import { lazy } from "@piexis/shared";
import type { Action, Command } from "@piexis/shell-analyzer";
import { definedIn } from "../calls/call.ts";
import type { EffectFacts, Facts, GatheredEffect } from "../facts/facts.ts";
import { type Finding, finding } from "./finding.ts";
import { findingOf } from "./levels.ts";

/** One thing to rule on: an effect, or a command or call that has none, which deny and ask rules can still match. */
export interface Part<Effect = GatheredEffect> {
  readonly effect: Effect | undefined;
  readonly facts: EffectFacts;
  readonly finding: Finding;
  /** The same, as rules and grants see it. */
  readonly subject: Subject;
}

const HARMLESS = finding("read", "changes nothing");
/** Where the agent can type into a running command unseen, a shell or the like is a way round the gate. */
const OPENS_PROMPT = finding("restricted", "opens a prompt, and what is typed there would not be checked");

const isScripted = ({ via }: Command) => via.some(({ kind }) => kind === "script");

/** To rules and grants as well, the project's own unfamiliar program is `run`, and a load that may be shown is a read. */
function actionOf(effect: GatheredEffect): Action {
  if (effect.facts.isProjects) return { kind: "run", path: definedIn(effect) };
  return effect.kind === "load" && effect.facts.isExposed ? { kind: "read", path: effect.path } : effect;
}

export function partsOf<Effect extends GatheredEffect>(effects: readonly Effect[], facts: Facts): Part<Effect>[] {
  const { tool, inner, about, commands, digests } = facts;
  const names = inner && { ...inner, proxy: tool };
  const typed = lazy(() => new Map(commands.filter((one) => !isScripted(one)).map((one) => [one.span.start, one])));
  const call = digests?.identity;

  function ofEffect(effect: Effect): Part<Effect> {
    const { command, redirect, facts: own } = effect;
    const { location, opens } = own;
    const found = findingOf(effect, own, facts);
    const subject: Subject = {
      tool,
      action: actionOf(effect),
      onlyOnce: own.isExposed,
      command,
      typed: command && isScripted(command) ? typed().get(command.span.start) : undefined,
      call,
      redirect,
      level: found.level,
      path: location && {
        written: location.written,
        resolved: location.resolved,
        scratch: location.place === "scratch",
        kind: location.kind,
        opens,
      },
      activities: found.activities,
      binding: command && digests?.bindings[command.span.start],
      ...names,
    };
    return { effect, facts: own, finding: found, subject };
  }

  function withoutEffect(command: Command | undefined, found: Finding): Part<Effect> {
    const subject: Subject = { tool, command, call, level: found.level, activities: [], ...names };
    return { effect: undefined, facts: {}, finding: found, subject };
  }

  const busy = new Set<number | undefined>();
  for (const { command, redirect } of effects) if (!redirect) busy.add(command?.id);
  const parts = effects.map(ofEffect);
  for (const command of commands) if (!busy.has(command.id)) parts.push(withoutEffect(command, HARMLESS));
  for (const command of commands)
    if (command.traits.includes("opens-prompt")) parts.push(withoutEffect(command, OPENS_PROMPT));
  if (parts.length > 0) return parts;
  return [withoutEffect(undefined, about?.kind === "consent" ? finding("consequential", about.does) : HARMLESS)];
}
