import { posix } from "node:path";
import type { Behaviour, Call } from "../../specs/spec.ts";
import { contentsOf } from "../files/operands.ts";
import { change, open, query, type Repository } from "./repository.ts";
import { resume } from "./under-way.ts";

/** The files that a patch changes, or `undefined` if it names one in a way that we do not read. */
function patchedFiles(text: string): string[] | undefined {
  const files = new Set<string>();
  const headers = /^(?:diff --git (.*)|--- (.*)\r?\n\+\+\+ (.*)|(?:rename|copy) (?:from|to|old|new) (.*))/gm;
  for (const [, pair, before, after, moved] of text.matchAll(headers)) {
    const sides = pair?.split(" ") ?? [before, after].flatMap((side) => side?.split("\t", 1) ?? []);
    if (sides.length > 2 || [...sides, moved ?? ""].some((name) => name.includes('"'))) return undefined;
    for (const side of sides) if (side !== "/dev/null") files.add(side.slice(side.indexOf("/") + 1).trim());
    if (moved !== undefined) files.add(moved);
  }
  return files.size > 0 ? [...files] : undefined;
}

function apply(call: Call): void {
  if (call.has("--check", "--stat", "--numstat", "--summary") && !call.has("--apply")) return void query(call, "index");
  const repository = open(call, "index", "merge");
  if (call.has("--cached", "--index", "--3way")) change(call, repository, { operation: "stage" });
  if (!call.has("--cached")) writePatched(call, repository);
}

function writePatched(call: Call, repository: Repository): void {
  for (const word of call.operands.length > 0 ? call.operands : [undefined]) {
    const text = call.has("-p", "--directory") ? undefined : contentsOf(call, word);
    const files = text === undefined ? undefined : patchedFiles(text);
    // Reversing a diff of the work tree is one more way to discard it.
    if (call.has("--reverse")) {
      for (const path of files?.map((file) => posix.join(repository.root ?? ".", file)) ?? ["."]) {
        change(call, repository, {
          operation: "discard",
          path: call.resolve(path),
          files: { git: { kind: "changed" } },
        });
      }
    }
    if (!files) {
      call.write(".", "edit", { git: { kind: "tracked" } });
      call.unknown("applies a patch that cannot be read, and that may name any file", word);
    }
    // Git's own patches name files from the top, and other patches from here.
    const base = text?.includes("diff --git ") ? (repository.root ?? ".") : ".";
    // When `am` falls back on a merge, it overwrites an ignored file that has the name of a new one.
    const mayReplace = (file: string) => call.subcommands[0] === "am" && text?.includes(`--- /dev/null\n+++ b/${file}`);
    for (const file of files ?? []) call.write(posix.join(base, file), mayReplace(file) ? "replace" : "edit");
  }
}

export const patches: Readonly<Record<string, Behaviour>> = {
  apply: {
    options: `--stat --numstat --summary --check --index --cached --intent-to-add|-N --3way|-3 --ours --theirs --union
      --reverse|-R --reject -z -p= -C= --unidiff-zero --apply --no-add --binary --exclude= --include= --ignore-space-change
      --ignore-whitespace --whitespace= --inaccurate-eof --verbose|-v --quiet|-q --recount --directory= --unsafe-paths!
      --allow-empty`,
    operands: "read",
    effects: apply,
  },
  am: {
    options: `--signoff|-s --keep|-k --keep-cr --3way|-3 --quiet|-q --ignore-whitespace --whitespace= --reject
      --committer-date-is-author-date --continue|-r|--resolved --skip --abort --quit --show-current-patch[=] --no-verify|-n`,
    operands: "read",
    effects(call) {
      if (call.has("--show-current-patch")) return void query(call);
      const repository = open(call, "index", "merge", "sign", "hooks");
      if (resume(call, repository, "commit")) return;
      change(call, repository, { operation: "commit" });
      writePatched(call, repository);
    },
  },
  "merge-file": {
    options: "-L= --stdout|-p --quiet|-q --ours --theirs --union --diff3 --zdiff3 --marker-size=",
    operands: "read",
    effects(call) {
      if (call.operands[0] && !call.has("--stdout")) call.write(call.operands[0], "edit");
    },
  },
};
