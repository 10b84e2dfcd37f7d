import { readFileSync, statSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { createGate, readAuditLog } from "../src/index.ts";
import { bash, openGate, read, scriptedUser, write } from "./harness.ts";

const said = (text) => ({ type: "user-message", text }) as const;

describe("denial limits", () => {
  test("three identical denials stop the run, until the real user writes", async () => {
    const { gate, verdict } = await openGate({ mode: "auto" });
    const stops = [];
    for (const timeout of [1, 2, 3]) {
      await gate.authorize(bash("ls"));
      stops.push((await gate.authorize({ tool: "bash", input: { command: "cat .env", timeout } })).stopped);
    }
    expect(stops).toEqual([false, false, true]);
    expect(await verdict("ls")).toBe("deny");
    expect(await verdict({ tool: "AskQuestion", input: {} })).toBe("allow");
    gate.observe({ type: "unverified-message" });
    expect(await verdict("ls")).toBe("deny");
    gate.observe(said("go on"));
    expect([await verdict("ls"), gate.state.mode]).toEqual(["allow", "auto"]);
  });

  test("six different ones stop it, and an approved sibling then cannot run", async () => {
    const { gate } = await openGate({
      ask: scriptedUser("Allow once").ask,
      rules: [{ action: "deny", command: "no *" }],
    });
    const sibling = await gate.authorize(write("a.txt"));
    for (let index = 0; index < 6; index++)
      expect((await gate.authorize(bash(`no ${index}`))).stopped).toBe(index === 5);
    expect((await gate.recheck(write("a.txt"), sibling)).verdict).toBe("deny");
  });

  test("with nobody to ask, the denial comes at once", async () => {
    const { gate } = await openGate();
    expect(await gate.authorize(bash("npm test"))).toMatchObject({
      verdict: "deny",
      answeredBy: "nobody",
      denial: { class: "correctness" },
    });
  });
});

describe("dialogs", () => {
  test("after a dismissal or a Deny once, the same call asks again", async () => {
    const { ask, questions } = scriptedUser(undefined, "Deny once", "Allow once", "Deny and tell");
    const { gate } = await openGate({ ask, limits: { repeat: 9 } });
    const outcomes = [];
    for (let turn = 0; turn < 4; turn++) outcomes.push(await gate.authorize(bash("npm test")));
    expect(outcomes.map(({ verdict }) => verdict)).toEqual(["deny", "deny", "allow", "deny"]);
    expect(outcomes[3].message).toContain("The user says: use the other one");
    expect(questions).toHaveLength(4);
  });

  test("a dangerous call offers nothing lasting", async () => {
    const { ask, questions } = scriptedUser("Deny once", "Deny once");
    const { gate } = await openGate({ ask });
    await gate.authorize(bash("rm -rf src"));
    await gate.authorize(bash("tar czf /tmp/all.tgz ."));
    for (const { dangerous, choices } of questions)
      expect([dangerous, choices.map(({ kind }) => kind)]).toEqual([
        true,
        ["allow-once", "deny-once", "deny-and-instruct"],
      ]);
  });

  test("they open one at a time, and one answer settles the calls that wait", async () => {
    const { ask, questions } = scriptedUser("Allow for this session");
    const { gate } = await openGate({ ask });
    const outcomes = await Promise.all([1, 2, 3].map(() => gate.authorize(bash("npm test"))));
    expect([outcomes.map(({ verdict }) => verdict), questions.length]).toEqual([["allow", "allow", "allow"], 1]);
  });

  test("an abort ends an open dialog and those behind it, and counts nothing", async () => {
    const control = new AbortController();
    const { gate } = await openGate({ ask: () => new Promise(() => control.abort()) });
    const outcomes = await Promise.all([1, 2].map(() => gate.authorize(bash("npm test"), { signal: control.signal })));
    expect([outcomes.map(({ verdict }) => verdict), gate.state.denials.total]).toEqual([["deny", "deny"], 0]);
  });

  test("a dialog that throws, or invents a choice, denies", async () => {
    const thrower = await openGate({ ask: () => Promise.reject(new Error("no screen")) });
    expect((await thrower.gate.authorize(bash("npm test"))).message).toContain("no screen");
    const inventor = await openGate({ ask: async () => ({ choice: { kind: "allow-once", label: "Allow once" } }) });
    expect((await inventor.gate.authorize(bash("npm test"))).verdict).toBe("deny");
  });

  test("an answer does not cover what changed while the dialog was open", async () => {
    const user = scriptedUser(() => (machine.write({ "docs/draft.md": "new work\n" }), "Allow once"));
    const machine = await openGate({ ask: user.ask });
    expect((await machine.gate.authorize(bash("rm -rf docs"))).verdict).toBe("deny");
  });
});

describe("recheck", () => {
  test("keeps an allow for one use of the very same call", async () => {
    const { ask, questions } = scriptedUser("Allow once", "Deny once");
    const { gate } = await openGate({ ask });
    const outcome = await gate.authorize(bash("curl https://example.com"));
    expect(await gate.recheck(bash("curl https://example.com"), outcome)).toBe(outcome);
    expect((await gate.recheck(bash("curl https://example.com"), outcome)).verdict).toBe("deny");
    expect(questions).toHaveLength(2);
  });

  test("judges a rewritten call, and a path that now leads elsewhere", async () => {
    const { gate, project } = await openGate({ mode: "auto" });
    expect((await gate.recheck(bash("cat .env"), await gate.authorize(bash("ls")))).verdict).toBe("deny");
    const outcome = await gate.authorize(read("later"));
    symlinkSync(".env", join(project, "later"));
    expect([outcome.verdict, (await gate.recheck(read("later"), outcome)).verdict]).toEqual(["allow", "deny"]);
  });
});

describe("lasting answers", () => {
  test("a grant ends when its script changes, when it is revoked, and on another branch", async () => {
    const grant = "Allow for this session";
    const { gate, verdict, write: put } = await openGate({ ask: scriptedUser(grant, grant, grant).ask });
    const call = bash("bash scripts/build.sh");
    await gate.authorize(call);
    expect(await verdict(call)).toBe("allow");
    put({ "scripts/build.sh": "#!/bin/sh\nmkdir -p dist\ncp src/index.ts dist/\n# and more\n" });
    expect(await verdict(call)).toBe("ask");
    await gate.authorize(call);
    gate.observe({ type: "revoke", id: "g2" });
    expect(await verdict(call)).toBe("ask");
    await gate.authorize(call);
    gate.observe({ type: "history", items: [] });
    expect(await verdict(call)).toBe("ask");
  });

  test("Auto honours a narrow grant only within its request", async () => {
    const { gate, verdict } = await openGate({ mode: "auto", ask: scriptedUser("Allow for this session").ask });
    gate.observe(said("ship it"));
    await gate.authorize(bash("git push"));
    expect(await verdict("git push")).toBe("allow");
    gate.observe(said("something else"));
    expect(await verdict("git push")).toBe("review");
  });

  test("Always allow holds for a new gate, and not for the same program with a worse effect", async () => {
    const {
      gate,
      project: workspace,
      env,
      write: put,
    } = await openGate({ ask: scriptedUser("Always allow", "Always allow").ask });
    await gate.authorize(bash("rm -rf dist"));
    await gate.authorize(bash("rm -rf docs"));
    const next = await createGate({ workspace, env });
    expect((await next.decide(bash("rm -rf dist"))).verdict).toBe("allow");
    expect((await next.decide(bash("rm -rf tests"))).verdict).toBe("ask");
    put({ "docs/draft.md": "new work\n" });
    expect((await next.decide(bash("rm -rf docs"))).verdict).toBe("ask");
  });

  test("two Deny once answers are learned only if the user wants that", async () => {
    for (const learnDenials of [false, true]) {
      const { gate, verdict, notices } = await openGate({
        ask: scriptedUser("Deny once", "Deny once").ask,
        config: { learnDenials },
      });
      await gate.authorize(bash("git push"));
      expect(await verdict("git push")).toBe("ask");
      await gate.authorize(bash("git push"));
      expect([await verdict("git push"), notices.length]).toEqual(learnDenials ? ["deny", 1] : ["ask", 0]);
    }
  });

  test("the user can take back a Deny once by its id", async () => {
    const { gate, verdict } = await openGate({ ask: scriptedUser("Deny once", "Allow once").ask });
    await gate.authorize(bash("git push"));
    await expect(gate.approve()).rejects.toThrow("No recent denial");
    await gate.approve("d1");
    expect(await verdict("git push")).toBe("allow");
  });

  test("an approval lets a refused call run once, and cannot lift a deny rule", async () => {
    const { gate } = await openGate({
      mode: "auto",
      ask: scriptedUser("Allow once").ask,
      rules: [{ action: "deny", command: "no" }],
    });
    const { approvalId } = await gate.authorize(bash("cat .env"));
    await gate.authorize(bash("no"));
    await expect(gate.approve("d2")).rejects.toThrow("cannot lift");
    expect(await gate.approve(approvalId)).toMatchObject({ approved: true });
    const twins = await Promise.all([1, 2].map(() => gate.authorize(bash("cat .env"))));
    expect(twins.filter(({ verdict }) => verdict === "allow")).toHaveLength(1);
  });
});

describe("quarantine", () => {
  test("a web result suspends standing network allows until it is lifted", async () => {
    const rules = [
      { action: "allow", effect: "fetch", host: "docs.example.com" },
      { action: "allow", command: "frobnicate *" },
    ];
    const { gate, verdict } = await openGate({ profile: "trusted", rules });
    await gate.authorize(bash("curl localhost:3000"));
    expect(gate.state.quarantine).toBeUndefined();
    await gate.authorize(bash("curl https://example.com"));
    expect(gate.state.quarantine).toContain("example.com");
    const commands = ["git push", "frobnicate x", "curl https://docs.example.com/a", "npm test", "git fetch"];
    expect((await Promise.all(commands.map(verdict))).join(" ")).toBe("ask ask allow allow allow");
    gate.observe({ type: "rearm" });
    expect(await verdict("git push")).toBe("allow");
  });

  test("only the first read in an untrusted project arms it", async () => {
    const { gate, verdict } = await openGate({ mode: "auto", projectTrusted: false });
    expect(await verdict("npm test")).toBe("review");
    await gate.authorize(read("README.md"));
    expect(gate.state.quarantine).toBeDefined();
    gate.observe({ type: "rearm" });
    await gate.authorize(read("README.md"));
    expect(gate.state.quarantine).toBeUndefined();
  });
});

test("the state survives a trip through JSON", async () => {
  const { gate, project: workspace, env, perform } = await openGate({ mode: "auto", limits: { total: 2 } });
  await perform(write("src/own.ts"));
  await gate.authorize(bash("cat .env"));
  const next = await createGate({
    workspace,
    env,
    limits: { total: 2 },
    state: JSON.parse(JSON.stringify(gate.state)),
  });
  expect((await next.decide(bash("rm src/own.ts"))).verdict).toBe("allow");
  expect((await next.authorize(bash("sudo ls"))).stopped).toBe(true);
});

test("the audit log has decisions and changes, and neither contents nor secrets", async () => {
  const { gate, env } = await openGate({ mode: "bypassPermissions" });
  const token = `ghp_${"a1B2".repeat(9)}`;
  await gate.decide(bash("ls"));
  expect(readAuditLog(env.PIEXIS_HOME).records).toEqual([]);
  await gate.authorize(write("a.txt", "MARKER"));
  await gate.authorize(bash("cat > b.txt <<'EOF'\nMARKER\nEOF\nls"));
  await gate.authorize(
    bash(`curl --silent --show-error --location -H 'X-Key: ${token}' https://dev:hunter22@example.com`),
  );
  gate.observe({ type: "mode", mode: "plan" });
  const file = join(env.PIEXIS_HOME, "audit.jsonl");
  expect(readFileSync(file, "utf8")).not.toMatch(/MARKER|a1B2|hunter22/);
  expect(statSync(file).mode & 0o777).toBe(0o600);
  const { records } = readAuditLog(env.PIEXIS_HOME);
  expect(records.map(({ type }) => type).join(" ")).toBe("bypass decision decision quarantine decision mode bypass");
  expect(records[1]).toMatchObject({ actor: "agent", call: "a.txt", effects: ["write:replace a.txt"], step: "bypass" });
});
