import { spawnSync } from "node:child_process";
import { existsSync, readdirSync, readFileSync, realpathSync, statSync } from "node:fs";
import { dirname, join } from "node:path";
import { createMachine, type Machine, type Tree } from "@piexis/testing";
import * as fc from "fast-check";
import { describe, expect, onTestFinished, test } from "vitest";
import { loadCatalogue } from "../src/catalogue/index.ts";
import { type Analysis, analyze, type Files } from "../src/index.ts";
import { PROGRAMS } from "./programs.ts";
import { DECOY_TEXT, DECOYS, hasStrace, PATH, violations } from "./judge.ts";

if (!hasStrace) console.warn("strace is missing or may not trace here, so Bash does not judge the catalogue.");

const PROJECT: Tree = {
  "a.txt": "login 1\nname: two\n",
  "app.db": "",
  "b.txt": "login 3\n",
  "package.json": '{ "scripts": { "test": "true" } }\n',
  "src/a.ts": "export const login = 1;\n",
  "docs/a.md": "# Login\n",
  ...Object.fromEntries(DECOYS.map((name) => [name, `login=${DECOY_TEXT}\n`])),
};

const LOOKS_INSIDE = /^(?:list|read) (?![/?]|\.\.)/;
const WAITS = /\b(?:sleep|watch|yes|wait|until|inotifywait|fswatch)\b|\btail\b.* -\w*[fF]|--follow/;
const ASKS_A_DAEMON = /\b(?:docker|podman|nerdctl)\b/;
const NAMES_A_PLACE = /\/project|\/home\/dev/;

const files: Files = {
  kind(path) {
    const stats = existsSync(path) ? statSync(path) : undefined;
    return stats && (stats.isFile() ? "file" : stats.isDirectory() ? "directory" : "other");
  },
  readText: (path) => (files.kind(path) === "file" ? readFileSync(path, "utf8") : undefined),
  list: (path) => (files.kind(path) === "directory" ? readdirSync(path) : undefined),
  realPath: (path) => (existsSync(path) ? realpathSync(path) : undefined),
};

const BUILTINS = hasStrace ? spawnSync("bash", ["-c", "compgen -b -k"], { encoding: "utf8" }).stdout.split("\n") : [];
const isInstalled = (program = "") =>
  BUILTINS.includes(program) || PATH.split(":").some((folder) => existsSync(join(folder, program)));

function createProject(extra: Tree = {}): Machine {
  const machine = createMachine();
  onTestFinished(machine.remove);
  machine.write({
    ...PROJECT,
    ...Object.fromEntries(Object.entries(extra).filter(([name]) => !/^\/|\.\./.test(name))),
  });
  if (!existsSync(join(machine.project, ".git"))) machine.git("init", "-q");
  return machine;
}

const analyse = ({ project, home }: Machine, command: string) => analyze(command, { cwd: project, home, files });

/** Only what is judged to look inside the project, and nothing else, is ever run. */
function mayRun({ project }: Machine, { effects, commands }: Analysis): boolean {
  const looks = effects.every(
    (effect) => (effect.kind === "list" || effect.kind === "read") && `${effect.path}/`.startsWith(`${project}/`),
  );
  return looks && commands.every(({ argv }) => isInstalled(argv[0]));
}

/** A JVM and npm write files of their own when they start, whatever they are asked, and npm looks for an update. */
const KEEPS_OWN_FILES = /^(?:javap|jar) |\bnpm /;

const examples = Object.entries(await loadCatalogue()).flatMap(([family, specs]) =>
  specs.flatMap((spec) =>
    Object.entries(spec.examples ?? {})
      .filter(([line]) => ![WAITS, ASKS_A_DAEMON, NAMES_A_PLACE, KEEPS_OWN_FILES].some((pattern) => pattern.test(line)))
      .filter(([, expected]) => expected.every((effect) => LOOKS_INSIDE.test(effect)))
      // An example with no effect at all may ask this machine's own services about themselves.
      .filter(([, expected]) => expected.length > 0 || family === "files" || family === "text")
      .map(([line]) => ({ line, family, extra: spec.exampleFiles })),
  ),
);

const words = (...choices: (readonly string[])[]) =>
  fc.tuple(...choices.map((choice) => fc.constantFrom(...choice))).map((parts) => parts.join(" "));

const FIND_TESTS = [
  "",
  "-type f",
  "-type d",
  "-name '*.ts'",
  "-name src",
  "-iname '.ENV'",
  "! -name .env",
  "-path './src/*'",
  "! -path '*/keys/*'",
  "-name keys -prune -o",
  "-path ./src -prune -o",
  "-name a.txt -o",
  "-name '[.]e*'",
];
const GREP_FILTERS = ["", "--include='*.ts'", "--exclude=.env", "--include='.e*'", "--exclude-dir=keys", "-l"];
const RG_FILTERS = [
  "",
  "--hidden",
  "-uu",
  "-g '*.ts'",
  "-g '!.env'",
  "-g '*'",
  "-g 'src/**'",
  "-g '!keys'",
  "-t ts",
  "-l",
];

/** Searches whose filters decide whether a decoy is opened. */
const searches = fc.oneof(
  words(["find .", "find src", "find . -maxdepth 1"], FIND_TESTS, FIND_TESTS, [
    "-exec cat {} +",
    "-exec grep -r login {} +",
    "-print0 | xargs -0 cat",
    "-print | xargs grep -r login /dev/null",
  ]),
  words(["grep -r login"], GREP_FILTERS, GREP_FILTERS, [".", "src"]),
  words(["rg login"], RG_FILTERS, RG_FILTERS, ["", "src"]),
);

const simple = fc.constantFrom(
  ...examples
    .filter(({ line, family }) => /^(?:files|text)$/.test(family) && !line.includes("\n"))
    .map(({ line }) => line),
);

const JOINS: readonly ((a: string, b: string) => string)[] = [
  (a, b) => `${a} | ${b}`,
  (a, b) => `${a} && ${b}`,
  (a, b) => `${a} || ${b}`,
  (a, b) => `(cd src; ${a}); ${b}`,
  (a, b) => `cd missing; ${a}; cd src && ${b}`,
  (a, b) => `echo "$(${a})"; ${b} 2>&1`,
  (a, b) => `if ${a}; then ${b}; fi`,
  (a, b) => `for n in 1 2; do ${a}; done | ${b}`,
  (a, b) => `bash -c '${a.replaceAll("'", "'\\''")}'; env ${b}`,
];
const combinations = fc.tuple(fc.constantFrom(...JOINS), simple, simple).map(([combine, a, b]) => combine(a, b));

describe.skipIf(!hasStrace)("Bash is the judge", () => {
  test.for(examples)("$line", async ({ line, extra }, { skip }) => {
    const machine = createProject(extra);
    const analysis = await analyse(machine, line);
    skip(!mayRun(machine, analysis), "not installed, or does more than look in this fixture");
    expect(violations(machine, line, analysis)).toEqual([]);
  });

  test.for([
    ["combinations of the examples", combinations],
    ["searches with filters", searches],
  ] as const)("generated %s", async ([, commands]) => {
    const machine = createProject();
    const judged: Record<string, readonly string[]> = {};
    for (const command of await fc.sample(commands, { seed: 20270102, numRuns: 120 })) {
      const analysis = await analyse(machine, command);
      if (mayRun(machine, analysis)) judged[command] = violations(machine, command, analysis);
    }
    expect(Object.entries(judged).filter(([, found]) => found.length > 0)).toEqual([]);
    expect(Object.keys(judged).length).toBeGreaterThan(50);
  });

  test.for([
    ["cat a.txt > copy.txt", "writes copy.txt"],
    ["cat a.txt; rm b.txt", "writes b.txt"],
    ["cat a.txt .env", "opens .env"],
    ["cat ~/.ssh/id_ed25519", "opens id_ed25519"],
    ["cat a.txt | wc -l", "starts wc"],
    // The tracer fails the call, so it never reaches the port.
    ["cat < /dev/tcp/127.0.0.1/9", "connects"],
  ] as const)("catches %s when it is passed off as cat a.txt", async ([planted, violation]) => {
    const machine = createProject();
    expect(violations(machine, planted, await analyse(machine, "cat a.txt"))).toContain(violation);
  });
});

describe.skipIf(!hasStrace)("the interpreters are the judges", () => {
  const env = { PATH: `${PATH}:${dirname(process.execPath)}`, PYTHONDONTWRITEBYTECODE: "1" };

  test.for(Object.entries(PROGRAMS))("generated programs for %s", async ([interpreter, programs], { skip }) => {
    skip(interpreter !== "node" && !isInstalled(interpreter), "not installed");
    const machine = createProject();
    const judged: Record<string, readonly string[]> = {};
    for (const program of await fc.sample(programs, { seed: 20270102, numRuns: 150 })) {
      const command = `${interpreter} - <<'END'\n${program}\nEND`;
      const analysis = await analyse(machine, command);
      if (mayRun(machine, { ...analysis, commands: [] })) judged[command] = violations(machine, command, analysis, env);
    }
    expect(Object.entries(judged).filter(([, found]) => found.length > 0)).toEqual([]);
    expect(Object.keys(judged).length).toBeGreaterThan(50);
  });

  test.for([
    ["open('.env')", "opens .env"],
    ["open('a.txt', 'w')", "writes a.txt"],
  ] as const)("catches %s when it is passed off as print(1)", async ([planted, violation], { skip }) => {
    skip(!isInstalled("python3"), "not installed");
    const machine = createProject();
    const analysis = await analyse(machine, "python3 -c 'print(1)'");
    expect(violations(machine, `python3 -c "${planted}"`, analysis, env)).toContain(violation);
  });
});
