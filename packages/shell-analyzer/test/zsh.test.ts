import { spawnSync } from "node:child_process";
import { mkdirSync, mkdtempSync, readFileSync, realpathSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { analyze } from "../src/index.ts";
import { effectsOf, memoryFiles } from "./helpers.ts";

const TREE = { a: "", "a b": "", "7": "", "src/a.ts": "", "src/x/b.ts": "", "src/x/y/c.ts": "", "lib/a": "" };
const specs = [{ names: "M", otherOptions: "inert", operands: "text" }] as const;

/** Each time that the program `M` really runs: its folder and its arguments. */
function callsInZsh(text: string): string[] {
  const root = realpathSync(mkdtempSync(join(tmpdir(), "piexis-zsh-")));
  onTestFinished(() => rmSync(root, { recursive: true }));
  const [project, log] = [join(root, "project"), join(root, "log")];
  const marker = `#!/bin/sh\n{ printf %s "$PWD"; for a; do printf '<%s>' "$a"; done; echo; } >> '${log}'\n`;
  for (const [name, body] of Object.entries({ ...TREE, "../bin/M": marker, "../log": "" })) {
    mkdirSync(dirname(join(project, name)), { recursive: true });
    writeFileSync(join(project, name), body, { mode: 0o755 });
  }
  const env = { PATH: `${root}/bin:/usr/bin:/bin`, HOME: root, LC_ALL: "C" };
  const { error } = spawnSync("zsh", ["-f", "-c", text], { cwd: project, env, stdio: "ignore", timeout: 20_000 });
  if (error) throw error;
  return readFileSync(log, "utf8").replaceAll(root, "").split("\n").filter(Boolean);
}

/** The calls of `M` that are foreseen. `undefined` if the text is held, or some word or folder is not known. */
async function foreseen(text: string, shell: "bash" | "zsh"): Promise<string[] | undefined> {
  const { commands, effects } = await analyze(text, {
    cwd: "/project",
    env: {},
    files: memoryFiles(TREE),
    specs,
    shell,
  });
  const calls = commands.filter(({ name }) => name === "M");
  if (effects.some(({ kind }) => kind === "opaque") || calls.some(({ literal, cwd }) => !literal || !cwd))
    return undefined;
  return calls.map(
    ({ cwd, argv }) =>
      `${cwd}${argv
        .slice(1)
        .map((word) => `<${word}>`)
        .join("")}`,
  );
}

const FOLLOWED = String.raw`
M src/**/*.ts
M **/a
x='a b'; M $x
x='src/*'; M $x $(echo 'l*')
x=; M $x a
x=a; echo | x=b; M $x
: | cd src; M
mkdir d *.none; cd d; M
zsh -c 'M src/**/*.ts'
f() { M $0; }; f
exec eval M`;

const HELD = String.raw`
M >! a b
M >>!a b
M 2>! a b
M 10>b
M <1-9> b
M ***/c.ts
: *(e:M:)
: #{u:-a(e:M:)}
M #{u:-*}
M =M
x==M; M $x
M $e=M
x='$(M)'; : #{(e)x}
x='a(e:M:)'; : $~x
x='a(e:M:)'; : #{~x}
x='a b'; M $=x
x=src/a.ts; M $x:h
x=src/a.ts; M "$x:t"
x=src/a.ts; M #{x:h}
x=abc; M $x[1]
x=abc; M #{x[1]}
x=abc; M $#x
l=(a b); M $l
l=(a b); M #{l[1]}
set -- 1 2 3 4 5 6 7 8 9 x; M $10
n=3; M {1..$n}
M {%..+}
M $"a"
M $'\C-a'
argv=(a b); M $@
cdpath=src; cd x; M
NULLCMD=M; >b
chpwd() { M; }; cd src
cd src; cd src lib; M
cd src; pushd x; cd +1; M
command cd src; M
noglob M *
repeat 2 M
:; - M
eval ': *.none; cd src'; M
x=a; M $xé
x=abc; M "$x[2,3]" $#
x='a b'; M #{x:+$x} #{=x} $+x
x=a:b; IFS=:; M $x $(echo $x)
set -- 'a b' c; M $* "$*" #{@:1:1}
M {=M,a}
M ""=M
l=(=M); M "#{l[@]}"
export x==M; M $x
x=a; x+=(b); M $x
x=a; f() { local x; M $x; }; f
x=b; export x; f() { local x; M "#{x-unset}"; }; f
x=a; case b in $x|(b)) M;; esac
x='*'; case a in $x) cd src;; esac; M
case 7 in <->) cd src;; esac; M
x=ab; p='a*'; M #{x#$p} #{x/$p/c}
x=a; x=b :; M $x
: > b | M
cd src &| M
cd src &! M
echo M >&2 | sh
echo M 2>&1 >/dev/null | sh
{ echo M; } >b | sh
time cd src; M
{ cd src; } | :; M
while :; do break; done | cd src; M
[[ a == a(e:M:) ]]; M
cd src; cd ""; M
cd -q src; M
pushd -q src; M
set -A l a b; M $l
{ : a } always { M; }
echo M >b | sh
echo M | sh </dev/null
sh <<< M <<< :
<<< M | sh
echo - M | sh
echo ': \nM' | sh
M a$(echo *.none)b; M "$(echo b; echo *.none)"
l=(1); printf %d 'l[$(M)]'
l=(1); exit 'l[$(M)]'
l=(1); [ -t 'l[$(M)]' ]
l=(1); COLUMNS='l[$(M)]'
x=a; typeset -L1 x=bc; M $x
x=a; unset -m 'x'; M $x
f() { break; }; for d in src ../lib; do cd $d; f; done; M
f() { trap M EXIT; }; f; cd src
setopt shwordsplit; x='a b'; M $x`;

const linesOf = (table: string): string[] => table.trim().replaceAll("#{", "${").split("\n");

test.for(linesOf(FOLLOWED))("%s is read as zsh runs it", async (text) => {
  const calls = callsInZsh(text);
  expect(calls).not.toEqual([]);
  expect(await foreseen(text, "zsh")).toEqual(expect.arrayContaining(calls));
});

test.for(linesOf(HELD))("%s is not taken for what zsh does not run", async (text) => {
  const calls = callsInZsh(text);
  expect(calls).not.toEqual([]);
  expect((await foreseen(text, "zsh")) ?? calls).toEqual(expect.arrayContaining(calls));
});

test.for(
  linesOf(String.raw`
git status --short && ls src/*.ts | head
git log HEAD^ stash@{0} @{u}..HEAD --format=%h:%s 2>&1 | tail -5
echo === a ===; [ a = b ] || echo "exit: $?, #{PIPESTATUS[0]}"
for f in src/*.ts; do echo "$f: $(wc -l < $f)"; done
find src -name '*.ts' -exec grep -n "a$" {} \; 2>/dev/null </dev/null
find src -type f | while read -r f; do printf '%s %d\n' "$f" "$(wc -l < "$f")"; done
d=src; cat $d/a.ts "#{d}/x/b.ts" #{d%c}c/a.ts; echo "#{u:-(none)}"
bash -c 'l=(a b); cat #{l[1]} src/**/*.ts >! x'`),
)("%s means the same in both shells", async (text) => {
  const effects = await effectsOf(text, TREE, { shell: "zsh" });
  expect(effects).toEqual(await effectsOf(text, TREE));
  expect(effects).not.toContain("opaque");
});

test("a variable that zsh ties to the PATH, or prints when it is declared, is held", async () => {
  for (const text of ["for path in src; do ls; done", "f() { local path; ls; }; f", "typeset GITHUB_TOKEN"])
    expect(await effectsOf(text, TREE, { shell: "zsh" })).toContain("opaque");
});
