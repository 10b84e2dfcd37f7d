import { posix } from "node:path";
import type { Action, Effect } from "../model/effect.ts";
import type { Step } from "../bash/step.ts";

type Discard = Extract<Action, { operation: "discard" }>;

const SWITCHES = /^(?:git (?:checkout|switch|bisect .+|symbolic-ref)|gh (?:pr )?(?:checkout|co)|glab mr checkout)$/;
const BRINGS_IN = /^git (?:pull|merge|rebase|cherry-pick|revert|reset|stash (?:pop|apply|branch))$/;

type GitEffect = Extract<Effect, { kind: "git" }>;

const sifted = new WeakMap<readonly Effect[], { seen: number; changes: GitEffect[] }>();

/** The Git changes so far, those of one command and operation as one: a glob gives thousands. */
function gitChanges({ run: { effects } }: Step): readonly GitEffect[] {
  const { seen = 0, changes = [] } = sifted.get(effects) ?? {};
  for (const effect of effects.slice(seen)) {
    const last = changes.at(-1);
    if (effect.kind === "git" && (last?.command !== effect.command || last.operation !== effect.operation))
      changes.push(effect);
  }
  sifted.set(effects, { seen: effects.length, changes });
  return changes;
}

/** Git's facts are those from before the call. This widens an action by what the earlier steps do to them. */
export function afterEarlierSteps(step: Step, action: Action): readonly Action[] {
  if (action.kind === "send" && action.push?.branches?.includes("HEAD")) {
    const switched = gitChanges(step).some(({ command }) => SWITCHES.test(command.name));
    return [switched ? { ...action, push: { ...action.push, branches: undefined } } : action];
  }
  if (action.kind !== "git") return [action];
  if (action.operation === "discard") return [action, ...alsoDiscarded(step, action)];
  const committed = action.operation === "drop-ref" && gitChanges(step).some(({ operation }) => operation === "commit");
  return [committed ? { ...action, ref: undefined } : action];
}

function alsoDiscarded(step: Step, discard: Discard): Discard[] {
  const { path } = discard;
  if (path === undefined || discard.sweep) return [];
  const { disk } = step.run;
  const names = gitChanges(step).map(({ command }) => command.name);
  const count = (pattern: RegExp) => names.filter((name) => pattern.test(name)).length;
  const moved = [...disk.sources(path), ...disk.sourcesBelow(path)].filter(({ how }) => how === "move");
  const more: Discard[] = moved.map((source) => ({ ...discard, path: source.path, files: {} }));
  if (names.includes("git add")) more.push({ ...discard, files: { ...discard.files, git: { kind: "stageable" } } });
  // An older stash is gone once it is popped, and we have not seen what it holds.
  if (count(/^git stash pop$/) > count(/^git stash(?: push| save)?$/)) {
    step.opaque("throws away changes that it has just taken out of the stash");
    more.push({ ...discard, path: undefined });
  }
  return more;
}

/** Whether an earlier step may have taken a rule out of an ignore file, so that tools no longer skip what it named. */
export function unignores({ run }: Step): boolean {
  return run.effects.some((effect) => {
    if (effect.kind !== "write" && effect.kind !== "delete") return false;
    if (!effect.path?.endsWith("/.gitignore")) return false;
    if (effect.kind === "delete") return true;
    if (effect.mode === "append") return effect.command.argv.some((word) => /(?:^|\s|\\n)!/.test(word));
    return effect.mode !== "create" && run.disk.existed(effect.path);
  });
}

/** Whether an earlier step may have undone a staged removal. */
export function refillsIndex(step: Step): boolean {
  return gitChanges(step).some(({ command }) => !/^git (?:add|rm|commit)$/.test(command.name));
}

function replacesFiles(effect: Effect): boolean {
  if (effect.kind !== "git") return false;
  const { name, options } = effect.command;
  if (name === "git reset") return effect.operation === "rewrite";
  const startsHere = options.some((option) => /^-[bc]$/.test(option)) && effect.command.words.length <= 4;
  return BRINGS_IN.test(name) || (SWITCHES.test(name) && !startsHere);
}

/** After a switch or a pull, the script that runs may not be the one that was read. */
export function doubtScript(step: Step, file: string): void {
  if (step.command.via.some(({ kind }) => kind === "script") || !step.run.effects.some(replacesFiles)) return;
  const note = `runs ${posix.basename(file)}, which an earlier Git command may replace`;
  step.add({ kind: "unknown", note, origin: { kind: "revision" } });
}
