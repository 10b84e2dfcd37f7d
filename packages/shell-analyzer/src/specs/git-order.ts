import { posix } from "node:path";
import { isWithin, perObject } from "@piexis/shared";
import type { Step } from "../bash/step.ts";
import type { Action, Arrival, Effect, Revision } from "../model/effect.ts";

type GitAction = Extract<Action, { kind: "git" }>;
type Discard = Extract<Action, { operation: "discard" }>;
type Stage = Extract<Action, { operation: "stage" }>;

/** What the earlier steps of a call have done that matters to Git. */
interface Past {
  /** Those of one command and operation count as one: a glob gives thousands. */
  readonly changes: (GitAction & Effect)[];
  /** The folders that have been put back as the index or `HEAD` has them. */
  readonly restored: string[];
  hasFetched: boolean;
  hasChangedIgnores: boolean;
  /** How many of the call's effects this covers. */
  seen: number;
}

const pastAmong = perObject<readonly Effect[], Past>(() => ({
  changes: [],
  restored: [],
  hasFetched: false,
  hasChangedIgnores: false,
  seen: 0,
}));

function pastOf({ run: { effects } }: Step): Past {
  const past = pastAmong(effects);
  for (const effect of effects.slice(past.seen)) {
    const last = past.changes.at(-1);
    if (effect.kind === "git" && (last?.command !== effect.command || last.operation !== effect.operation))
      past.changes.push(effect);
    past.hasFetched ||= effect.kind === "fetch";
    past.hasChangedIgnores ||= effect.kind === "write" && effect.path?.endsWith("/.gitignore") === true;
  }
  past.seen = effects.length;
  return past;
}

const stagings = ({ changes }: Past): Stage[] => changes.filter((change) => change.operation === "stage");

/** Whether it puts another revision's files into the work tree. */
const replacesFiles = ({ brings }: GitAction): boolean => Boolean(brings?.revisions.length || brings?.unseen);

/** A step that may run twice stands among the effects only once. */
export const mayRepeat = ({ frame }: Step): boolean =>
  frame.loops.length + frame.calls.length > 0 ||
  frame.span !== undefined ||
  frame.via.some(({ traits }) => !traits.includes("transparent"));

/** Git's facts are those from before the call. This widens an action by what the earlier steps do to them. */
export function afterEarlierSteps(step: Step, action: Action): readonly Action[] {
  if (action.kind === "send" && action.push?.branches?.includes("HEAD")) {
    const switched = pastOf(step).changes.some(({ switchesTo }) => switchesTo !== undefined);
    return [switched ? { ...action, push: { ...action.push, branches: undefined } } : action];
  }
  if (action.kind !== "git") return [action];
  const past = pastOf(step);
  if (action.operation === "rewrite" && action.keeps && mayRepeat(step))
    return afterEarlierSteps(step, { ...action, keeps: undefined });
  if (action.operation === "drop-ref")
    return [past.changes.some(({ operation }) => operation === "commit") ? { ...action, ref: undefined } : action];
  const widened = action.brings ? { ...action, brings: arrivalAfter(step, past, action.brings) } : action;
  return [
    widened,
    ...(action.operation === "discard" ? alsoDiscarded(step, past, action) : []),
    ...untracked(past, action),
  ];
}

/** `HEAD`, and the upstream of the current branch, at the start of a revision or of a range's end. */
const CURRENT_BRANCH = /(?<=^|\.\.)(?:HEAD\b|(?=@\{(?:u|push)))/g;

/** Widens an arrival by what earlier steps have added or committed. */
function storedBy(changes: readonly GitAction[], { stores = [] }: Arrival): Pick<Arrival, "stores"> {
  const adds = changes.filter((change) => change.operation === "stage" && change.how === "add");
  const added = adds.flatMap(({ restages = [] }) => restages.map(({ path }) => path ?? "/"));
  const hasStored =
    adds.length > 0 || changes.some(({ operation }) => operation === "commit" || operation === "rewrite");
  return hasStored ? { stores: [...stores, ...added] } : {};
}

function arrivalAfter(step: Step, past: Past, arrival: Arrival): Arrival {
  const changes = past.changes.filter(({ command }) => command !== step.command);
  const branch = changes.findLast(({ switchesTo }) => switchesTo && switchesTo !== "HEAD")?.switchesTo ?? "HEAD";
  const onBranch = arrival.revisions
    .map(({ name, part }) => ({ name: name.replace(CURRENT_BRANCH, () => branch), part }))
    .filter(({ name }, at) => branch !== "HEAD" && name !== arrival.revisions[at]?.name);
  const staged = stagings(past).flatMap(({ source }): Revision[] =>
    source !== undefined && arrival.restores ? [{ name: source, part: "tree" }] : [],
  );
  const revisions = [...arrival.revisions, ...onBranch, ...staged];
  const replacesAll = arrival.restores === "always" || revisions.some(({ part }) => /^(?:tree|reverted)$/.test(part));
  const stored = replacesAll && storedBy(changes, arrival);
  if (revisions.length === 0 && !arrival.unseen) return { ...arrival, ...stored };
  const hasMoved = changes.some((change) => replacesFiles(change) || change.operation === "drop-ref");
  return {
    ...arrival,
    ...stored,
    revisions,
    unseen: arrival.unseen || hasMoved || past.hasFetched,
    // Git spares only what is not ignored, and by then other rules may say what is.
    forced: arrival.forced || hasMoved || past.hasChangedIgnores,
  };
}

function alsoDiscarded(step: Step, past: Past, action: Discard): Discard[] {
  const { brings: _judgedAlready, ...discard } = action;
  const { path, files } = discard;
  if (path === undefined || discard.sweep) return [];
  const { disk } = step.run;
  const moved = [...disk.sources(path), ...disk.sourcesBelow(path)].filter(({ how }) => how === "move");
  const more: Discard[] = moved.map((source) => ({ ...discard, path: source.path, files: {} }));
  const adds = stagings(past).some(({ how }) => how === "add");
  return adds ? [...more, { ...discard, files: { ...files, git: { kind: "stageable" } } }] : more;
}

/** Git writes a file that it has been told to forget afresh, whatever is there, if a revision has it. */
function untracked(past: Past, action: GitAction): Discard[] {
  const { kind, repository } = action;
  const top = action.operation === "discard" ? action.path : replacesFiles(action) ? repository : undefined;
  if (top === undefined) return [];
  return stagings(past)
    .flatMap(({ untracks }) => untracks ?? [])
    .filter((path) => path === undefined || isWithin(path, top) || isWithin(top, path))
    .map((path) => (path !== undefined && isWithin(top, path) ? top : path))
    .map((path) => ({ kind, repository, operation: "discard", path, files: { git: { kind: "tracked" } } }));
}

/** Whether an earlier step may have taken a rule out of an ignore file, so that tools no longer skip what it named. */
export function unignores({ run }: Step): boolean {
  return run.effects.some((effect) => {
    if (!("path" in effect) || !effect.path?.endsWith("/.gitignore")) return false;
    if (effect.kind !== "write") return effect.kind === "delete" || effect.kind === "git";
    const addsException = effect.command.argv.some((word) => /(?:^|\s|\\n)!/.test(word));
    return addsException || (effect.mode !== "append" && effect.mode !== "create" && run.disk.existed(effect.path));
  });
}

export const changesRevision = (step: Step): boolean => pastOf(step).changes.some(replacesFiles);

/** Whether an earlier step may have undone a staged removal. */
export function refillsIndex(step: Step): boolean {
  return pastOf(step).changes.some((change) =>
    change.operation === "stage" ? !change.how : change.operation !== "commit" || change.brings,
  );
}

/** Notes a change for later steps. What Git puts back may come from any commit, and so differ from the file that we can read. */
export function noteGitChange(step: Step, action: GitAction): void {
  const worktree = action.operation === "maintain" ? action.addsWorktree : undefined;
  step.isAwaited ||= worktree !== undefined || (action.operation === "commit" && action.adds !== undefined);
  if (worktree !== undefined) pastOf(step).restored.push(worktree);
  if (action.operation !== "discard" || action.path === undefined || action.sweep === "clean") return;
  const { disk } = step.run;
  const kind = disk.kind(action.path) ?? "file";
  // Of a whole folder that goes back to this branch's version, most stays as it is.
  if (kind === "directory" && !replacesFiles(action)) pastOf(step).restored.push(action.path);
  else disk.wrote(action.path, "edit", kind);
}

/** After a switch or a pull, the script that runs may not be the one that was read. */
export function doubtScript(step: Step, file: string): void {
  const { changes, restored } = pastOf(step);
  const mayDiffer = changes.some(replacesFiles) || restored.some((folder) => isWithin(file, folder));
  if (!mayDiffer || step.command.via.some(({ kind }) => kind === "script")) return;
  const note = `runs ${posix.basename(file)}, which an earlier Git command may replace`;
  step.add({ kind: "unknown", note, origin: { kind: "revision" } });
}
