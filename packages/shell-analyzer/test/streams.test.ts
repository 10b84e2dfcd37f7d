import { describe, expect, test } from "vitest";
import { analyze, type AnalyzeOptions, type Command, type Span } from "../src/index.ts";
import { memoryFiles } from "./helpers.ts";

const files = memoryFiles({
  f: "",
  g: "",
  link: "-> f",
  "src/": "",
  "package.json": '{ "scripts": { "test": "echo test > f; mysql -phunter2", "format": "tidy ." } }',
});
const specs = [{ names: "db", options: "-p[=secret] -a=secret", does: "nothing" }] as const;
const read = (text: string, options?: Partial<AnalyzeOptions>) =>
  analyze(text, { cwd: "/project", home: "/home/dev", files, specs, ...options });

async function commandOf(text: string, name: string, options?: Partial<AnalyzeOptions>): Promise<Command | undefined> {
  return (await read(text, options)).commands.findLast((command) => command.name === name);
}

const hide = (text: string, spans: readonly (Span | undefined)[]): string =>
  Array.from(text, (letter, at) => (spans.some((span) => span && span.start <= at && at < span.end) ? "\0" : letter))
    .join("")
    .replaceAll(/\0+/g, "_");

test.for([
  ["M", "none", "caller"],
  ["a | M | b", "pipe", "pipe"],
  ["M # a | b", "none", "caller"],
  ["M '<' '|'", "none", "caller"],
  ["M < f > g", "file", "file"],
  ["M </dev/null &>/dev/null", "none", "discarded"],
  ["M <<< a 2> g", "text", "caller"],
  ["M <&3 >&4", "unknown", "unknown"],
  ["x=$(M)", "none", "captured"],
  ["a | { b; M; } > f", "pipe", "file"],
  ["{ a; } < f > g; M", "none", "caller"],
  ["while a; do M; done < f | b", "file", "pipe"],
  ["h() { M; }; a | h", "pipe", "caller"],
  ["a | sudo nice bash -c 'M' > f", "pipe", "file"],
  ["a | xargs M", "none", "caller"],
  ["exec <<< a > g; M", "unknown", "file"],
  ["(exec < f); M", "none", "caller"],
  ["a && exec < f; M", "unknown", "caller"],
  ["a > >(M)", "pipe", "captured"],
])("%j: input %s, output %s", async ([text = "", input, output]) => {
  expect(await commandOf(text, "M")).toMatchObject({ input: { kind: input }, output: { kind: output } });
});

test("a heredoc's text is given if it is known", async () => {
  expect((await commandOf("M <<'E'\n$a\nE", "M"))?.input).toEqual({ kind: "text", text: "$a\n" });
  expect((await commandOf("M <<E\n$a\nE", "M"))?.input).toEqual({ kind: "text" });
});

test("commands and wrappers name their computed words", async () => {
  const command = await commandOf(`sudo M '$a' "$b" '*'`, "M");
  expect([command?.computed, command?.via[0]?.computed]).toEqual([["$b"], ["$b"]]);
});

describe("contents", () => {
  test.for([
    ["cat > f <<'END OF FILE'\na\nb\nEND OF FILE\nls", "cat > f <<'END OF FILE'\n_\nEND OF FILE\nls"],
    ["cat <<E | sudo tee -a f >/dev/null\na\nE", "cat <<E | sudo tee -a f >/dev/null\n_\nE"],
    ["cat > f <<E\na $(rm g) b ${c:-`rm g`}\nE", "cat > f <<E\n_$(rm g)_`rm g`_\nE"],
    ["tee f <<< 'a b'", "tee f <<< _"],
    ["echo 'a b' c > f; echo d", "echo _ > f; echo d"],
    ["echo a > f b", "echo _ > f _"],
    ['printf %s "a $(rm g)" | tee f', "printf _$(rm g)_ | tee f"],
    ["{ echo a; echo b; } >> f", "{ echo _; echo _; } >> f"],
    ["exec > f; command echo a", "exec > f; command echo _"],
    ["h() { echo a; }; h > f", "h() { echo _; }; h > f"],
    ["sudo sh -c 'echo \"a b\" > f; rm g'", "sudo sh -c 'echo \"_\" > f; rm g'"],
    ['bash -c "cat > $HOME/f <<E\na\nE"', 'bash -c "cat > $HOME/f <<E\n_\nE"'],
    ["bash <<'A'\ncat > f <<B\nb\nB\nrm g\nA", "bash <<'A'\ncat > f <<B\n_\nB\nrm g\nA"],
  ])("%j saves text", async ([text = "", expected]) => {
    const saved = (await read(text)).contents.filter((part) => part.saved);
    expect(
      hide(
        text,
        saved.map((part) => part.span),
      ),
    ).toBe(expected);
  });

  test.for([
    "python3 > f <<E\na\nE",
    "bash > f <<E\ncat\nE",
    "cat <<E | tee f | sh\nrm g\nE",
    "cat > s.sh <<E\nrm g\nE\nbash s.sh",
    'git commit -m "$(cat <<E\na\nE\n)"',
    "h() { cat > f <<E\na\nE\n}",
    "cat > f <<E\na\nE\nif",
    `cat > f <<E\n${"a".repeat(2 ** 20)}\nE`,
  ])("%# is input that something may act on", async (text) => {
    const { contents } = await read(text);
    expect(contents.map((part) => part.saved)).toEqual([false]);
  });

  test.for([
    "echo '<<E'\nrm g\nE",
    "# <<E\nrm g",
    "echo rm g | sh",
    "echo rm g | tee f >(sh)",
    "echo a >/dev/null",
    "npm test",
  ])("%j has none", async (text) => expect((await read(text)).contents).toEqual([]));
});

test.for([
  ["db -phunter2 x", "db -p_ x"],
  ["sudo db -a 'hun'ter2", "sudo db -a '_"],
  ["bash -c 'db -a hunter2; echo hunter2'", "bash -c 'db -a _; echo hunter2'"],
  ["P=hunter2; db -a $P", "P=_; db -a $P"],
  ["PGPASSWORD=hunter2 SKIP_AUTH=1 psql", "PGPASSWORD=_ SKIP_AUTH=1 psql"],
  ['export API_TOKEN="hunter2"; M', 'export API_TOKEN="_"; M'],
  ["env API_TOKEN=hunter2 M", "env API_TOKEN=_ M"],
  ["docker exec -e DB_PASSWORD=hunter2 c db -phunter2", "docker exec -e DB_PASSWORD=_ c db -p_"],
  ["npm config set //example.com/:_authToken=hunter2", "npm config set //example.com/:_authToken=_"],
  ["poetry config http-basic.corp me hunter2", "poetry config http-basic.corp me _"],
  ["twine upload -u me -p hunter2 a.whl", "twine upload -u me -p _ a.whl"],
  ["cargo publish --token hunter2", "cargo publish --token _"],
  ["gh secret set KEY --body hunter2", "gh secret set KEY --body _"],
  ["glab variable set KEY hunter2", "glab variable set KEY _"],
  ["ssh web 'db -phunter2'", "ssh web 'db -p_'"],
])("%j holds a secret", async ([text = "", expected]) => {
  const { secrets, commands } = await read(text);
  expect(
    hide(
      text,
      secrets.map((secret) => secret.span),
    ),
  ).toBe(expected);
  expect(commands.flatMap((command) => command.secrets)).toContain("hunter2");
});

describe("a file is shown", () => {
  const shown = async (text: string) =>
    (await read(text)).effects.flatMap((effect) =>
      effect.kind === "read" && effect.path === "/project/f" && effect.shown ? effect.shown : [],
    );

  test.for([
    "cat f",
    "cat -n f",
    "cat g f",
    "nl -ba f",
    "cat < f",
    "cat f | cat",
    "cat f | tee g",
    "less f",
    "tail -n +1 f",
    "sed -n '1,$p' f",
    "cd src && cat ../f",
    "cat g && echo --- && cat f",
    "M; cat f 2>&1",
    "bash -c 'cat f'",
    "for x in g f; do cat $x; done",
    "h() { cat f; }; h",
    "timeout 5 cat f",
    "cat f || true",
  ])("whole by %j", async (text) => expect(await shown(text)).toEqual([true]));

  test.for([
    ["head f", 10],
    ["head -1 f", 1],
    ["tail -n 20 f g", 20],
    ["sed -n 1,5p f", 5],
    ["cat f | head -30 | tail -40", 30],
  ] as const)("up to a length by %j", async ([text, lines]) => expect(await shown(text)).toEqual([lines]));

  test.for([
    "cat f | wc -l",
    "cat f > g",
    "cat f >/dev/null",
    "x=$(cat f)",
    "sed -n 2,5p f",
    "sed s/a/b/ f",
    "head -c 9 f",
    "head -n -1 f",
    "tail -n +2 f",
    "cat g f | head",
    "{ echo; cat f; } | head",
    "cat f | { read a; cat; }",
    "M && cat f",
    "cat g || cat f",
    "cat missing && cat f",
    "if M; then cat f; fi",
    "M || exit; cat f",
    "cat f &",
    "set -e; M; cat f",
    "exec > g; cat f",
    "rtk read f",
    "cp g f; cat f",
    "cat g < f",
    "bat -r 1:2 f",
    "cd x; cat f",
  ])("not by %j", async (text) => expect(await shown(text)).toEqual([]));
});

describe("a write empties its own input", () => {
  const empties = async (text: string) => (await read(text)).effects.some((effect) => "emptiesInput" in effect);

  test.for([
    "sort f > f",
    "cat f | sort > f",
    "sort f | tee f",
    "jq . <f >f",
    "sudo sort ./f > link",
    "uniq f f",
    "{ echo a; cat f; } > f",
    "while read a; do echo; done < f > f",
    "cat <(sort f) > f",
    "cat f | dd of=f",
  ])("in %j", async (text) => expect(await empties(text)).toBe(true));

  test.for([
    "sort -o f f",
    "sort f | sponge f",
    "sort f > t && mv t f",
    "sort f > g",
    "cat f; echo > f",
    "sort f >> f",
    'echo "$(sort f | uniq)" > f',
    'cat <<< "$(jq . f)" > f',
    "cat f | sort -o f",
    "echo a > f; cat f | wc",
  ])("not in %j", async (text) => expect(await empties(text)).toBe(false));
});

describe("traits", () => {
  const has = async (text: string, trait: string, options?: Partial<AnalyzeOptions>) =>
    (await read(text, options)).commands.some(({ traits }) => traits.some((one) => one === trait));

  test.for<[string, string, boolean]>([
    ["npm run x", "runner", true],
    ["npm install", "runner", false],
    ["docker compose exec a b", "wrapper", true],
    ["eval ls", "wrapper", true],
    ["irb", "interpreter", true],
    ["npm run format", "formatter", true],
    ["black .", "formatter", true],
    ["cat format.txt", "formatter", false],
    ["python3", "obeys-input", true],
    ["python3 a.py", "obeys-input", false],
    ["kubectl apply -f -", "obeys-input", true],
    ["docker exec -i db psql", "obeys-input", true],
    ["docker exec db ls", "obeys-input", false],
    ["ssh web", "obeys-input", true],
  ])("%j is %s: %s", async ([text, trait, expected]) => expect(await has(text, trait)).toBe(expected));

  test.for([
    "bash",
    "python3 -i a.py",
    "python3 - a",
    "vim f",
    "less f # a|b",
    "cat f | less",
    "git add -p",
    "pytest --pdb",
    "bash -c 'node'",
    "echo '|'; sh",
    "sh </dev/tty",
    "git stash -p",
  ])("%j opens a prompt", async (text) => {
    expect([await has(text, "opens-prompt", { openInput: true }), await has(text, "opens-prompt")]).toEqual([
      true,
      false,
    ]);
  });

  test.for([
    "bash -c ls",
    "python3 a.py",
    "python3 -V",
    "echo 1 | { node; }",
    "ed f <<< q",
    "man ls | head",
    "git log -p",
    "node --test",
    "x=$(less f)",
  ])("%j opens none", async (text) => expect(await has(text, "opens-prompt", { openInput: true })).toBe(false));
});

test("a very long pipeline is still read", async () => {
  expect((await read(`cat f${" | cat".repeat(5000)}`)).effects.map(({ kind }) => kind)).toEqual(["read"]);
});
