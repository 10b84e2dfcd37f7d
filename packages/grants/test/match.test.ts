import { mkdirSync, rmSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import type { Selection } from "@piexis/shell-analyzer";
import { createMachine } from "@piexis/testing";
import * as fc from "fast-check";
import { describe, expect, onTestFinished, test } from "vitest";
import { quoteWords } from "../src/patterns/command-pattern.ts";
import {
  isBroad,
  matches,
  namesOneFile,
  namesOneToolOrHost,
  resolvePaths,
  type Rule,
  type Subject,
  type Where,
} from "../src/index.ts";
import { escapeGlob } from "../src/patterns/path-pattern.ts";
import {
  at,
  command,
  fetch,
  read,
  remove,
  RUN,
  script,
  shell,
  subject,
  UNKNOWN,
  where,
  wrapper,
  write,
} from "./subjects.ts";

type Conditions = Omit<Rule, "action">;
const holds = (rule: Rule, what: Subject, place: Where) => matches(rule, what, resolvePaths([rule], [what], place));
const allows = (rule: Conditions, what: Subject, place = where) => holds({ action: "allow", ...rule }, what, place);
const denies = (rule: Conditions, what: Subject, place = where) => holds({ action: "deny", ...rule }, what, place);

describe("commands", () => {
  test.for<[string, string, "both" | "deny" | "neither"]>([
    ["git checkout *", "git checkout", "both"],
    ["git checkout *", "git checkout -b x", "both"],
    ["git checkout *", "git log checkout", "neither"],
    ["git checkout *", "git checkouts", "neither"],
    ["git checkout *", "/usr/bin/git checkout x", "both"],
    ["git checkout *", "./git checkout x", "deny"],
    ["git checkout *", "/usr/bin/../../tmp/git checkout x", "deny"],
    ["M*", "Mx a b", "both"],
    ["M*", "./Mx", "deny"],
    ["*", "./anything $X", "both"],
    ["./scripts/x.sh *", "scripts/x.sh a", "both"],
    ["./scripts/x.sh *", "other/x.sh a", "deny"],
    ["git push --force *", "git push origin main --force", "deny"],
    ["git push -f *", "git push origin --force", "deny"],
    ["git push --force *", "git push --force-with-lease", "neither"],
    ["git push --force *", "git push origin $X", "deny"],
    ["git push * main", "git push origin main", "both"],
    ["git push", "git push origin main", "deny"],
    ["rm -rf dist", "rm -f -r ./dist/", "deny"],
    ["rm -rf dist", "rm -f dist", "neither"],
    ["rm dist/*", "rm dist/a", "both"],
    ["rm dist/*", "rm dist/a src", "deny"],
    ["rm dist/*", "rm dist/../src", "deny"],
    ["rm dist/*", "rm dist/$X", "deny"],
    ["echo '*'", "echo x", "neither"],
    ["echo \\*", "echo *", "both"],
    ["echo $X", "echo $X", "deny"],
    ["npm test *", "npm test $X", "both"],
    ["npm publish *", "npm test $X", "neither"],
    ["npm publish *", "npm run publish", "neither"],
    ["npm publish *", "$CMD", "deny"],
    ["kubectl delete --namespace=prod *", "kubectl delete pod --namespace prod", "deny"],
  ])("%s against %s: %s", ([pattern, text, expected]) => {
    const what = shell(text);
    expect([allows({ command: pattern }, what), denies({ command: pattern }, what)]).toEqual([
      expected === "both",
      expected !== "neither",
    ]);
  });

  test("a deny knows canonical options and typed aliases", () => {
    expect(
      denies({ command: "git push --force *" }, shell("git push -f", RUN, "floor", { options: ["--force"] })),
    ).toBe(true);
    expect(denies({ command: "npm i *" }, shell("npm i x", RUN, "local", { words: ["npm", "install", "x"] }))).toBe(
      true,
    );
  });

  test("a deny holds through wrappers and scripts, and an allow only through scripts", () => {
    const inner = shell("tsc", RUN, "local", { via: [wrapper("timeout 5"), script("npm run build")] });
    expect(["timeout *", "npm run build", "tsc"].map((command) => denies({ command }, inner))).toEqual([
      true,
      true,
      true,
    ]);
    expect(["timeout *", "npm run build", "tsc"].map((command) => allows({ command }, inner))).toEqual([
      false,
      true,
      true,
    ]);
  });

  test("a script cannot borrow an allowed program's name", () => {
    expect(allows({ command: "npm *" }, shell("curl x", RUN, "local", { via: [script("npm test", "npm")] }))).toBe(
      false,
    );
  });

  test("an allow does not cover what a variable or a global option made unknown", () => {
    const given = (variable: string) => shell("tool x", UNKNOWN, "consequential", { environment: [variable] });
    expect(allows({ command: "tool *" }, given("LD_PRELOAD=x"))).toBe(false);
    expect(allows({ command: "tool *" }, given("CI=1"))).toBe(true);
    expect(allows({ command: "STAGE=dev tool *" }, given("STAGE=dev"))).toBe(true);
    expect(allows({ command: "STAGE=dev tool *" }, given("STAGE=prod"))).toBe(false);
    const paged = shell("git -c core.pager=x log", UNKNOWN, "consequential", { words: ["git", "log"] });
    expect(allows({ command: "git log *" }, paged)).toBe(false);
  });

  test("an allow covers a redirection only into scratch", () => {
    const into = (path: string) => subject(write(path), "edit", { command: command("echo x"), redirect: true });
    expect([into("/tmp/log"), into("src/a.ts")].map((each) => allows({ command: "echo *" }, each))).toEqual([
      true,
      false,
    ]);
  });

  test("an allow stops at its level and at opaque, and a deny at neither", () => {
    expect(allows({ level: "local" }, shell("x", RUN, "consequential"))).toBe(false);
    expect(allows({}, shell("x", { kind: "opaque" }, "consequential"))).toBe(false);
    expect(denies({ level: "local" }, shell("x", { kind: "opaque" }, "consequential"))).toBe(true);
  });

  test("quoted words match themselves, and nothing longer", async () => {
    const property = fc.property(fc.array(fc.string({ unit: "binary" })), fc.string(), (args, extra) => {
      const using = (words: string[]) => shell("tool", RUN, "local", { argv: words, words });
      const rule = { command: quoteWords(["tool", ...args]) };
      return allows(rule, using(["tool", ...args])) && !allows(rule, using(["tool", ...args, extra]));
    });
    await expect(fc.assert(property, { seed: 4, numRuns: 2000 })).resolves.toBeUndefined();
  });

  test("whatever a pattern allows, the same pattern denies", async () => {
    const word = fc.constantFrom("a", "b", "ab", "-f", "-fr", "--x=a", "--x", "./a", "$X", "-", "--");
    const part = fc.oneof(word, fc.constantFrom("*", "a*", "*b", "-*", "--x=*", "'", '"a b"', "\\"));
    const property = fc.property(fc.array(part, { maxLength: 3 }), fc.array(word, { maxLength: 4 }), (parts, args) => {
      const rule = { command: ["tool", ...parts].join(" ") };
      const what = shell(["tool", ...args].join(" "));
      return !allows(rule, what) || denies(rule, what);
    });
    await expect(fc.assert(property, { seed: 4, numRuns: 20_000 })).resolves.toBeUndefined();
  });
});

describe("paths", () => {
  test.for<[string, string, boolean]>([
    ["docs/**", "docs/.a/b.md", true],
    ["docs/", "docs/b.md", true],
    ["docs/**", "docs", false],
    ["docs/**", "docs2/b.md", false],
    ["docs/*.md", "docs/a/b.md", false],
    ["**/*.{md,txt}", "a\nb/c.txt", true],
    ["**", "/etc/hosts", false],
    ["app/*/(auth)/**", "app/x/(auth)/a", true],
    ["app/[id]/page.tsx", "app/[id]/page.tsx", true],
    ["~/notes/**", "/home/dev/notes/a", true],
    ["../lib/**", "/home/dev/lib/a", true],
    ["/**", "/etc/hosts", true],
  ])("allowing writes to %s, for %s: %s", ([path, file, expected]) => {
    expect(allows({ effect: "write", path }, subject(write(file), "edit"))).toBe(expected);
  });

  test("allowing writes allows no delete, and denying them denies deletes too", () => {
    const rule: Conditions = { effect: "write", path: "docs/**" };
    expect([allows, denies].map((each) => each(rule, subject(remove("docs/a"), "local")))).toEqual([false, true]);
  });

  test("a recursive effect is allowed only if all below it is named", () => {
    expect(allows({ path: "out/*" }, subject(remove("out/a", {}), "local"))).toBe(false);
    expect(allows({ path: "out/**" }, subject(remove("out/a", {}), "local"))).toBe(true);
    expect(allows({ path: "out/**" }, subject(remove("out", {}), "local"))).toBe(false);
    expect(allows({ path: "~/.ssh" }, subject(read("/home/dev/.ssh", {}), "restricted"))).toBe(false);
    expect(allows({ path: "/opt/**" }, subject(read("/opt/a", { follow: true }), "consequential"))).toBe(false);
  });

  test.for<[string, string, Selection, boolean]>([
    ["secrets/**", ".", {}, true],
    ["secrets/**", "/", {}, true],
    ["secrets/**", "src", {}, false],
    ["secrets/**", ".", { include: ["*.ts"] }, true],
    ["secrets/**", ".", { excludeFolders: ["secrets"] }, false],
    ["secrets/**", ".", { excludeFiles: ["secrets"] }, true],
    ["secrets/**", ".", { maxDepth: 1 }, false],
    ["secrets/**", ".", { maxDepth: 2 }, true],
    [".private/**", ".", { hidden: false }, false],
    [".private/**", ".", { hidden: false, include: ["*"], includeWins: true }, true],
    ["**/*.pem", "src", {}, true],
    ["**/*.pem", ".", { include: ["*.ts"] }, false],
    ["**/*.pem", ".", { include: ["*.ts", "key*"] }, true],
    ["**/*.pem", ".", { excludeFiles: ["*.pem"] }, false],
    ["apps/*/keys/**", "apps/web", {}, true],
    ["apps/*/keys/**", "apps/web/src", {}, false],
  ])("denying reads of %s, for a search of %s with %j: %s", ([path, folder, selection, expected]) => {
    expect(denies({ effect: "read", path }, subject(read(folder, selection), "read"))).toBe(expected);
  });

  test("a deny for reading holds against a move and a computed path, but not a listing", () => {
    const rule: Conditions = { effect: "read", path: "config/secrets/**" };
    expect(denies(rule, subject({ kind: "delete", path: at("config"), movedTo: at("c") }, "edit"))).toBe(true);
    expect(denies(rule, subject({ kind: "read", path: undefined }, "consequential"))).toBe(true);
    expect(denies({ path: rule.path }, subject({ kind: "list", path: at("."), recursive: {} }, "read"))).toBe(false);
    expect(denies({ path: rule.path }, shell("npm test"))).toBe(false);
  });

  test("an escaped path matches itself, and no sibling", async () => {
    const name = fc.string({ minLength: 1 }).filter((text) => !text.includes("/") && !/^\.\.?$/.test(text));
    const property = fc.property(name, name, (a, b) => {
      const rule = { path: `src/${escapeGlob(a)}` };
      return (
        allows(rule, subject(write(`src/${a}`), "edit")) &&
        allows(rule, subject(write(`src/${b}`), "edit")) === (a === b)
      );
    });
    await expect(fc.assert(property, { seed: 4, numRuns: 2000 })).resolves.toBeUndefined();
  });

  test("whatever a glob allows, the same glob denies, also to a search from above", async () => {
    const glob = fc.string({
      unit: fc.constantFrom(...'ab/*?[]{},()|+!\\."$^'.split(""), "**"),
      minLength: 1,
      maxLength: 7,
    });
    const file = fc.array(fc.constantFrom("a", "b", "ab", ".a", "a.b", "(a)"), { minLength: 1, maxLength: 3 });
    const property = fc.property(glob, file, (path, names) => {
      const what = subject(read(names.join("/")), "read");
      const searches = names.map((_, depth) => subject(read(names.slice(0, depth).join("/") || ".", {}), "read"));
      const denied = [what, ...searches].every((each) => denies({ path }, each));
      return denied || !allows({ path }, what);
    });
    await expect(fc.assert(property, { seed: 4, numRuns: 10_000 })).resolves.toBeUndefined();
  });

  test("symlinked folders", () => {
    const { root, project, home, remove: removeMachine } = createMachine();
    onTestFinished(removeMachine);
    const place = { project, workspace: project, home };
    const via = (written: string, resolved: string) =>
      subject(write(written), "consequential", { path: { written, resolved, scratch: false } });
    mkdirSync(join(root, "real"));
    symlinkSync(join(root, "real"), join(root, "temp"));
    symlinkSync(home, join(project, "docs"));
    symlinkSync(project, join(root, "alias"));

    expect(allows({ path: `${root}/temp/**` }, via(`${root}/real/a`, `${root}/real/a`), place)).toBe(true);
    expect(allows({ path: `${root}/real/**` }, via(`${root}/temp/a`, `${root}/real/a`), place)).toBe(true);
    expect(allows({ path: `${root}/real/**` }, via(`${root}/real/link`, `${home}/a`), place)).toBe(false);
    expect(allows({ path: "docs/**" }, via(`${project}/docs/a`, `${home}/a`), place)).toBe(false);
    expect(allows({ path: "docs" }, via(`${project}/docs`, home), place)).toBe(false);
    expect(denies({ path: "docs/**" }, via(`${home}/a`, `${home}/a`), place)).toBe(true);

    const rule: Rule = { action: "allow", project: join(root, "alias") };
    expect(holds(rule, shell("x"), place)).toBe(true);
    rmSync(join(root, "alias"));
    expect(holds(rule, shell("x"), place)).toBe(false);
  });
});

test.for<[string | undefined, boolean, boolean]>([
  ["API.Example.com", true, true],
  ["api.example.com.:8443", true, true],
  ["evilexample.com", false, false],
  ["a.example.com.evil.test", false, false],
  [undefined, false, true],
])("*.example.com against %s", ([host, ...expected]) => {
  expect(
    [allows, denies].map((each) => each({ host: "*.example.com" }, subject(fetch(host), "consequential"))),
  ).toEqual(expected);
});

test("a rule matches only effects that have what it names", () => {
  const quiet = subject(undefined, "read", { tool: "mcp__github__list" });
  const rules: Conditions[] = [
    { tool: "mcp__github__*" },
    { host: "*" },
    { path: "/**" },
    { effect: "read" },
    { command: "*" },
  ];
  expect(rules.map((rule) => denies(rule, quiet))).toEqual([true, false, false, false, false]);
});

describe("breadth", () => {
  const commands = (...texts: string[]) => texts.map((text) => ({ command: text }));
  test.for<Conditions>([
    {},
    ...commands(
      "*",
      "M*",
      "python *",
      "python3 -c *",
      "npm *",
      "npm run *",
      "bash *",
      "rm -rf *",
      "npx *",
      "uv run python *",
      "ssh box *",
      "bundle exec ruby3.2 *",
      "command git *",
      "flock build.lock *",
      "asdf exec *",
      "nx exec *",
      "mise task *",
      "docker exec db *",
      "git * x",
    ),
    { effect: "write" },
    { effect: "write", path: "**" },
    { path: "~/**" },
    { path: "/home/dev/**" },
    { path: "../**" },
    { host: "*.com" },
    { tool: "bash" },
    { tool: "write" },
    { tool: "mcp__*" },
  ])("%j is broad", (rule) => expect(isBroad({ action: "allow", ...rule })).toBe(true));

  test.for<Conditions>([
    ...commands(
      "cargo nextest *",
      "npm run build *",
      "npm run test:*",
      "python -m pytest *",
      "python x.py",
      "make",
      "git commit *",
    ),
    { effect: "write", path: "docs/**" },
    { path: "**/*.md" },
    { path: "~/notes/**" },
    { effect: "fetch", host: "*.example.com" },
    { tool: "mcp__github__list" },
  ])("%j is narrow", (rule) => expect(isBroad({ action: "allow", ...rule })).toBe(false));

  test("the exceptions need an exact name", () => {
    const files: Conditions[] = [{ effect: "read", path: ".env" }, { effect: "read", path: ".env*" }, { path: ".env" }];
    expect(files.map((rule) => namesOneFile({ action: "allow", ...rule }))).toEqual([true, false, false]);
    const others: Conditions[] = [
      { tool: "web" },
      { effect: "fetch", host: "a.test" },
      { host: "a.test" },
      { tool: "bash" },
      { effect: "fetch", host: "*.a.test" },
    ];
    expect(others.map((rule) => namesOneToolOrHost({ action: "allow", ...rule }))).toEqual([
      true,
      true,
      false,
      false,
      false,
    ]);
  });
});
