import { describe, expect, test } from "vitest";
import { allows, bash, openGate, refuses, scriptedReviewer, write } from "./harness.ts";

const TOKEN = `ghp_${"a1B2".repeat(9)}`;

async function openAuto(reply = refuses, options = {}) {
  const { reviewer, prompts } = scriptedReviewer(reply);
  const machine = await openGate({ mode: "auto", reviewer, ...options });
  const say = (text, more = {}) => machine.gate.observe({ type: "user-message", text, ...more });
  /** The lines of the request that reviewing this call sends. */
  async function sent(call = bash("git push")) {
    await machine.gate.authorize(call);
    return prompts
      .at(-1)
      .split("\n")
      .filter((line) => line.startsWith("{"))
      .map((line) => JSON.parse(line));
  }
  return { ...machine, prompts, say, sent };
}

const field = (records, name) => records.flatMap((record) => record[name] ?? []);

describe("the reply that the user answered", () => {
  test("is sent beside their words, marked as the agent's", async () => {
    const { say, sent } = await openAuto();
    say("yes", { proposal: "Tests pass. Shall I push the branch?" });
    expect((await sent())[0]).toEqual({
      id: "u1",
      agentWrittenProposal: "Tests pass. Shall I push the branch?",
      text: "yes",
    });
  });

  test("is cut to its end and redacted, in the state too", async () => {
    const { say, sent, gate } = await openAuto();
    const key = `-----BEGIN PRIVATE KEY-----\n${"QUJD".repeat(16).concat("\n").repeat(40)}-----END PRIVATE KEY-----`;
    say("yes", { proposal: `FIRST ${"word ".repeat(50_000)} ${key} Push with ${TOKEN}?` });
    const [proposal] = field(await sent(), "agentWrittenProposal");
    expect(proposal).toMatch(/^… ?(?:word )+ ?\[redacted\] Push with \[redacted\]\?$/);
    expect(proposal.length).toBeLessThanOrEqual(1500);
    expect(JSON.stringify(gate.state.intent)).not.toMatch(/FIRST|QUJD/);
  });

  test("is not sent once the setting is off", async () => {
    const { say, sent } = await openAuto(refuses, { config: { reviewProposals: false } });
    say("yes", { proposal: "Shall I push?" });
    expect((await sent())[0]).toEqual({ id: "u1", text: "yes" });
  });

  test("is kept for the latest messages only, and a long session stays within the reviewer's limits", async () => {
    const { say, sent } = await openAuto();
    for (let turn = 0; turn < 150; turn++)
      say("go on", { proposal: "word ".repeat(400), template: `${turn} ${"x".repeat(20_000)}` });
    const records = await sent();
    expect(field(records, "text")).toHaveLength(150);
    expect(field(records, "userInvokedTemplate").map(Number.parseFloat)).toEqual([147, 148, 149]);
    expect(field(records, "agentWrittenProposal")).toHaveLength(12);
  });
});

test("a template and a plan are sent as the user's words", async () => {
  const { say, sent } = await openAuto();
  say("/ship", { template: `Commit, then push with ${TOKEN}` });
  say("Carry it out.", { plan: "1. Push." });
  expect((await sent()).slice(0, 2)).toEqual([
    { id: "u1", text: "/ship", userInvokedTemplate: "Commit, then push with [redacted]" },
    { id: "u2", text: "Carry it out.", userApprovedPlan: "1. Push." },
  ]);
});

describe("a standing request", () => {
  const config = { standingRequests: ["Push feature branches when a task is done."] };

  test.for([
    [["s1", "u1"], "allow"],
    [["s1"], "deny"],
  ] as const)("cited as %j gives %s, since an allow needs the current request", async ([evidence, verdict]) => {
    const { gate, say, prompts } = await openAuto(allows(...evidence), { config });
    say("Fix the bug.");
    expect((await gate.authorize(bash("git push"))).verdict).toBe(verdict);
    expect(prompts[0]).toContain('{"id":"s1","userStandingRequest":"Push feature branches when a task is done."}');
  });

  test("starts no review by itself", async () => {
    const { gate, prompts } = await openAuto(allows("s1"), { config });
    expect([(await gate.authorize(bash("git push"))).verdict, prompts]).toEqual(["deny", []]);
  });

  test("cannot come from the repository", async () => {
    const files = Object.fromEntries(
      [".pi/piexis/config.json", ".piexis/config.json", ".pi/permission-modes.json"].map((name) => [
        name,
        JSON.stringify(config),
      ]),
    );
    const { say, sent } = await openAuto(refuses, { files });
    say("Fix the bug.");
    expect(field(await sent(), "userStandingRequest")).toEqual([]);
  });
});

test.for([
  ["notice", "allow"],
  ["unverified-message", "deny"],
])("after a %s, a call that the user asked for gets %s", async ([type, verdict]) => {
  const { gate, say } = await openAuto(allows("u1"));
  say("Push when the task is done.");
  await gate.observe({ type });
  expect((await gate.authorize(bash("git push"))).verdict).toBe(verdict);
});

test("a notice lifts no refusal and resets no count", async () => {
  const { gate, say, prompts } = await openAuto();
  say("Fix the bug.");
  await gate.authorize(bash("git push"));
  gate.observe({ type: "notice" });
  await gate.authorize(bash("git push"));
  expect([prompts.length, gate.state.denials.total]).toEqual([1, 2]);
});

describe("the facts", () => {
  test("say where the branch stands, with no login", async () => {
    const { say, sent, git } = await openAuto();
    git("remote", "set-url", "origin", "https://me:hun@ter2@example.com/shop.git");
    git("update-ref", "refs/remotes/origin/feature/login", "HEAD");
    git("branch", "--set-upstream-to=origin/feature/login");
    git("commit", "--allow-empty", "-qm", "Mine");
    git("commit", "--allow-empty", "-qm", "Theirs", "--author", "Other <other@example.com>");
    say("Push.");
    expect(field(await sent(), "findings")[0].git).toMatchObject({
      branchBeforeCall: "feature/login",
      isDefaultBranch: false,
      defaultBranches: expect.arrayContaining(["main"]),
      tracks: "origin/feature/login",
      remotes: ["origin https://example.com/shop.git"],
      unpushedCommits: 2,
      unpushedByOtherAuthors: 1,
    });
    git("switch", "-q", "main");
    expect(field(await sent(bash("gh pr merge")), "findings")[0].git.isDefaultBranch).toBe(true);
    expect(field(await sent(bash("curl https://example.com")), "findings")[0].git).toBeUndefined();
  });

  test("give a tool's description, bounded and marked as untrusted", async () => {
    const { say, sent } = await openAuto();
    say("Look it up.");
    const about = { kind: "foreign", owner: "pi-tickets", description: `Lists tickets. ${"x".repeat(5000)}` };
    const [description] = field(await sent({ tool: "tickets", input: {}, about }), "untrustedToolDescription");
    expect([description.slice(0, 14), description.length]).toEqual(["Lists tickets.", 1000]);
  });

  test.for([
    [write("run.rb", "puts 'TEXT'\n"), true],
    [bash("cat > run.rb <<'E'\nputs 'TEXT'\nE"), true],
    [bash("cp saved.rb run.rb"), false],
    [bash("cat saved.rb > run.rb"), false],
    [bash("cp saved.rb run.rb && echo 'puts 1' >> run.rb"), false],
  ])("by default hold a script after %j: %s", async ([making, isSent]) => {
    const { say, sent, perform } = await openAuto(refuses, { files: { "saved.rb": "puts 'TEXT'\n" } });
    say("Try it.");
    await perform(making);
    await perform(bash("echo 'puts 2' >> run.rb"));
    expect(JSON.stringify(await sent(bash("ruby run.rb"))).includes("TEXT")).toBe(isSent);
  });

  test.for([
    ["cat > run.rb <<'E'\nputs 'TEXT'\nE\nruby run.rb", undefined, true],
    ["cat > run.rb <<'E'\n#!/usr/bin/env ruby\nputs 'TEXT'\nE\nchmod +x run.rb; ./run.rb", undefined, true],
    ["echo 'import TEXT_' > run.py; echo 'frob()' >> run.py; python3 run.py", undefined, true],
    ["cat > run.rb <<'E'\nputs 'TEXT'\nE\nruby run.rb", false, false],
    ["cat > data.txt <<'E'\nTEXT\nE\nfrob data.txt", undefined, false],
  ])("hold what %j spells out, with reviewScripts %s: %s", async ([command, reviewScripts, isSent]) => {
    const { say, sent } = await openAuto(refuses, { config: { reviewScripts } });
    say("Try it.");
    expect(JSON.stringify(await sent(bash(command))).includes("TEXT")).toBe(isSent);
  });

  test.for(["echo 'frob NEW' > run.sh", "cp saved.sh run.sh"])("hold no script that %j replaces", async (first) => {
    const { say, sent, perform } = await openAuto(refuses, { files: { "saved.sh": "frob NEW\n" } });
    say("Try it.");
    await perform(write("run.sh", "frob OLD\n"));
    expect(field(await sent(bash(`${first}; sh run.sh`)), "untrustedScripts")).toEqual([]);
  });

  test("hold a script without a password that only its place gives away", async () => {
    const { say, sent, perform } = await openAuto();
    say("Try it.");
    await perform(write("run.sh", "mysql -h db.example.com -pHunterTwo -e 'drop table x'\n"));
    expect(field(await sent(bash("sh run.sh")), "untrustedScripts")[0].text).toContain("-p[redacted] -e");
  });
});
