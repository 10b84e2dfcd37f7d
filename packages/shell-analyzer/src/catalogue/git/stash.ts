import type { Behaviour, Call, Revision } from "../../specs/spec.ts";
import { each } from "../shared.ts";
import { bringing, treeOf } from "./arrivals.ts";
import { entryOf, LOG_OPTIONS, showStash } from "./history.ts";
import { located, PATHSPEC_FILE, touch } from "./pathspec.ts";
import { change, changes, open, query } from "./repository.ts";

function push(call: Call): void {
  const repository = open(call, "index");
  const kind = call.has("--include-untracked", "--all") ? "stageable" : call.has("--staged") ? "staged" : "changed";
  // The words after `save` are its message.
  const paths = call.subcommands[1] === "save" ? [] : call.operands;
  const saves = located(call, repository, paths, { ignored: call.has("--all"), git: { kind, watched: true } });
  const stores = kind === "stageable" ? saves.map(({ scope }) => scope.path ?? "/") : undefined;
  change(call, repository, {
    operation: "stash",
    saves: saves.map(({ scope }) => scope),
    brings: { revisions: [], restores: "always", stores },
  });
  // This takes ignored files too, as `git add --force` does.
  if (call.has("--all")) touch(call, "read", repository, [], { ignored: true, git: { kind: "stageable" } });
}

function bringBack(call: Call): void {
  const verb = call.subcommands[1];
  const applies = entryOf(call.operands[verb === "branch" ? 1 : 0]);
  const revisions: Revision[] = [{ name: applies, part: "commits" }];
  if (verb === "branch") revisions.push(treeOf(`${applies}^`));
  const repository = open(call, "index", "merge");
  change(call, repository, {
    operation: "stash",
    applies,
    brings: { revisions },
    ...(verb !== "apply" && { pops: true }),
    ...(verb === "branch" && { switchesTo: `${applies}^`, ...bringing(call, repository, { revisions }) }),
  });
}

const PUSH_OPTIONS = `--patch|-p --staged|-S --keep-index|-k --no-keep-index --include-untracked|-u --all|-a --quiet|-q
  --message|-m= ${PATHSPEC_FILE}`;

export const stash: Behaviour = {
  promptsWith: "--patch",
  leading: PUSH_OPTIONS,
  effects: push,
  subcommands: {
    ...each("push save", { options: PUSH_OPTIONS, promptsWith: "--patch", effects: push }),
    ...each("create store import", { options: PUSH_OPTIONS, effects: changes("stash", "index") }),
    ...each("pop apply branch", { options: "--index --quiet|-q", effects: bringBack }),
    ...each("drop clear", { options: "--quiet|-q", effects: changes("drop-stash") }),
    show: showStash,
    list: {
      options: LOG_OPTIONS,
      effects(call) {
        if (!call.has("--patch", "--unified", "--cc")) return void query(call);
        touch(call, "read", query(call, "diff"), [], { git: { kind: "tracked" } });
      },
    },
  },
};
