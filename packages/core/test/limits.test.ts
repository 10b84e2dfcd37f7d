import { execFileSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { writeTree } from "@piexis/testing";
import { describe, expect, test } from "vitest";
import { createGate, redact } from "../src/index.ts";
import { allows, bash, openGate, scriptedReviewer, scriptedUser } from "./harness.ts";

const times = (amount, each) => Array.from({ length: amount }, (_, index) => each(index));
const filesAt = (amount, nameOf) => Object.fromEntries(times(amount, (index) => [nameOf(index), "text\n"]));

describe("past a limit, the call is opaque and the limit is named", () => {
  const NESTING = "64 levels of nesting";
  test.for([
    ["a long text", `echo ${"a".repeat(2 ** 20)}`, "1,048,576 characters"],
    ["a value that doubles", `a=xx; ${"a=$a$a; ".repeat(40)}echo $a`, "1,048,576 characters"],
    ["substitutions", `echo ${"$(echo ".repeat(100)}${")".repeat(100)}`, NESTING],
    ["subshells", `${"( ".repeat(5000)}ls${" )".repeat(5000)}`, NESTING],
    ["conditions", `${"if ls; then ".repeat(5000)}ls${"; fi".repeat(5000)}`, NESTING],
    ["defaults", `echo ${"${a:-".repeat(5000)}${"}".repeat(5000)}`, NESTING],
    ["commands", "pwd;".repeat(10_001), "10,000 commands"],
    ["far more commands", "pwd;".repeat(200_000), "10,000 commands"],
    ["words", `echo ${"a ".repeat(450_000)}`, "400,000 words"],
    ["braces", `echo ${"{a,b}".repeat(40)}`, "400,000 words"],
  ])("%s", async ([, command, limit]) => {
    const { gate } = await openGate({ mode: "auto", rules: [{ action: "allow", command: "echo *" }] });
    expect(await gate.decide(bash(command))).toMatchObject({
      verdict: "review",
      reason: expect.stringContaining(limit),
    });
  });

  test("directory entries count over the call, and a repeated search counts once", async () => {
    const { gate, verdict } = await openGate({ mode: "auto", files: filesAt(2100, (index) => `many/${index}`) });
    expect(await verdict(times(100, (index) => `grep -r x${index} many`).join("; "))).toBe("allow");
    const { reason } = await gate.decide(bash(times(100, (index) => `grep -r --exclude=${index} x many`).join("; ")));
    expect(reason).toContain("limit of 200,000 entries");
  });
});

describe("a glob over many tracked files", () => {
  /** A gate whose Git notes each start. */
  async function openCounting() {
    const machine = await openGate({ files: filesAt(150, (index) => `many/${index}/a.ts`) });
    const { git, root, project, env } = machine;
    git("add", "many");
    git("commit", "-qm", "Add many");
    const real = execFileSync("sh", ["-c", "command -v git"], { encoding: "utf8" }).trim();
    writeTree(root, { "bin/git": `#!/bin/sh\necho >> '${root}/starts'\nexec '${real}' "$@"\n`, starts: "" });
    const gate = await createGate({
      workspace: project,
      mode: "auto",
      env: { ...env, PATH: `${root}/bin:${env.PATH}` },
    });
    return { ...machine, gate, starts: () => readFileSync(`${root}/starts`).length };
  }

  test.for(["rm many/*/*.ts", "rm -r many/*", "git restore many/*/*.ts", "sed -i s/a/b/ many/*/*", "git add many/*"])(
    "`%s` starts Git a few times",
    async (command) => {
      const { gate, starts } = await openCounting();
      expect((await gate.authorize(bash(command))).verdict).toBe("allow");
      expect(starts()).toBeGreaterThan(0);
      expect(starts()).toBeLessThan(25);
    },
  );

  test("still finds each unsaved file and credential, and forgets them once they are saved", async () => {
    const { gate, git, write, project } = await openCounting();
    const lost = async (command) => (await gate.decide(bash(command))).loss?.unsaved;
    expect(await lost("rm many/*/*.ts")).toBeUndefined();
    write({ "many/99/a.ts": "edited\n", "many/98/new/.env": "KEY=1\n" });
    expect(await lost("rm many/*/*.ts")).toEqual(["many/99/a.ts"]);
    expect(await lost("git restore many/*")).toEqual(["many/99/a.ts"]);
    expect(await lost("git clean -fdx many/* many/98/new/.env")).toEqual(["many/98/new/.env"]);
    writeFileSync(`${project}/.gitignore`, "");
    expect((await gate.decide(bash("git add many/*"))).reason).toContain("many/98/new/.env");
    git("commit", "-qm", "Edit", "many");
    expect(await lost("rm many/*/*.ts")).toBeUndefined();
  });

  test("questions that cannot be pooled have a limit", async () => {
    const { gate, starts } = await openCounting();
    expect((await gate.decide(bash("git log -p -- many/*"))).reason).toContain("limit of 100 questions to Git");
    expect(starts()).toBe(100);
  });
});

describe("a dialog for many effects", () => {
  test("offers a long command as one scope, which then holds", async () => {
    const user = scriptedUser("Allow for this session: exactly");
    const { gate } = await openGate({ ask: user.ask });
    for (const answeredBy of ["user", "policy"])
      expect(await gate.authorize(bash("touch f{1..3000}"))).toMatchObject({ verdict: "allow", answeredBy });
    expect(gate.state.grants).toMatchObject([{ scopes: { length: 1 } }]);
  });

  test("offers no list that is too long to read", async () => {
    const user = scriptedUser("Deny once");
    const { gate } = await openGate({ ask: user.ask });
    await gate.authorize(bash(times(3000, (index) => `frob${index}`).join("; ")));
    expect(user.questions[0].choices.filter(({ label }) => label.length > 200)).toEqual([]);
  });
});

describe("text on which a pattern could backtrack for hours", () => {
  test.for(["<<a ", "eyJ-", "\r"])("a command of nothing but %j is found too long to review", async (piece) => {
    const { reviewer, prompts } = scriptedReviewer(allows("u1"));
    const { gate } = await openGate({ mode: "auto", reviewer });
    gate.observe({ type: "user-message", text: "Go on." });
    const { reason } = await gate.authorize(bash(`frob '<<${piece.repeat(1e6 / piece.length)}'`));
    expect(reason).toContain("over the reviewer's limit");
    expect(prompts).toEqual([]);
  });

  test("a run of blanks in saved text is hidden with it", async () => {
    const { reviewer, prompts } = scriptedReviewer(allows("u1"));
    const { gate } = await openGate({ mode: "auto", reviewer });
    gate.observe({ type: "user-message", text: "Go on." });
    await gate.authorize(bash(`frob; echo a${" ".repeat(1e6)}b > f`));
    expect(prompts).toEqual([expect.stringContaining("echo [not shown] > f")]);
  });

  test("a token at its end is still masked", async () => {
    const filler = "eyJ-".repeat(250_000);
    const masked = await redact(`${filler} eyJhbGciOiJI.eyJzdWIiOiIx.c2lnbmF0dXJl`);
    expect(masked.slice(filler.length)).toBe(" [redacted]");
  });
});

describe("a Makefile with many conditionals", () => {
  const withOptional = (words) =>
    `RUN = echo\n${words.map((word, index) => `ifdef V${index}\nRUN += ${word}\nendif\n`).join("")}a:\n\t$(RUN)\ntest:\n\tpytest\n`;

  test("every way through them is judged", async () => {
    // With both words the `rm` is only printed, so no longer value stands for the others.
    const Makefile = withOptional(["a", "b", "&&", "echo", "rm -rf src"]);
    const { gate } = await openGate({ mode: "auto", files: { Makefile } });
    expect((await gate.decide(bash("make a"))).loss?.unsaved).toEqual(["src/wip.ts"]);
  });

  test("too many ways are opaque, but only for the goals that use them", async () => {
    const { gate, verdict } = await openGate({ mode: "auto", files: { Makefile: withOptional(times(30, String)) } });
    expect((await gate.decide(bash("make a"))).effects).toContainEqual(expect.objectContaining({ kind: "opaque" }));
    expect(await verdict("make test")).toBe("allow");
  });
});
