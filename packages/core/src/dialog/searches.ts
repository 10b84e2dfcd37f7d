// A search that would open a credential file on its way. The agent mostly did not mean to, and can do without it.
import { basename } from "node:path";
import { type Fields, fieldsOf, printable, someOf } from "@piexis/shared";
import { type Command, withWordsAdded } from "@piexis/shell-analyzer";
import { textArgument } from "../calls/call.ts";
import { type Decision, isDangerous, type JudgedEffect } from "../decision/decision.ts";
import type { Agent } from "../gate/agent.ts";
import { judge, type JudgedCall } from "../gate/judge.ts";

type Search = JudgedEffect & { readonly kind: "read" };

/** The same call, without the credentials. */
export interface Narrower {
  readonly judged: JudgedCall;
  readonly input: Fields;
  /** The files' names, in words. */
  readonly leftOut: string;
}

/** With one of these in the call, what was read could leave the machine. */
const OUTWARD = new Set<JudgedEffect["kind"]>(["fetch", "send", "remote", "unknown", "opaque"]);
/** These need no quoting, and mean themselves in a glob. */
const PLAIN_NAME = /^[\w.][\w.@+-]*$/;
const MAX_SEARCHES = 8;
const MAX_CHOOSERS = 4;

const isSearch = (effect: JudgedEffect): effect is Search =>
  effect.kind === "read" &&
  effect.finding.level === "restricted" &&
  effect.facts.location?.place === "workspace" &&
  effect.facts.location.credential === undefined &&
  (effect.facts.credentials?.length ?? 0) > 0;

/** The call's searches that open credentials, if they are its only danger and only show what they find. */
export function searchesOf({ effects, level, warnings }: Decision): Search[] {
  const searches = effects.filter(isSearch);
  const searching = new Set(searches.map(({ command }) => command?.id));
  const isMore = (effect: JudgedEffect) =>
    OUTWARD.has(effect.kind) ||
    (effect.finding.level === "restricted" && !isSearch(effect)) ||
    (searching.has(effect.command?.id) && !effect.redirect && effect.kind !== "read" && effect.kind !== "list");
  return level !== "restricted" || warnings.length > 0 || effects.some(isMore) ? [] : searches;
}

const namesIn = (searches: readonly Search[]) => [
  ...new Set(searches.flatMap(({ facts }) => facts.credentials ?? []).map((path) => basename(path))),
];

/** Texts that may leave the credentials out of the first command that opens any. */
function narrowerTexts(
  text: string,
  { analysis }: JudgedCall,
  searches: readonly Search[],
  command: Command,
): string[] {
  const own = searches.filter((search) => search.command?.id === command.id);
  const exclusion = own[0]?.recursive?.exclusion;
  if (exclusion === undefined) return [];
  const words = namesIn(own).map((name) => exclusion.replaceAll("{}", name));
  // The command that reads may have its files from one just before it, as with `find | xargs grep`.
  const choosers = analysis.commands.filter(({ span }) => span.start <= command.span.start).slice(-MAX_CHOOSERS);
  return [...new Set([command, ...choosers.toReversed()].flatMap((one) => withWordsAdded(text, one, words.join(" "))))];
}

function narrowerInputs(judged: JudgedCall, searches: readonly Search[]): Fields[] {
  const { call } = judged;
  const input = fieldsOf(call.input);
  const [text, command, names] = [textArgument(call, "command"), searches[0]?.command, namesIn(searches)];
  if (call.tool === "bash" && text !== undefined && command)
    return narrowerTexts(text, judged, searches, command).map((one) => ({ ...input, command: one }));
  // The tool takes one glob, so only one that selects everything can give way.
  const isUnfiltered = call.tool === "grep" && /^(?:\*\*\/)?\*{0,2}$/.test(textArgument(call, "glob") ?? "");
  return isUnfiltered ? [{ ...input, glob: names.length > 1 ? `!{${names.join(",")}}` : `!${names[0]}` }] : [];
}

const sortOf = (effect: JudgedEffect) => `${effect.kind} ${effect.facts.location?.resolved}`;

/** The call with one search fewer that opens credentials. It does nothing that the call before did not. */
async function narrowedOnce(agent: Agent, before: JudgedCall, searches: readonly Search[]) {
  const known = new Set(before.decision.effects.map(sortOf));
  for (const input of narrowerInputs(before, searches)) {
    const judged = await judge(agent, { ...before.call, input }, before.state);
    const { effects, verdict } = judged.decision;
    const isNarrower =
      effects.filter(isSearch).length < searches.length && effects.every((one) => known.has(sortOf(one)));
    if (verdict !== "deny" && isNarrower) return judged;
  }
  return undefined;
}

/** Each change of the call is judged, so a wrong one is never offered. */
export async function withoutCredentials(agent: Agent, asked: JudgedCall): Promise<Narrower | undefined> {
  let searches = searchesOf(asked.decision);
  const names = namesIn(searches);
  if (names.length === 0 || searches.length > MAX_SEARCHES || !names.every((name) => PLAIN_NAME.test(name)))
    return undefined;
  let judged: JudgedCall | undefined = asked;
  while (judged && searches.length > 0) {
    judged = await narrowedOnce(agent, judged, searches);
    searches = judged ? searchesOf(judged.decision) : [];
  }
  if (!judged || isDangerous(judged.decision)) return undefined;
  return { judged, input: fieldsOf(judged.call.input), leftOut: printable(someOf(names)) };
}
