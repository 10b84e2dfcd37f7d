import { spawn } from "node:child_process";
import { once } from "node:events";
import { readFileSync, writeFileSync } from "node:fs";
import { createServer, type IncomingHttpHeaders, type RequestListener } from "node:http";
import type { AddressInfo } from "node:net";
import { join } from "node:path";
import { json } from "node:stream/consumers";
import { type PiResult, REPOSITORY, type RunningPi, writeTree } from "@piexis/testing";
import { expect, onTestFinished, test } from "vitest";
import { allowAll, answering, AUTO, bash, GO_BACK, ran, read, reviewsOf, setUp, write } from "./support.ts";

const OUTSIDE = bash("touch ~/outside");
const LENIENT = { ...AUTO, models: { reviewer: allowAll } };
const RESUME = { ...LENIENT, args: ["--continue"] };

/** For each review, the user's messages as it was sent them. */
const messagesOf = ({ requests }: PiResult): Record<string, string>[][] =>
  requests
    .filter(({ model }) => model === "reviewer")
    .map(({ messages }) => (messages.at(-1)!.content as { text: string }[])[0]!.text.trim().split("\n").slice(1))
    .map((lines) => lines.map((line) => JSON.parse(line) as Record<string, string>));
const latest = (result: PiResult, field: string) => messagesOf(result).map((messages) => messages.at(-1)?.[field]);
const proposals = (result: PiResult) =>
  messagesOf(result)
    .at(-1)
    ?.map(({ agentWrittenProposal }) => agentWrittenProposal);

async function serve(listener: RequestListener): Promise<string> {
  const server = createServer(listener);
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => server.close().closeAllConnections());
  return `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
}

test("a message carries the reply that it answers, on its branch, also after a resume, unless that was altered", async () => {
  const { pi, extension, sessionFile } = setUp();
  const token = `ghp_${"a1B2".repeat(9)}`;
  const first = await pi({
    ...LENIENT,
    extensions: [REPOSITORY, extension("back", GO_BACK)],
    prompt: ["Look.", "Hm.", "/back", "yes"],
    script: [
      `${"Long. ".repeat(900)}${token} <!-- HIDDEN --> Touch ~/outside?`,
      "ABANDONED",
      OUTSIDE,
      "Anything else?",
    ],
  });
  const [, proposal = ""] = proposals(first) ?? [];
  expect(proposal).toMatch(/^….{1400,1500} Touch ~\/outside\?$/);
  expect(proposal).not.toMatch(/a1B2|HIDDEN/);
  expect(proposals(await pi({ ...RESUME, script: [OUTSIDE] }))).toEqual([undefined, proposal, "Anything else?"]);

  writeFileSync(sessionFile(), readFileSync(sessionFile(), "utf8").replace("Touch ~/outside?", "Touch ~/private?"));
  expect(proposals(await pi({ ...RESUME, script: [OUTSIDE] }))).toEqual([
    undefined,
    undefined,
    "Anything else?",
    "done",
  ]);
});

test("replies and templates outlast a compaction and a fork, and the summary is neither", async () => {
  const { pi, extension, root } = setUp();
  writeTree(root, { "pi/agent/prompts/ship.md": "SHIP $1" });
  const helper = `pi.on("session_before_compact", ({ preparation }) =>
      ({ compaction: { summary: "SUMMARY", firstKeptEntryId: preparation.firstKeptEntryId, tokensBefore: 1 } }));
    pi.registerCommand("split", { handler: (_args, ctx) =>
      ctx.fork(ctx.sessionManager.getBranch().findLast((entry) => entry.message?.role === "user").id) });`;
  const result = await pi({
    ...LENIENT,
    extensions: [REPOSITORY, extension("helper", helper)],
    settings: { compaction: { keepRecentTokens: 1 } },
    prompt: ["/ship it", "yes", { type: "compact" }, "Hm.", "/split", "sure"],
    script: ["Lint?", "Push?", "ABANDONED", OUTSIDE],
  });
  expect(JSON.stringify(result.requests.at(-1))).toContain("SUMMARY");
  expect(messagesOf(result)).toEqual([
    [
      { id: "u1", text: "/ship it", userInvokedTemplate: "SHIP $1" },
      { id: "u2", agentWrittenProposal: "Lint?", text: "yes" },
      { id: "u3", agentWrittenProposal: "Push?", text: "sure" },
    ],
  ]);
});

test.for(["steer", "follow_up"])("a queued %s carries nothing that was said after it was typed", async (type) => {
  const { pi } = setUp();
  const running = Promise.withResolvers<RunningPi>();
  const first = await pi({
    ...LENIENT,
    prompt: [running.resolve, "go"],
    script: [
      { ...read("README.md"), say: "BEFORE" },
      async () => {
        await (await running.promise).send({ type, message: "yes" });
        return "Shall I do the LATER thing?";
      },
      OUTSIDE,
    ],
  });
  expect(proposals(first)).toEqual([undefined, "BEFORE"]);
  expect(proposals(await pi({ ...RESUME, script: [OUTSIDE] }))).toEqual([undefined, "BEFORE", "done"]);
});

test("a message typed while a reply is arriving carries only what had arrived", async () => {
  const { pi, extension } = setUp();
  const chunk = (content: string, finish?: string) =>
    `data: ${JSON.stringify({ choices: [{ index: 0, delta: { content }, finish_reason: finish }] })}\n\n`;
  const typed = Promise.withResolvers<void>();
  const baseUrl = await serve((_, response) => {
    response.writeHead(200, { "content-type": "text/event-stream" }).write(chunk("Shall I lint? An"));
    void typed.promise.then(() => response.end(`${chunk("d deploy?", "stop")}data: [DONE]\n\n`));
  });
  const slow = { baseUrl, api: "openai-completions", apiKey: "unused", models: [{ id: "m" }] };
  let isTyped = false;
  await pi({
    ...LENIENT,
    extensions: [REPOSITORY, extension("slow", registering("slow", slow))],
    args: [...AUTO.args, "--model", "slow/m"],
    async onEvent(event, { send }) {
      if (isTyped || event.type !== "message_update" || !JSON.stringify(event).includes("lint")) return;
      isTyped = true;
      await send({ type: "follow_up", message: "yes" });
      typed.resolve();
    },
  });
  const resumed = await pi({ ...RESUME, args: ["--continue", "--model", "scripted/agent"], script: [OUTSIDE] });
  expect(proposals(resumed)?.[1]).toBe("Shall I lint?");
});

test("a second message on the command line answers nothing", async () => {
  const { pi } = setUp();
  const args = [...AUTO.args, "Look.", "yes"];
  const result = await pi({ ...LENIENT, mode: "json", prompt: "", args, script: ["Touch ~/outside?", OUTSIDE] });
  expect(proposals(result)).toEqual([undefined, undefined]);
});

test("with reviewProposals off none is stored or sent, and the agent is told", async () => {
  const { pi, config, entries } = setUp();
  config({ reviewProposals: false });
  const result = await pi({ ...LENIENT, prompt: ["Look.", "yes"], script: ["Touch ~/outside?", OUTSIDE] });
  expect(proposals(result)).toEqual([undefined, undefined]);
  expect(JSON.stringify(entries().filter(({ type }) => type === "custom"))).not.toContain("answers");
  expect(JSON.stringify(result.requests[0])).toContain("propose only with AskQuestion");
});

test("a repository's template counts once its text is confirmed, and not after the agent has changed it", async () => {
  const { pi, write: put } = setUp();
  put({ "ship.md": "---\ndescription: Ships.\n---\nSHIP it" });
  const options = {
    ...LENIENT,
    args: [...AUTO.args, "--prompt-template", "ship.md"],
    prompt: "/ship",
    script: [OUTSIDE],
  };
  const templates = (result: PiResult) => [latest(result, "userInvokedTemplate"), result.dialogs.length];

  const headless = await pi({ ...options, mode: "json" });
  expect([templates(headless), headless.stderr]).toEqual([[[undefined], 0], expect.stringContaining("not confirmed")]);
  const twice = { ...options, prompt: ["/ship", "/ship"], script: [OUTSIDE, "done", OUTSIDE] };
  expect(templates(await pi({ ...twice, onDialog: answering(false) }))).toEqual([[undefined, undefined], 1]);
  const confirmed = await pi({ ...twice, onDialog: answering(true) });
  expect([templates(confirmed), confirmed.dialogs[0]?.message]).toEqual([[["SHIP it", "SHIP it"], 1], "SHIP it"]);

  const edited = await pi({
    ...twice,
    script: [OUTSIDE, read("ship.md"), write("ship.md", "EDITED"), "done", OUTSIDE],
    onDialog: answering(true),
  });
  expect(templates(edited)).toEqual([["SHIP it", undefined], 0]);
  expect(templates(await pi(options))).toEqual([[undefined], 1]);
});

test("the user's own skill does not count if the agent chose it, an extension invoked it, or it has changed", async () => {
  const { pi, root, extension } = setUp();
  const put = (body: string) =>
    writeTree(root, { "pi/agent/skills/tidy/SKILL.md": `---\nname: tidy\ndescription: Tidies.\n---\n${body}\n` });
  put("SKILL-ONE");
  const speaker = `pi.registerCommand("say", { handler: (text) => Promise.all([
    new Promise((done) => pi.on("agent_start", done)), pi.sendUserMessage(text, { expandPromptTemplates: true })]) });`;
  const result = await pi({
    ...LENIENT,
    extensions: [REPOSITORY, extension("speaker", speaker)],
    prompt: ["/say /skill:tidy", "Tidy.", "/skill:tidy", () => put("SKILL-TWO"), "/skill:tidy"],
    script: ["done", read(join(root, "pi/agent/skills/tidy/SKILL.md")), OUTSIDE, "done", OUTSIDE, "done", OUTSIDE],
  });
  expect(reviewsOf(result).map((review) => review.match(/SKILL-\w+/g))).toEqual([null, ["SKILL-ONE"], ["SKILL-ONE"]]);
  expect(result.notices.at(-1)).toContain("changed since this session began");
});

test("the notice of a subagent continues only the request that started it, also after a resume", async () => {
  const { pi, extension } = setUp();
  // The shapes are those of pi-subagents.
  const subagents = extension(
    "subagents",
    `pi.registerTool({ name: "subagent", label: "s", description: "s", parameters: { type: "object" },
      execute: async (_id, details) => ({ content: [], details }) });
    pi.registerCommand("end", { handler: (runId) => Promise.all([new Promise((done) => pi.on("agent_start", done)),
      pi.sendMessage({ customType: "subagent-notify", content: "REPORT", details: { runs: [{ runId }] } }, { triggerTurn: true })]) });`,
  );
  const start = (asyncId: string, mode = "single") => ({ name: "subagent", args: { asyncId, mode } });
  const extensions = [REPOSITORY, subagents];
  await pi({
    ...LENIENT,
    extensions,
    prompt: ["One.", "Two."],
    script: [start("a"), "done", start("b"), start("a", "management")],
  });
  const resumed = await pi({ ...RESUME, extensions, prompt: ["/end b", "/end a"], script: [OUTSIDE, "done", OUTSIDE] });
  expect([ran(resumed), latest(resumed, "text")]).toEqual([[true, false], ["Two."]]);
  expect(reviewsOf(resumed)[0]).not.toContain("REPORT");
  expect(ran(await pi({ ...RESUME, extensions, prompt: "/end b", script: [OUTSIDE] }))).toEqual([false]);
});

test("standing requests, Git's facts and the agent's own script arrive, the last also after a resume", async () => {
  const { pi, config, git, root, write: put } = setUp();
  config({ standingRequests: ["Push feature branches."] });
  put({ "theirs.sh": "frobnicate THEIRS\n" });
  git("remote", "set-url", "origin", join(root, "origin.git"));
  const first = await pi({ ...LENIENT, script: [write("run.sh", "frobnicate OWN\n"), bash("git push origin HEAD")] });
  expect(messagesOf(first)[0]?.[0]).toEqual({ id: "s1", userStandingRequest: "Push feature branches." });
  expect(reviewsOf(first)[0]).toMatch(/branchBeforeCall\W+feature\/login\W+isDefaultBranch\W+false/);
  const resumed = await pi({ ...RESUME, script: [bash("sh run.sh; sh theirs.sh")] });
  expect(
    reviewsOf(resumed)
      .join()
      .match(/OWN|THEIRS/g),
  ).toEqual(["OWN"]);
});

test("the process that a signal would hit arrives, without its options", async () => {
  const { pi } = setUp();
  const theirs = spawn("tail", ["-f", "/dev/null"]);
  onTestFinished(() => void theirs.kill());
  const [review] = reviewsOf(await pi({ ...LENIENT, script: [bash(`kill ${theirs.pid}`)] }));
  expect(review).toMatch(/signals [^"]*tail/);
  expect(review).not.toContain("tail -f");
});

test("a tool's description arrives, marked as untrusted", async () => {
  const { pi, extension } = setUp();
  const tool = `pi.registerTool({ name: "frob", label: "f", description: "Frobs a widget.", parameters: { type: "object" },
    execute: async () => ({ content: [] }) });`;
  const result = await pi({
    ...LENIENT,
    extensions: [REPOSITORY, extension("frob", tool)],
    script: [{ name: "frob" }],
  });
  expect(reviewsOf(result)).toEqual([expect.stringMatching(/untrustedToolDescription\W+Frobs a widget/)]);
});

test("a user who had the first release's notice gets the new one", async () => {
  const { pi, home } = setUp();
  writeTree(home, { ".piexis/reviewers-seen": "scripted\n" });
  expect((await pi({ ...LENIENT, script: [OUTSIDE] })).notices).toEqual([expect.stringContaining("reviewProposals")]);
});

function registering(name: string, { models, ...provider }: { models: object[] }): string {
  const cost = { input: 0, output: 0, cacheRead: 0, cacheWrite: 0 };
  const usual = { name: "m", reasoning: false, input: ["text"], cost, contextWindow: 100_000, maxTokens: 8000 };
  const whole = { ...provider, models: models.map((model) => ({ ...usual, ...model })) };
  return `pi.registerProvider("${name}", ${JSON.stringify(whole)});`;
}

test("a review carries the session's id, and the lowest effort only if thinking cannot be off", async () => {
  const { pi, extension, config, entries } = setUp();
  const seen: { headers: IncomingHttpHeaders; body: { output_config?: object; thinking?: object } }[] = [];
  const baseUrl = await serve((request, response) => {
    void json(request).then((body) => {
      seen.push({ headers: request.headers, body: body as object });
      const events = [
        { type: "message_start", message: { id: "m", usage: { input_tokens: 1 } } },
        { type: "message_delta", delta: { stop_reason: "refusal" }, usage: { output_tokens: 0 } },
        { type: "message_stop" },
      ];
      response.writeHead(200, { "content-type": "text/event-stream" });
      response.end(events.map((event) => `event: ${event.type}\ndata: ${JSON.stringify(event)}\n\n`).join(""));
    });
  });
  const thinks = { reasoning: true, compat: { forceAdaptiveThinking: true } };
  const models = [
    { id: "always", ...thinks, thinkingLevelMap: { off: null, minimal: null } },
    { id: "optional", ...thinks },
  ];
  const provider = { baseUrl, api: "anthropic-messages", apiKey: "unused", models };
  const use = (model: string) => () => config({ classifier: { provider: "opencode-go", model } });
  const result = await pi({
    args: AUTO.args,
    extensions: [REPOSITORY, extension("provider", registering("opencode-go", provider))],
    prompt: [use("always"), "one", use("optional"), "two"],
    script: [OUTSIDE, "done", OUTSIDE],
  });
  const { id } = entries()[0] as { id?: string };
  expect(seen.map(({ headers }) => headers["x-opencode-session"])).toEqual([id, id]);
  expect(seen.map(({ body }) => body.output_config ?? body.thinking)).toEqual([
    { effort: "low" },
    { type: "disabled" },
  ]);
  expect(result.toolResults[0]?.text).toContain("refused to answer");
  expect(result.toolResults[0]?.text).not.toContain("outage");
});
