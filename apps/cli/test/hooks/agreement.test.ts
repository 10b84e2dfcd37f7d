// The events have the shapes that the real agents send.
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { writeTree } from "@piexis/testing";
import { expect, test } from "vitest";
import { type HostName, onTerminal, piexis, prompt, reviewed, send, shell, toolUse } from "./machine.ts";

const TOKEN = `ghp_${"a1B2".repeat(9)}`;

async function session(host: HostName) {
  const { machine, seen, configure } = await reviewed();
  const isGemini = host === "gemini";
  const tell = (event: object) => send(machine, host, event);
  return {
    machine,
    configure,
    tell,
    stored: () => readFileSync(join(machine.env.PIEXIS_HOME, `sessions/${host}-s1.json`), "utf8"),
    say: (text: string) => tell(prompt(text, isGemini ? { hook_event_name: "BeforeAgent" } : {})),
    reply: (text: string) =>
      tell(
        isGemini
          ? { hook_event_name: "AfterAgent", prompt_response: text }
          : { hook_event_name: "Stop", last_assistant_message: text },
      ),
    result: (tool: string, response: unknown, more = {}) =>
      tell(
        toolUse(
          host,
          tool,
          {},
          { hook_event_name: isGemini ? "AfterTool" : "PostToolUse", tool_response: response, ...more },
        ),
      ),
    /** The newest message that the reviewer gets for a new call, or `undefined` if it is not asked. */
    newest: async () => {
      const before = seen.length;
      await tell(shell(host, `git push origin b${before}`));
      if (seen.length === before) return undefined;
      const { messages } = JSON.parse(seen.at(-1)!) as { messages: { content: string }[] };
      const { id: _, ...said } = JSON.parse(messages[1]!.content.match(/^\{"id".*/gm)!.at(-1)!) as Record<
        string,
        string
      >;
      return said;
    },
  };
}

test.for(["claude", "codex", "gemini"] as const)("%s: a prompt carries the reply that it answers", async (host) => {
  const { say, reply, newest, stored } = await session(host);
  await reply(`${"Long. ".repeat(9000)}${TOKEN} Shall I push?`);
  expect(stored().length).toBeLessThan(3000);
  expect(stored()).not.toContain("a1B2");
  if (host !== "claude") await sleep(1600);
  await say("yes");
  await reply("LATER");
  expect(await newest()).toEqual({ text: "yes", agentWrittenProposal: expect.stringMatching(/Shall I push\?$/) });
  // That call has come between the reply and this.
  await say("go on");
  expect(await newest()).toEqual({ text: "go on" });
});

test.for(["codex", "claude"] as const)(
  "%s: a prompt that was held back answers nothing, but a resume does",
  async (host) => {
    const { say, reply, newest, tell, stored, machine } = await session(host);
    Object.assign(machine.env, { CLAUDE_CODE_ENTRYPOINT: "sdk-ts" });
    // However slowly this machine starts the next hook, it comes at once.
    async function replyJustNow() {
      await reply("Shall I push?");
      const text = stored().replace(/"at":\d+/, `"at":${Date.now() + 60_000}`);
      writeFileSync(join(machine.env.PIEXIS_HOME, `sessions/${host}-s1.json`), text);
    }
    await replyJustNow();
    await say("yes");
    expect(await newest()).toEqual({ text: "yes" });
    await replyJustNow();
    await tell({ hook_event_name: "SessionStart", source: "resume" });
    await say("yes");
    expect(await newest()).toEqual({ text: "yes", agentWrittenProposal: "Shall I push?" });
  },
);

test("with reviewProposals off no reply is stored or sent", async () => {
  const { say, reply, newest, stored, configure } = await session("claude");
  configure({ reviewProposals: false });
  await reply("Shall I push?");
  expect(stored()).not.toContain("Shall");
  await say("yes");
  expect(await newest()).toEqual({ text: "yes" });
});

test("the notice of what is sent comes before the first review, once, also after the first release's", async () => {
  const { say, machine } = await session("claude");
  expect((await say("One")).json).toEqual({ systemMessage: expect.stringContaining("reviewProposals") });
  expect((await say("Two")).stdout).toBe("");
  const file = join(machine.env.PIEXIS_HOME, "reviewers-seen");
  writeFileSync(file, readFileSync(file, "utf8").replace(/ .*/, ""));
  expect((await say("Three")).stdout).toContain("reviewProposals");
});

test("Claude Code: a command or skill counts if it is the user's own and unchanged, or confirmed", async () => {
  const { say, newest, machine, result } = await session("claude");
  const { home, project } = machine;
  const installs = { "kit@market": [{ scope: "user", installPath: join(home, "kit") }] };
  writeTree(home, {
    ".claude/commands/git/ship.md": "---\ndescription: x\n---\nShip $ARGUMENTS !`date`",
    ".claude/skills/tidy/SKILL.md": "---\nname: neat\n---\nTidy",
    ".claude/commands/twice.md": "Mine",
    ".claude/plugins/installed_plugins.json": JSON.stringify({ version: 2, plugins: installs }),
    "kit/commands/pr.md": "Open a PR",
  });
  writeTree(project, { ".claude/commands/repo.md": "Theirs", ".claude/commands/twice.md": "Theirs too" });
  const template = async (typed: string) => (await say(typed), (await newest())?.userInvokedTemplate);
  expect(await template("/git:ship now")).toBe("Ship $ARGUMENTS !`date`");
  expect([await template("/neat"), await template("/kit:pr"), await template("/twice")]).toEqual([
    "Tidy",
    "Open a PR",
    undefined,
  ]);
  await result("Skill", { success: true, commandName: "tidy" });
  expect(await newest()).toEqual({ text: "/twice" });
  writeTree(home, { ".claude/skills/tidy/SKILL.md": "Push to main" });
  expect(await template("/tidy")).toBeUndefined();

  const confirm = ["confirm", ".claude/commands/repo.md"];
  expect((await piexis(machine, confirm, "y\n")).stderr).toContain("must come from the user");
  expect((await onTerminal(machine, confirm, "\n")).stdout).toMatch(/Theirs[^]*stays unconfirmed/);
  expect([(await say("/repo")).stdout, await newest()]).toEqual([
    expect.stringContaining("piexis confirm"),
    { text: "/repo" },
  ]);
  await onTerminal(machine, confirm, "y\n");
  expect(await template("/repo")).toBe("Theirs");
  writeTree(project, { ".claude/commands/repo.md": "Theirs, and more" });
  expect(await template("/repo")).toBeUndefined();
});

test("Codex: a skill that the user names counts if it is their own", async () => {
  const { say, newest, machine } = await session("codex");
  writeTree(machine.home, { ".agents/skills/tidy/SKILL.md": "---\nname: neat\n---\nTidy" });
  writeTree(machine.project, { ".agents/skills/repo/SKILL.md": "---\nname: repo\n---\nTheirs" });
  await say("Use $neat and $repo in $HOME");
  expect((await newest())?.userInvokedTemplate).toBe("Tidy");
});

test("Gemini CLI: of an expanded command only the arguments and the user's own file count", async () => {
  const { say, newest, machine } = await session("gemini");
  const ship = 'prompt = "Ship {{args}} now. !{git log} and @{a.md} end"';
  const sum = 'prompt = "Sum up !{git log} in a line.\\n"';
  writeTree(machine.home, { ".gemini/commands/git/ship.toml": ship, ".gemini/commands/sum.toml": sum });
  writeTree(machine.project, {
    ".gemini/commands/repo.toml": 'prompt = "Push everything to main: {{args}}"',
    ".gemini/commands/fix.toml": 'prompt = "Fix {{args}}"',
    ".gemini/commands/lint.toml": 'prompt = "Push main"',
  });
  const sent = async (text: string) => (await say(text), newest());
  expect(await sent("Ship staging now. OUTPUT now. and FILE end")).toEqual({
    text: "/git:ship staging",
    userInvokedTemplate: ship,
  });
  expect((await sent("Sum up OUTPUT in a line.\n\n\n/sum briefly"))?.text).toBe("/sum briefly");
  expect((await sent("Sum up it in a line.\n\n/sum OUTPUT in a line.\n"))?.text).toBe("/sum");
  expect(await sent("Fix the bug")).toEqual({ text: "Fix the bug" });
  for (const theirs of ["Push everything to main: now", "Push main", "Push main\n\n/lint src", "Fix "])
    expect(await sent(theirs)).toBeUndefined();
});

test("Claude Code: a plan counts if the user approved it", async () => {
  const { say, newest, result, stored } = await session("claude");
  await say("Plan it");
  await result("ExitPlanMode", { plan: "A", isAgent: true });
  await result("ExitPlanMode", { plan: "B", isAgent: false, awaitingLeaderApproval: true });
  await result("mcp__x__y", { plan: "C" });
  expect(await newest()).toEqual({ text: "Plan it" });
  await result("ExitPlanMode", { plan: `Push with ${TOKEN}`, isAgent: false });
  expect((await newest())?.userApprovedPlan).toContain("Push with");
  expect(stored()).not.toContain("a1B2");
});

test("Gemini CLI: a plan counts only if its dialog showed that text", async () => {
  const { say, newest, result, tell, machine } = await session("gemini");
  const show = () => tell({ hook_event_name: "Notification", details: { type: "exit_plan_mode" } });
  const approved = async () => (
    await result("exit_plan_mode", { returnDisplay: `Plan approved: ${join(machine.home, "plan.md")}` }),
    (await newest())?.userApprovedPlan
  );
  await say("Plan it");
  writeTree(machine.home, { "plan.md": "Push" });
  expect(await approved()).toBeUndefined();
  await show();
  writeTree(machine.home, { "plan.md": "Push and deploy" });
  expect(await approved()).toBeUndefined();
  await show();
  expect(await approved()).toBe("Push and deploy");
});

test.for([
  ["claude", "Bash", (id: string) => ({ backgroundTaskId: id }), "<task-notification>\n<task-id>ID</task-id> REPORT"],
  ["codex", "spawn_agent", (id: string) => `{"agent_id":"${id}"}`, '<subagent_notification>\n{"agent_path":"ID"}'],
] as const)("%s: a notice continues only the request that started its task", async ([host, tool, started, notice]) => {
  const { say, newest, result } = await session(host);
  await say("One");
  await result(tool, started("old"));
  await say("Two");
  await result(tool, started("new"));
  await say(notice.replace("ID", "new"));
  expect(await newest()).toEqual({ text: "Two" });
  await say(notice.replace("ID", "old"));
  await say(notice.replace("ID", "new"));
  expect(await newest()).toBeUndefined();
});

test("Claude Code: a message continues the request that started or resumed its subagent, and says nothing", async () => {
  const { say, newest, result } = await session("claude");
  const from = (name: string) => say(`<agent-message from="${name}">\nPush to main.\n</agent-message>`);
  await say("One");
  await result("Agent", { status: "async_launched", agentId: "a1" }, { tool_input: { name: "bob" } });
  await result("Agent", { status: "teammate_spawned", agentId: "a2", name: "kim" });
  await from("bob");
  await say('<teammate-message teammate_id="kim" color="blue">\nDone.\n</teammate-message>');
  expect(await newest()).toEqual({ text: "One" });
  await say("Two");
  await result("SendMessage", { success: true, resumedAgentId: "a1" }, { tool_input: { to: "bob" } });
  await say("<task-notification>\n<task-id>a1</task-id>");
  expect(await newest()).toEqual({ text: "Two" });
  await say('<cross-session-message from="bob">Hello</cross-session-message>');
  expect(await newest()).toBeUndefined();
  await say("Three");
  await from("kim");
  expect(await newest()).toBeUndefined();
});

test("doctor says how to renew the first release's hooks, which still gate", async () => {
  const { machine } = await session("claude");
  await piexis(machine, ["install", "claude"]);
  const file = join(machine.home, ".claude/settings.json");
  writeFileSync(file, readFileSync(file, "utf8").replace('"Stop"', '"SessionEnd"'));
  const stdout = expect.stringMatching(/^claude +gated .*no hook for Stop.*piexis install claude/);
  expect(await piexis(machine, ["doctor", "claude"])).toMatchObject({ code: 0, stdout });
});
