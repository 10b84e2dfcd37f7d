import type { Action } from "@piexis/shell-analyzer";
import { describe, expect, test } from "vitest";
import {
  type Activity,
  BUILT_IN_PROFILES,
  deriveRules,
  describeRule,
  type Grant,
  grantCovers,
  offerGrants,
  profileAnswer,
  type Rule,
  type Subject,
} from "../src/index.ts";
import { command, fetch, read, remove, RUN, script, shell, subject, UNKNOWN, where, write } from "./subjects.ts";

const COMMIT: Action = { kind: "git", operation: "commit", repository: where.workspace };
const SEND: Action = { kind: "send", host: undefined };
const unknown = (text: string, more = {}) => shell(text, UNKNOWN, "consequential", more);

describe("derived rules", () => {
  test.for<[Omit<Rule, "action">, Subject]>([
    [{ effect: "delete", path: "dist" }, shell("rm -rf dist", remove("dist", {}))],
    [{ command: "cargo nextest run *" }, shell("cargo nextest run x")],
    [{ command: "git commit *" }, shell("git commit -m $(cat)", COMMIT)],
    [{ command: "npm run build *" }, shell("npm run build")],
    [
      { command: "npm run build *" },
      shell("rm -rf dist", remove("dist", {}), "local", { via: [script("npm run build"), script("npm run clean")] }),
    ],
    [{ command: "make test *" }, shell("pytest", RUN, "local", { via: [script("make test", "Makefile")] })],
    [
      { command: "bash x.sh" },
      shell("tsc", RUN, "local", { via: [{ ...script("bash x.sh", "x.sh"), traits: ["interpreter"] }] }),
    ],
    [{ command: "./bin/x.sh *" }, shell("tsc", RUN, "local", { via: [script("x.sh", "bin/x.sh")] })],
    [{ command: "python3 x.py" }, shell("python3 x.py", RUN, "local", { traits: ["interpreter"] })],
    [{ command: "git push origin topic" }, shell("git push origin topic", SEND, "consequential")],
    [{ command: "STAGE=dev tool '*'" }, unknown("tool *", { environment: ["STAGE=dev"] })],
    [{ effect: "fetch", host: "example.com" }, shell("curl example.com", fetch("example.com"), "consequential")],
    [{ effect: "write", path: "app/\\[id\\]/\\*.ts" }, subject(write("app/[id]/*.ts"), "edit", { tool: "write" })],
    [{ effect: "write", path: "./~" }, subject(write("~"), "edit", { tool: "write" })],
    [{ effect: "write", path: "./$x" }, subject(write("$x"), "edit", { tool: "write" })],
    [{ effect: "read", path: "~/notes/a" }, subject(read("/home/dev/notes/a"), "consequential")],
    [{ effect: "read", path: ".env" }, subject(read(".env"), "restricted")],
    [{ tool: "mcp__a__b" }, subject(UNKNOWN, "consequential", { tool: "mcp__a__b" })],
  ])("%j", ([conditions, what]) => {
    expect(deriveRules("allow", [what, what], where)).toEqual([
      { action: "allow", ...conditions, project: where.project, level: what.level },
    ]);
  });

  test.for<[string, Subject]>([
    ["a computed word", unknown("tool $X")],
    ["a program that obeys its input", unknown("psql shop", { traits: ["obeys-input"] })],
    ["a password that its spec marks", unknown("mysql -pabc", { secrets: ["abc"] })],
    ["several lines", unknown("python3 -c a\nb")],
    ["a token", unknown("tool --token abc")],
    ["a password in an address", unknown("tool https://me:pw@example.com")],
    ["a secret variable", unknown("tool", { environment: ["API_KEY=abc"] })],
    ["opaque", shell("eval x", { kind: "opaque" }, "consequential")],
    ["the floor", shell("rm -rf src", remove("src", {}), "floor")],
    ["a search over credentials", subject(read(".", {}), "restricted")],
    ["a change to a credential", subject(write(".env"), "restricted")],
  ])("there is none for %s", ([, what]) => {
    expect(deriveRules("allow", [shell("npm test"), what], where)).toBeUndefined();
  });

  test("a description stays on one line and cannot steer a terminal", () => {
    expect(describeRule({ action: "deny", command: "npm *", reason: "a\n\u001B[2J" })).toBe(
      "Deny `npm *`: a\\n\\u{1b}[2J",
    );
  });
});

describe("grants", () => {
  const labels = (...subjects: Subject[]) => offerGrants(subjects, where).map(({ label }) => label);
  function granted(index: number, ...subjects: Subject[]): (what: Subject) => boolean {
    const { scopes, level } = offerGrants(subjects, where).at(index)!;
    const grant = JSON.parse(JSON.stringify({ id: "g1", scopes, level, request: 1 })) as Grant;
    return (what) => grantCovers(grant, what);
  }

  test("offers go from narrow to broad", () => {
    const offers = offerGrants([{ ...shell("cargo test a --lib"), activities: ["project"] }], where);
    expect(offers.map(({ label, broad }) => [label, broad])).toEqual([
      ["exactly `cargo test a --lib` in the project folder", false],
      ["`cargo test --lib` with any arguments, but no new options", false],
      ["project edits, tests and builds, local Git and loopback requests", true],
      ["all Bash commands (advanced)", true],
    ]);
  });

  test("the grant for project work takes in local Git and loopback, and nothing that leaves the machine", () => {
    const covers = granted(-2, { ...shell("cargo test"), activities: ["project"] });
    const git = { kind: "git", repository: where.workspace, operation: "commit" } as const;
    const fetches = (host: string | undefined, source: "web" | "remote" = "web") =>
      subject({ kind: "fetch", host, source }, "local", { activities: ["network"] });
    expect([subject(git, "local", { activities: ["commit"] }), fetches("localhost")].map(covers)).toEqual([true, true]);
    const others = [
      subject(git, "consequential", { activities: ["rewrite"] }),
      subject({ kind: "send", host: "localhost" }, "consequential", { activities: ["network"] }),
      subject({ kind: "install", scope: "locked", path: "/", packages: [] }, "local", { activities: ["network"] }),
      fetches("github.com", "remote"),
      fetches(undefined, "remote"),
    ];
    expect(others.filter(covers)).toEqual([]);
  });

  test("an exact command is bound to its folder, variables, level and binding", () => {
    const covers = granted(0, shell("cargo test"));
    expect(covers(shell("cargo test"))).toBe(true);
    const others = [
      shell("cargo test x"),
      shell("cargo test", RUN, "local", { cwd: "/other" }),
      shell("cargo test", RUN, "local", { environment: ["A=1"] }),
      shell("cargo test", RUN, "consequential"),
      { ...shell("cargo test"), binding: { command: "edited" } },
      subject(write("a"), "edit", { command: command("cargo test"), redirect: true }),
    ];
    expect(others.filter(covers)).toEqual([]);
  });

  test("a grant holds no secret, and covers only the same one", () => {
    const login = (password: string) =>
      shell(`cargo test -p${password} --token abc`, RUN, "local", { secrets: [password], environment: ["A=hidden"] });
    expect(JSON.stringify(offerGrants([login("hunter")], where))).not.toMatch(/hunter|abc|hidden/);
    expect([login("hunter"), login("other")].map(granted(0, login("hunter")))).toEqual([true, false]);
  });

  test("a family takes other operands, but no other option or subcommand", () => {
    const covers = granted(1, shell("cargo test a --lib"));
    expect(
      ["cargo test b", "cargo test --fix", "cargo run a", "./cargo test a"].map((text) => covers(shell(text))),
    ).toEqual([true, false, false, false]);
  });

  test("no narrow offer for one delete or push reaches another", () => {
    const cases = [
      [shell("rm -rf dist", remove("dist", {})), shell("rm -rf src", remove("src", {}))],
      [
        shell("rm notes/a", remove("notes/a"), "consequential"),
        shell("rm notes/b", remove("notes/b"), "consequential"),
      ],
      [shell("git push origin a", SEND, "consequential"), shell("git push origin main", SEND, "consequential")],
    ] as const;
    for (const [given, other] of cases) {
      const narrow = offerGrants([given], where).filter(({ broad }) => !broad);
      expect(narrow.length).toBeGreaterThan(0);
      expect(narrow.filter((offer) => grantCovers({ ...offer, id: "g", request: 1 }, other))).toEqual([]);
    }
  });

  test("a folder is granted for one operation, and never the home folder", () => {
    const reading = (path: string) => subject(read(path), "consequential", { tool: "read" });
    const covers = granted(1, reading("/opt/lib/a"));
    expect(
      [reading("/opt/lib/x/b"), reading("/opt/lib2/b"), subject(write("/opt/lib/a"), "consequential")].map(covers),
    ).toEqual([true, false, false]);
    expect(labels(reading("/home/dev/a"))).toEqual(["reading ~/a"]);
  });

  test("one credential file opens no other, and a search over them has no grant", () => {
    const cat = (path: string) => shell(`cat ${path}`, read(path), "restricted");
    expect(labels(cat(".env"))).toEqual(["reading ./.env"]);
    expect([cat(".env"), cat(".env.local"), subject(write(".env"), "restricted")].map(granted(0, cat(".env")))).toEqual(
      [true, false, false],
    );
    expect(labels(subject(read(".", {}), "restricted"))).toEqual([]);
  });

  test("what a script does is granted only as that script", () => {
    const inner = shell("cp a dist/a", write("dist/a"), "edit", { via: [script("x.sh", "bin/x.sh")] });
    expect(labels(inner)).toEqual([
      "exactly `./bin/x.sh`",
      "`./bin/x.sh` with any arguments, but no new options",
      "all Bash commands (advanced)",
    ]);
  });

  test("each part of a chain keeps its own level", () => {
    const covers = granted(0, shell("cargo test"), unknown("tool"));
    expect([shell("cargo test"), unknown("tool"), unknown("cargo test")].map(covers)).toEqual([true, true, false]);
  });

  test("all Bash stops at opaque, credentials and the floor", () => {
    const covers = granted(-1, shell("cargo test"));
    const held = [
      shell("x", { kind: "opaque" }, "consequential"),
      shell("cat .env", read(".env"), "restricted"),
      shell("x", RUN, "floor"),
      subject(write("a"), "edit", { tool: "write" }),
    ];
    expect(covers(unknown("tool"))).toBe(true);
    expect(held.filter(covers)).toEqual([]);
  });

  test("a program fed on the standard input has no narrow grant", () => {
    expect(labels(unknown("python3", { traits: ["obeys-input"] }))).toEqual(["all Bash commands (advanced)"]);
  });
});

describe("profiles", () => {
  const COLUMNS: Activity[] = ["project", "commit", "rewrite", "network", "outside-read", "outside-write", "unknown"];
  const doing = (...activities: Activity[]) => subject(RUN, "local", { activities });

  test.for([
    ["standard", "- - - - - - -"],
    ["trusted", "allow allow allow allow allow allow -"],
    ["focused", "allow allow deny deny - deny -"],
    ["cautious", "allow ask ask ask - - ask"],
    ["locked", "allow deny deny deny - deny deny"],
  ] as const)("%s: %s", ([name, row]) => {
    expect(COLUMNS.map((each) => profileAnswer(BUILT_IN_PROFILES[name], doing(each), where) ?? "-").join(" ")).toBe(
      row,
    );
  });

  test("the strictest activity decides, and no activity is no answer", () => {
    const subjects = [doing("project", "network"), doing("project", "unknown"), doing()];
    expect(subjects.map((each) => profileAnswer(BUILT_IN_PROFILES.focused, each, where))).toEqual([
      "deny",
      undefined,
      undefined,
    ]);
  });
});
