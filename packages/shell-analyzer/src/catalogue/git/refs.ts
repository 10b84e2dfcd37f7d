import type { Behaviour, Call } from "../../specs/spec.ts";
import { listRefs } from "./queries.ts";
import { change, dropRef, open, query } from "./repository.ts";

const FILTERS = `--list|-l --contains[=] --no-contains[=] --merged[=] --no-merged[=] --points-at= --sort= --format= --color[=]
  --no-color --column[=] --no-column --ignore-case|-i --omit-empty`;

const filters = (call: Call) =>
  call.has("--list", "--contains", "--no-contains", "--merged", "--no-merged", "--points-at");

function branch(call: Call): void {
  const { operands } = call;
  const forced = call.has("--force", "-D", "-M", "--force-copy");
  const deletes = call.has("--delete", "-D");
  const renames = call.has("--move", "-M", "--copy", "--force-copy");
  const edits = deletes || renames || call.has("--set-upstream-to", "--unset-upstream", "--edit-description");
  if (!edits && (operands.length === 0 || filters(call))) {
    listRefs(call);
    if (!call.has("--verbose", "--format", "--all", "--remotes")) call.prints({ kind: "label" });
    return;
  }
  const repository = call.has("--edit-description") ? open(call, "editor") : open(call);
  if (!forced) return change(call, repository, { operation: "branch" });
  const lost = deletes ? operands : renames ? operands.slice(-1) : operands.slice(0, 1);
  for (const name of lost) dropRef(call, repository, call.has("--remotes") ? "refs/remotes/" : "refs/heads/", name);
}

function tag(call: Call): void {
  const [name] = call.operands;
  if (call.has("--verify")) return void query(call, "sign");
  if (!name || filters(call) || call.has("-n")) {
    listRefs(call);
    if (!call.has("-n", "--format")) call.prints({ kind: "label" });
    return;
  }
  const asks = call.has("--edit") || (call.has("--annotate", "--sign") && !call.has("--message", "--file"));
  const repository = asks ? open(call, "sign", "editor") : open(call, "sign");
  if (call.has("--delete")) for (const word of call.operands) dropRef(call, repository, "refs/tags/", word);
  else if (call.has("--force")) dropRef(call, repository, "refs/tags/", name);
  else change(call, repository, { operation: "branch" });
}

export const refs: Readonly<Record<string, Behaviour>> = {
  branch: {
    options: `${FILTERS} --delete|-d -D --force|-f --move|-m -M --copy|-c --force-copy|-C --create-reflog --remotes|-r --all|-a
      --show-current --verbose|-v --quiet|-q --abbrev[=] --no-abbrev --track|-t[=] --no-track --set-upstream-to|-u=
      --unset-upstream --edit-description --recurse-submodules`,
    effects: branch,
  },
  tag: {
    options: `${FILTERS} --annotate|-a --sign|-s --no-sign --local-user|-u= --force|-f --delete|-d --verify|-v -n[=]
      --message|-m= --file|-F=read --edit|-e --cleanup= --create-reflog --trailer=`,
    effects: tag,
  },
  "update-ref": {
    options: "-m= -d --no-deref --create-reflog --stdin -z",
    effects(call) {
      const repository = open(call);
      const [ref] = call.operands;
      if (!ref) change(call, repository, { operation: "drop-ref", ref: undefined });
      else if (ref.text === "refs/stash") change(call, repository, { operation: "drop-stash" });
      else if (ref.text === "HEAD") change(call, repository, { operation: "rewrite" });
      else dropRef(call, repository, "", ref);
    },
  },
  "symbolic-ref": {
    options: "--delete|-d --quiet|-q --short --recurse --no-recurse -m=",
    prints: "label",
    effects(call) {
      const [name, target] = call.operands;
      if (!name || !(target || call.has("--delete"))) query(call);
      else if (name.text === "HEAD")
        change(call, open(call), { operation: "branch", switchesTo: target?.text ?? "HEAD" });
      else dropRef(call, open(call), "", name);
    },
  },
  replace: {
    options: "--list|-l --format= --delete|-d --force|-f --graft|-g",
    effects(call) {
      if (call.operands.length === 0 || call.has("--list")) query(call);
      else change(call, open(call), { operation: "rewrite" });
    },
  },
};
