import { posix } from "node:path";
import { attempt } from "@piexis/shared";
import { diff } from "../../../parsers.cjs";
import { type Call, defineCommand } from "../../specs/spec.ts";
import { contentsOf } from "./operands.ts";

/** What `patch` acts on and a reader of unified diffs passes over: other formats, indented diffs, renames and links. */
const BEYOND_UNIFIED =
  /^(?:\*\*\* |[ \tX]+(?:\+\+\+|\*\*\*|diff --git) |Index: |(?:rename|copy) from |(?:new|old) mode |new file mode 12|\d+(?:,\d+)?[acd])/m;

function filesOf(text: string): readonly { name: string; removed: boolean }[] | undefined {
  if (BEYOND_UNIFIED.test(text)) return undefined;
  const { parsePatch } = diff();
  const files = attempt(() => parsePatch(text)) ?? [];
  const headers = text.match(/^diff --git /gm)?.length ?? 0;
  if (files.length === 0 || headers > files.length || files.some(({ hunks }) => hunks.length === 0)) return undefined;
  return files.flatMap(({ oldFileName, newFileName, hunks }) =>
    [oldFileName, newFileName]
      .filter((name): name is string => name !== undefined && name !== "/dev/null")
      .map((name) => ({ name, removed: hunks.every((hunk) => hunk.newLines === 0 && hunk.newStart <= 1) })),
  );
}

function patchTargets(call: Call, text: string | undefined): void {
  const files = text === undefined ? undefined : filesOf(text);
  const strip = call.value("-p");
  // Reversing the output of `git diff` is one more way to discard it.
  if (!files && call.has("-R") && !call.has("--dry-run")) {
    call.emit({
      kind: "git",
      operation: "discard",
      repository: call.cwd,
      path: call.cwd,
      files: { git: { kind: "changed" } },
    });
  }
  if (!files || strip?.literal === false) return call.unknown("applies a patch whose targets we cannot read");
  for (const { name, removed } of files) {
    const path = strip ? name.split(/\/+/).slice(Number(strip.text)).join("/") : posix.basename(name);
    if (call.has("--dry-run")) call.list(path);
    else if (removed && !call.has("-R")) call.delete(path);
    else call.write(path, "edit");
  }
}

const PATCH = "--- a/src/a.ts\n+++ b/src/a.ts\n@@ -1 +1 @@\n-old\n+new\n";

export const patch = defineCommand({
  names: "patch gpatch",
  options: `-p|--strip= -i|--input= -d|--directory=chdir -R|--reverse -N|--forward -f|--force -t|--batch -s|--silent|--quiet
    -u|--unified -l|--ignore-whitespace -F|--fuzz= -E --dry-run|--check --verbose --binary --no-backup-if-mismatch
    -r|--reject-file=replace -o|--output=replace`,
  abbreviations: true,
  effects(call) {
    const [target, named] = call.operands;
    const input = call.value("-i") ?? named;
    if (input) call.read(input);
    if (!target) return patchTargets(call, contentsOf(call, input));
    if (call.has("--dry-run", "-o")) call.read(target);
    else call.write(target, "edit");
  },
  exampleFiles: { "fix.patch": PATCH, "gone.patch": "--- a/b.txt\n+++ /dev/null\n@@ -1 +0,0 @@\n-old\n" },
  examples: {
    "patch -p1 < fix.patch": ["read fix.patch", "write:edit src/a.ts"],
    "patch -p1 -i gone.patch": ["read gone.patch", "delete b.txt"],
    "git diff | patch -Rp1": ["list .", "read **", "git:discard .", "unknown"],
    "patch a.txt fix.patch": ["read fix.patch", "write:edit a.txt"],
    "patch -p1 -i missing.patch": ["read missing.patch", "unknown"],
  },
});
