import { execFileSync } from "node:child_process";
import { linkSync, mkdirSync, rmSync, symlinkSync } from "node:fs";
import { userInfo } from "node:os";
import { dirname, relative, resolve } from "node:path";
import { type Machine, writeTree } from "@piexis/testing";
import { describe, expect, test } from "vitest";
import { judge, settle, shop } from "./setup.ts";

function link({ project }: Machine, from: string, to: string): void {
  const path = resolve(project, from);
  mkdirSync(dirname(path), { recursive: true });
  rmSync(path, { recursive: true, force: true });
  symlinkSync(to, path);
}

describe("the hooks folder that Git itself would use is protected", () => {
  const SETTING = "[core]\nhooksPath = tools/hooks\n";
  const included = (text: string) => ({ files: { ".git/extra": text, ".git/more": SETTING } });
  const fromRoot = (folder: string, { project }: Machine) => relative(folder, `${project}/tools/hooks`);
  const prefix = () => execFileSync("git", ["-c", "a.b=%(prefix)/", "config", "--type=path", "a.b"]).toString().trim();
  type Setup = { files?: Record<string, string>; env?: Record<string, string> };

  test.for<[string, (machine: Machine) => Setup]>([
    ["a continued line", () => included("[core]\n\thooksPath = \\\n   tools/\\\nhooks ; why\n")],
    ["quotes and escapes", () => included('\uFEFF[CORE] HOOKSPATH="my \\"own\\" #"/hooks\r\n')],
    ["a NUL in a comment", () => included(`# \0\n${SETTING}`)],
    ["a conditional include", () => included('[includeIf "gitdir:**/.git"]\npath = more\n')],
    ["the top level itself", () => included("[core]\nhooksPath = .\n")],
    ["~", (machine) => included(`[core]\nhooksPath = ~/${fromRoot(machine.home, machine)}\n`)],
    ["~user", (it) => included(`[core]\nhooksPath = ~${userInfo().username}/${fromRoot(userInfo().homedir, it)}\n`)],
    ["%(prefix)", (machine) => included(`[core]\nhooksPath = %(prefix)/${fromRoot(prefix(), machine)}\n`)],
    ["a worktree's file", () => ({ files: { ".git/config.worktree": SETTING } })],
    [
      "GIT_CONFIG_GLOBAL",
      ({ project }) => ({ files: { mine: SETTING }, env: { GIT_CONFIG_GLOBAL: `${project}/mine` } }),
    ],
    [
      "GIT_CONFIG_SYSTEM",
      ({ project }) => ({
        files: { mine: SETTING },
        env: { GIT_CONFIG_SYSTEM: `${project}/mine`, GIT_CONFIG_NOSYSTEM: "0" },
      }),
    ],
    [
      "numbered variables",
      () => ({ env: { GIT_CONFIG_COUNT: "1", GIT_CONFIG_KEY_0: "core.hooksPath", GIT_CONFIG_VALUE_0: "a=b" } }),
    ],
    ["GIT_CONFIG_PARAMETERS", () => ({ env: { GIT_CONFIG_PARAMETERS: `'a.b=c' 'core.hooksPath'='it'\\''s here'` } })],
  ])("through %s", ([, setup]) => {
    const machine = shop();
    machine.git("config", "include.path", "extra");
    machine.git("config", "extensions.worktreeConfig", "true");
    const { files = {}, env: more } = setup(machine);
    machine.write(files);
    const env = { ...machine.env, ...more };
    const answer = execFileSync("git", ["rev-parse", "--git-path", "hooks"], { cwd: machine.project, env });
    const hook = resolve(machine.project, answer.toString().trim(), "pre-commit");
    expect(hook).not.toContain("/.git/");
    const { locate } = judge(machine, { env });
    expect([locate(hook).protected, locate("src/index.ts").protected]).toEqual(["a Git hook", undefined]);
  });

  test("in a nested repository, and from a submodule", async () => {
    const machine = shop();
    for (const [folder, path] of Object.entries({ inner: "ci", module: "../shared-hooks" })) {
      machine.git("init", "-q", folder);
      machine.git("-C", folder, "config", "core.hooksPath", path);
    }
    machine.write({ ".gitmodules": '[submodule "m"]\npath = module\n', "inner/ci/pre-push": "" });
    const { locate, sensitive } = judge(machine);
    const paths = ["inner/ci/pre-push", "shared-hooks/pre-push", "ci/pre-push", "inner/a.ts"];
    expect(paths.map((path) => locate(path).protected)).toEqual(["a Git hook", "a Git hook", undefined, undefined]);
    expect((await sensitive("inner")).protected).toContain("inner/ci");
  });
});

describe("behind a link", () => {
  test.for([
    [".git/hooks/pre-commit", "../../tools/run", "tools/run"],
    [".git/hooks/pre-commit.d/10-lint", "../../../tools/run", "tools/run"],
    [".git/hooks/pre-push", "../../tools/missing", "tools/missing"],
    [".git/hooks", "../tools/all", "tools/all/pre-push"],
    [".husky/pre-commit", "../tools/run", "tools/run"],
    [".envrc", "tools/run", "tools/run"],
    [".claude", "tools/all", "tools/all/settings.json"],
    [".claude/settings.json", "../tools/run", "tools/run"],
    [".pi/extensions/a.ts", "../../tools/run", "tools/run"],
  ] as const)("%s is protected from when it is made until it goes", async ([from, to, file]) => {
    const machine = shop();
    machine.write({ "tools/run": "", "tools/other": "", "tools/all/settings.json": "" });
    const { locate, sensitive } = judge(machine);
    await settle();
    expect(locate(file).protected).toBeUndefined();
    link(machine, from, to);
    await settle();
    expect([locate(file).protected, locate("tools/other").protected]).toEqual([expect.any(String), undefined]);
    expect((await sensitive("tools")).protected).toHaveLength(file.endsWith("missing") ? 0 : 1);
    rmSync(`${machine.project}/${from}`);
    expect(locate(file).protected).toBeUndefined();
  });

  test("a hard link is the hook too", () => {
    const machine = shop();
    writeTree(machine.project, { "tools/run": "", "tools/other": "", ".git/hooks/README": "" });
    linkSync(`${machine.project}/tools/run`, `${machine.project}/.git/hooks/pre-commit`);
    const { locate } = judge(machine);
    expect([locate("tools/run").protected, locate("tools/other").protected]).toEqual(["a Git hook", undefined]);
  });

  test("instructions that several agents share stay ordinary", () => {
    const machine = shop();
    link(machine, ".gemini/GEMINI.md", "../AGENTS.md");
    link(machine, ".pi/skills", "../skills");
    link(machine, ".pi/extensions/self", "../..");
    const { locate } = judge(machine);
    expect(["AGENTS.md", "skills/a/run.sh", "src/index.ts"].filter((path) => locate(path).protected)).toEqual([]);
  });
});

test.for([
  ["hook.lint.command", "tools/lint.sh --fix src", "tools/lint.sh"],
  ["hook.lint.command", "sh check README.md", "check"],
  ["hook.lint.command", 'node "$(git rev-parse --show-toplevel)/tools/lint.js" src/', "tools/lint.js"],
  ["hook.lint.command", '"$PWD/my tools/lint" && true', "my tools/lint"],
  ["hook.lint.command", "cd src && ./lint.sh >/dev/null", "src/lint.sh"],
  ["core.fsmonitor", "my tools/watch", "my tools/watch"],
  ["filter.strip.clean", "python3 strip.py %f", "strip.py"],
  ["merge.ours.driver", "./tools/merge %O %A %B", "tools/merge"],
  ["credential.helper", "!tools/login", "tools/login"],
] as const)("what %s runs with `%s` is protected", ([key, value, file]) => {
  const machine = shop();
  machine.write({ check: "" });
  machine.git("config", key, value);
  const { locate } = judge(machine);
  expect(locate(file).protected).toBe("a program that Git runs");
  expect(["src/index.ts", "README.md", "tools/other.sh"].filter((path) => locate(path).protected)).toEqual([]);
});
