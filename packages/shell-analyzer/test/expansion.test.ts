import { execFileSync } from "node:child_process";
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import * as fc from "fast-check";
import { expect, onTestFinished, test } from "vitest";
import { analyze } from "../src/index.ts";
import { memoryFiles } from "./helpers.ts";

const NAMES = ["a", "ab", "a b", ".a", "b.c", "(a)", "a+", "d/a", "d/.b", "d/e/a"];
const SET_UP = `v='a b'; e=; g='a*'; p=d/a.b.c; w=' a '; q='\\a'; l=(a 'b c'); set -- 1 '2 3'; unset u`;

// None of these can run a command or touch a file, in any order.
const FRAGMENTS =
  String.raw`a b d/ . / : = - * ? [ab] [!a] [a-c] [.] ~ ~/ {a,b} {,a} {1..3} {a,{b,c}} {} , '' "" 'a*' "*" \* \~ \( + '(' $'\x61'
  $v "$v" $e "$e" $g "$g" $w $q $u $1 $2 $@ "$@" "$*" $* "a$@" $# #{v} #{u:-a} #{e-a} #{e:-$v} "#{u:-$v}" #{u:-"$v"} #{v:+a*} #{u:-~} #{u:-'a'}
  #{p%.*} #{p%%.*} #{p#*.} #{p##*/} #{p%"*"} #{p/a/x} #{p//./x} #{p:2} #{p:1:2} #{v^^} #{l[1]} "#{l[@]}" #{l[*]} "#{u[@]}" $l $(echo)
  **/ ** :h [1] $p #{l[@]} "$l" {1..$#} $(echo$IFS"$g") =a $e~`
    .replaceAll("#{", "${")
    .split(/\s+/);

test.for(["bash", "zsh"] as const)(
  "a word that is said to be known expands as it does in %s",
  { timeout: 120_000 },
  async (shell) => {
    const folder = mkdtempSync(join(tmpdir(), "piexis-words-"));
    onTestFinished(() => rmSync(folder, { recursive: true }));
    mkdirSync(join(folder, "d/e"), { recursive: true });
    for (const name of NAMES) writeFileSync(join(folder, name), "");
    const files = memoryFiles(Object.fromEntries(NAMES.map((name) => [name, ""])));

    const word = fc.array(fc.constantFrom(...FRAGMENTS), { minLength: 1, maxLength: 3 }).map((parts) => parts.join(""));
    const known = new Map<string, readonly string[]>();
    for (const text of await fc.sample(word, { seed: 1, numRuns: 1500 })) {
      const { commands, effects } = await analyze(`${SET_UP}; : ${text}`, {
        cwd: "/project",
        home: "/none",
        files,
        shell,
      });
      const { argv, literal } = commands.at(-1)!;
      // Beyond the folder, the real disk differs from the one in memory.
      const leaves = argv.some((value) => /^\/(?!none)|\.\./.test(value));
      if (literal && effects.length === 0 && !leaves) known.set(text, argv.slice(1));
    }

    const lines = [...known.keys()].map((text) => `(show ${text}) 2>/dev/null || echo refused`);
    const input = [`show() { local x; for x; do printf '<%s>' "$x"; done; echo; }`, SET_UP, ...lines].join("\n");
    const printed = execFileSync(shell, shell === "zsh" ? ["-f"] : [], {
      cwd: folder,
      env: { PATH: process.env["PATH"], HOME: "/none", LC_ALL: "C" },
      input,
      encoding: "utf8",
    }).split("\n");
    const differences = [...known].flatMap(([text, words], index) => {
      const ours = words.map((value) => `<${value}>`).join("");
      // Zsh runs no command with a glob that matches nothing.
      const agrees = ours === printed[index] || (shell === "zsh" && printed[index] === "refused");
      return agrees ? [] : [`${text}: ${ours} here, ${printed[index]} in ${shell}`];
    });
    expect(known.size).toBeGreaterThan(600);
    expect(differences).toEqual([]);
  },
);
