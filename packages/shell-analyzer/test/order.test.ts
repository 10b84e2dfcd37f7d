import { describe, expect, test } from "vitest";
import { analyze } from "../src/index.ts";
import { effectsOf } from "./helpers.ts";

const TREE = {
  ".git/HEAD": "",
  ".env": "FOLDER=src\n",
  "notes/ideas.md": "",
  "docs/guide.md": "",
  "package.json": JSON.stringify({
    scripts: {
      test: "tsc",
      tidy: "rm -r dist",
      sweep: 'rm -r "${FOLDER:-dist}"',
      named: 'rm -r "${npm_config_out:-dist}"',
      needy: 'rm -r "${OUT:?}"',
    },
  }),
  Makefile: "OUT ?= dist\nclean:\n\trm -r $(OUT)\nlogin:\n\techo $(API_TOKEN)\nsweep:\n\tnpm run sweep\n",
  justfile: "clean:\n  rm -r {{env('OUT', 'dist')}}\n",
};

const UNKNOWN_TREE = ["delete ?", "opaque"];

const CASES: Record<string, Record<string, readonly string[]>> = {
  "earlier Git commands": {
    "git pull && npm test": ["fetch:remote", "git:merge", "run", "unknown:revision"],
    "git switch main && npm run tidy": ["git:branch", "run", "delete dist/**", "unknown:revision"],
    "git switch -c topic && npm run tidy": ["git:branch", "run", "delete dist/**"],
    "git commit -m x && git branch -D topic": ["git:commit", "git:drop-ref ?"],
    "git rm --cached .env; git switch main": ["git:stage", "git:branch", "git:discard .env"],
    "git restore . && git status": ["git:discard .", "list ."],
    "git checkout main -- . && git status": ["git:discard .", "list ."],
    "git restore . && npm run tidy": ["git:discard .", "run", "delete dist/**", "unknown:revision"],
    "git restore docs && npm run tidy": ["git:discard docs", "run", "delete dist/**"],
    "mv notes/ideas.md docs/guide.md; git restore docs": [
      "delete:move notes/ideas.md",
      "write:replace docs/guide.md",
      "git:discard docs",
      "git:discard notes/ideas.md",
    ],
  },
  "a default in a script": {
    "npm run sweep": ["run", "delete dist/**"],
    "bun run sweep": ["run", ...UNKNOWN_TREE],
    "make sweep FOLDER=src": ["run", ...UNKNOWN_TREE],
    "npm run named": ["run", ...UNKNOWN_TREE],
    "npm run needy": ["run", ...UNKNOWN_TREE],
  },
  "dangers inside what is held anyway": {
    'sh -c "rm -r -- $DIR"': ["opaque", "delete ?"],
    "stranger --fast rm -r src": ["unknown", "delete src/**"],
    "stranger --run 'git reset --hard'": ["unknown", "git:reset-hard ."],
    "stranger --message 'git reset --hard'": ["unknown"],
    "python3 -c 'print(open(\".env\").read())'": ["read .env"],
    "python3 -c 'print(os.environ[\"HOME\"])'": ["unknown"],
    "node -e 'console.log(process.env)'": ["unknown", "secret"],
  },
  "arithmetic on a token": {
    "x=$(cat a); echo $(( $(date +x) ))": ["read a", "opaque"],
    "x=$(cat a); echo $(( $(date +%s) - $(wc -l < a) ))": ["read a"],
  },
};

describe.for(Object.entries(CASES))("%s", ([, cases]) => {
  test.for(Object.entries(cases))("%s", async ([line, expected]) => {
    expect(await effectsOf(line, TREE, { env: {} })).toEqual([...expected].sort());
  });
});

test.for<[string, Record<string, string>, string[]]>([
  ["make clean", {}, ["delete dist/**", "run"]],
  ["make clean", { OUT: "/srv" }, ["delete /srv/**", "run"]],
  ["make login", { API_TOKEN: "abc" }, ["run", "secret"]],
  ["just clean", { OUT: "/srv" }, ["delete /srv/**", "run"]],
])("%s sees the inherited %j", async ([line, env, expected]) => {
  expect(await effectsOf(line, TREE, { env })).toEqual(expected);
});

test("a command lists every spelling of its options, and the usual name of its subcommand", async () => {
  const { commands } = await analyze("rm -r a; npm i b; nix shell", { cwd: "/project" });
  expect(commands[0]?.options).toEqual(["-r", "-R", "--recursive"]);
  expect(commands.map(({ name }) => name)).toEqual(["rm", "npm install", "nix shell"]);
});
