import * as fc from "fast-check";
import { expect, test } from "vitest";
import { type Hunk, parsePatch, patchInShell } from "./codex-patch.ts";

const ORIGIN = { cwd: "/shop", home: "/home/ada" };
const patch = (...lines: string[]) => ["*** Begin Patch", ...lines, "*** End Patch"].join("\n");

test.for<[string, Hunk[] | undefined]>([
  [patch("*** Delete File: a b").replaceAll("\n", "\r\n"), [{ kind: "delete", path: "a b" }]],
  [`<<'EOF'\n${patch("*** Delete File: a")}\nEOF\n`, [{ kind: "delete", path: "a" }]],
  [patch("\u0085*** Delete File: a\u0085"), [{ kind: "delete", path: "a" }]],
  [patch("*** Delete File: a\uFEFF"), [{ kind: "delete", path: "a\uFEFF" }]],
  [patch("*** Update File: a", "@@", " *** Delete File: b", "*** End of File"), [{ kind: "update", path: "a" }]],
  [patch("*** Update File: a", "*** Move to: b", "*** Move to: c"), undefined],
  [patch("*** Copy File: a"), undefined],
  [patch("*** Delete File: a", "*** End Patch", "*** Delete File: b"), undefined],
  [patch(), undefined],
  ["*** Begin Patch\n*** Delete File: a", undefined],
])("%j", ([text, hunks]) => {
  expect(parsePatch(text)).toEqual(hunks);
});

const line = fc.oneof(fc.string(), fc.constantFrom("*** Delete File: x", "*** Move to: x", "*** End Patch", "EOF"));
const path = fc.stringMatching(/^[\w./~-][\w ./é-]*\w$/);

test("the files of any well-formed patch are found, whatever their contents", async () => {
  const hunk = fc.oneof(
    fc.record({ kind: fc.constantFrom("add", "delete", "update"), path }),
    fc.record({ kind: fc.constant("update"), path, movedTo: path }),
  );
  const write = ([one, lines]: [Hunk, string[]]) =>
    ({
      add: [`*** Add File: ${one.path}`, ...lines.map((text) => `+${text}`)],
      delete: [`*** Delete File: ${one.path}`],
      update: [
        `*** Update File: ${one.path}`,
        ...(one.movedTo ? [`*** Move to: ${one.movedTo}`] : []),
        "@@",
        ...lines.map((text, index) => `${" +-"[index % 3]}${text}`),
      ],
    })[one.kind];
  const property = fc.asyncProperty(fc.array(fc.tuple(hunk, fc.array(line)), { minLength: 1 }), async (parts) => {
    const text = patch(...parts.flatMap(write));
    expect(parsePatch(text)).toEqual(parts.map(([one]) => one));
    expect(await patchInShell(`apply_patch <<'EOF'\n${text}\nEOF\n`, ORIGIN)).toEqual({ patch: text, cwd: "/shop" });
  });
  await fc.assert(property, { seed: 8 });
});

test("among any lines, a header is either found or the patch is refused", async () => {
  const noise = fc.array(fc.oneof(line, fc.constantFrom("*** Update File: u", "*** Add File: n", "+", "@@", "")), {
    maxLength: 3,
  });
  const property = fc.property(noise, fc.constantFrom("", "\t", "\u00A0"), noise, (before, indent, after) => {
    const hunks = parsePatch(patch(...before, `${indent}*** Delete File: target`, ...after));
    expect(hunks?.some((hunk) => hunk.path === "target") ?? true).toBe(true);
  });
  await fc.assert(property, { seed: 8, numRuns: 2000 });
});

test.for([
  "apply_patch <<'EOF' && rm x\nP\nEOF",
  "apply_patch <<'EOF'\nP\nEOF\nrm x\nEOF",
  "apply_patch <<EOF\n`rm x`\nEOF",
  "cd $(rm x) && apply_patch <<'EOF'\nP\nEOF",
  "cd ~ && apply_patch <<'EOF'\nP\nEOF",
  "cd '-' && apply_patch <<'EOF'\nP\nEOF",
  "apply_patch <<'EOF'\nP",
  "apply_patch <<EOF\n${x+/../../.bashrc}P\nEOF",
  "apply_patch <<-EOF\n\tP\nEOF",
  "cd ${x:-src} && apply_patch <<'EOF'\nP\nEOF",
  "cd src; apply_patch <<'EOF'\nP\nEOF",
  "cd src || apply_patch <<'EOF'\nP\nEOF",
  "./apply_patch <<'EOF'\nP\nEOF",
  "PATH=. apply_patch <<'EOF'\nP\nEOF",
  "sudo apply_patch <<'EOF'\nP\nEOF",
  "apply_patch <<'EOF' >src/wip.ts\nP\nEOF",
  "apply_patch other <<'EOF'\nP\nEOF",
  "apply_patch <<'EOF'\nP\nEOF\n>src/wip.ts",
])("%j is left to the shell analyzer", async (command) => {
  expect(await patchInShell(command, ORIGIN)).toBeUndefined();
});

test.for([
  ["cd src && apply_patch <<EOF\nP\nEOF", "/shop/src"],
  ["\ncd 'my files' && applypatch <<\"END OF PATCH\"\nP\nEND OF PATCH\n\n", "/shop/my files"],
  ['cd "/other" &&\napply_patch <<EOF\nP\nEOF', "/other"],
] as const)("%j is a patch in %s", async ([command, cwd]) => {
  expect(await patchInShell(command, ORIGIN)).toEqual({ patch: "P", cwd });
});
