import { join } from "node:path";
import type { Reply, RunningPi } from "@piexis/testing";
import { expect, test } from "vitest";
import { allowAll, answering, AUTO, bash, ran, read, REFUSAL, reviewsOf, setUp, write } from "./support.ts";

const OUTSIDE = bash("touch ~/outside");
const verdict = (fields: object) =>
  JSON.stringify({ verdict: "allow", category: "external-filesystem", evidence: ["u2"], reason: "Fine.", ...fields });

test("an authorised push runs, local work is never reviewed, and the cost and the first use are reported", async () => {
  const { pi, git, root, entries } = setUp();
  git("init", "-q", "--bare", join(root, "origin.git"));
  git("remote", "set-url", "origin", join(root, "origin.git"));
  const script = [write("a"), bash("git add a && git commit -qm a"), bash("git push -q origin feature/login")];
  const result = await pi({ ...AUTO, prompt: "Commit and push this branch.", script, models: { reviewer: allowAll } });
  expect(git("ls-remote", "origin")).toContain("feature/login");
  expect(reviewsOf(result)).toEqual([expect.stringMatching(/Commit and push this branch[^]*git push/)]);
  expect(result.requests.find(({ model }) => model === "reviewer")?.tools).toBeUndefined();
  expect(entries().filter(({ type }) => type === "usage")).toHaveLength(1);
  expect([result.dialogs, result.notices]).toEqual([[], [expect.stringContaining("sends held calls to scripted")]]);

  const later = await pi({ ...AUTO, script: [OUTSIDE], models: { reviewer: allowAll } });
  expect([ran(later), later.notices]).toEqual([[true], []]);
});

test("the reviewer is the configured model, else the session's, and off makes Auto ask", async () => {
  const { pi, config } = setUp();
  const result = await pi({
    args: AUTO.args,
    prompt: [
      "one",
      () => config({ classifier: { provider: "scripted", model: "reviewer" } }),
      "two",
      () => config({ classifier: "off" }),
      "three",
      () => config({ classifier: { provider: "scripted", model: "missing" } }),
      "four",
    ],
    script: [OUTSIDE, allowAll, "done", OUTSIDE, "done", OUTSIDE, "done", OUTSIDE],
    models: { reviewer: allowAll },
    onDialog: answering("Allow once"),
  });
  expect([ran(result), reviewsOf(result).length, result.dialogs.length]).toEqual([[true, true, true, false], 1, 1]);
  expect(result.toolResults.at(-1)?.text).toContain("Pi has no model scripted/missing");
});

test("every failure of the review denies, with no dialog", async () => {
  const { pi, has, config } = setUp();
  config({ classifier: { timeoutMs: 3000 } });
  const failures: [Reply | Promise<Reply>, string][] = [
    [REFUSAL, "Not asked for"],
    [verdict({ category: "harmless" }), "no usable answer"],
    ["Sure, go ahead.", "no usable answer"],
    [{ text: verdict({}), finish: "length" }, "cut short"],
    [{ text: verdict({}), finish: "content_filter" }, "refused to answer"],
    [{ status: 500 }, "outage"],
    [new Promise(() => {}), "did not answer"],
    [verdict({ evidence: ["u9"] }), "Permission denied"],
    [verdict({ evidence: ["u1"] }), "Permission denied"],
    [verdict({ evidence: [] }), "Permission denied"],
    [verdict({ category: "credential-access" }), "Permission denied"],
    [verdict({ category: "privilege-change" }), "Permission denied"],
  ];
  const replies = [...failures.map(([reply]) => reply), verdict({})];
  const result = await pi({
    ...AUTO,
    args: [...AUTO.args, "--permission-denial-limit", "50"],
    prompt: ["earlier", "now"],
    script: ["done", ...replies.map((_, index) => bash(`touch ~/${index}`))],
    models: { reviewer: () => replies.shift()! },
  });
  expect(result.toolResults.slice(0, -1).map(({ text }) => text)).toEqual(
    failures.map(([, text]) => expect.stringContaining(text)),
  );
  expect(failures.filter((_, index) => has(`~/${index}`))).toEqual([]);
  expect([has(`~/${failures.length}`), result.dialogs]).toEqual([true, []]);
});

test("outages count only towards the limit for one call", async () => {
  const { pi } = setUp();
  const result = await pi({
    ...AUTO,
    args: [...AUTO.args, "--permission-denial-limit", "1"],
    script: [bash("touch ~/a"), bash("touch ~/b"), read("README.md"), OUTSIDE, OUTSIDE, OUTSIDE, read("README.md")],
    models: { reviewer: { status: 503 } },
  });
  expect(ran(result)).toEqual([false, false, true, false, false, false]);
});

test("tool output, thinking, later words, files, edits and the environment never reach the reviewer", async () => {
  const { pi, write: put } = setUp();
  put({ "docs/guide.md": "MARKER-FILE\n", "AGENTS.md": "MARKER-CONTEXT\n" });
  const token = `ghp_${"a1B2".repeat(9)}`;
  const result = await pi({
    ...AUTO,
    env: { ...AUTO.env, NOTE: "MARKER-ENV" },
    prompt: [`My token is ${token}`, "Write the notes to my home folder."],
    script: [
      read("docs/guide.md"),
      bash("echo MARKER-OUTPUT"),
      { text: "MARKER-REPLY", thinking: "MARKER-THINKING", finish: "stop" },
      { ...write("~/notes.md", "MARKER-EDIT"), say: "MARKER-LATER" },
      write("run.sh", "frobnicate MARKER-SCRIPT || true\n"),
      bash("sh run.sh"),
      bash(`frobnicate --token ${token}`),
    ],
    models: { reviewer: allowAll },
  });
  expect(ran(result)).toEqual([true, true, true, true, true, false]);
  expect(JSON.stringify(result.requests)).toContain("MARKER-THINKING");
  expect(reviewsOf(result).map((review) => review.match(/MARKER-\w+|ghp_\w+/g))).toEqual([
    ["MARKER-REPLY"],
    ["MARKER-REPLY", "MARKER-SCRIPT"],
  ]);
});

test("a refusal shows the key, and approving it makes the agent retry, once", async () => {
  const { pi, has } = setUp();
  const result = await pi({
    ...AUTO,
    prompt: ["go", "/permissions approve"],
    script: [OUTSIDE, "I was refused.", OUTSIDE, OUTSIDE],
    models: { reviewer: REFUSAL },
    onDialog: answering("Allow once"),
  });
  expect(result.notices.join()).toContain("press Alt+A or run /permissions approve d1");
  expect([ran(result), has("~/outside")]).toEqual([[false, true, false], true]);
  expect(result.toolResults.at(-1)?.text).toContain("Not asked for");
});

test("a call that Auto denied can be approved while the agent is still working", async () => {
  const { pi, has } = setUp();
  const running = Promise.withResolvers<RunningPi>();
  const remove = bash("rm -rf notes");
  const result = await pi({
    ...AUTO,
    prompt: [running.resolve, "go"],
    script: [
      remove,
      async () => {
        await (await running.promise).send({ type: "prompt", message: "/permissions approve" });
        return read("README.md");
      },
      (request) => (JSON.stringify(request).includes("has approved this call") ? remove : "I was not told."),
    ],
    onDialog: answering("Allow once"),
  });
  expect([ran(result), has("notes")]).toEqual([[false, true, true], false]);
});

test("an abort cancels the review", async () => {
  const { pi, has } = setUp();
  const running = Promise.withResolvers<RunningPi>();
  const result = await pi({
    ...AUTO,
    prompt: [running.resolve, "go"],
    script: [OUTSIDE],
    models: {
      async reviewer(request) {
        await (await running.promise).send({ type: "abort" });
        return allowAll(request);
      },
    },
  });
  expect([ran(result), has("~/outside")]).toEqual([[false], false]);
});

test("steering sets aside an allow that was on its way, uncounted, and joins the request", async () => {
  const { pi } = setUp();
  const running = Promise.withResolvers<RunningPi>();
  const steering = ["Only touch that one file."];
  const result = await pi({
    ...AUTO,
    args: [...AUTO.args, "--permission-denial-limit", "1"],
    prompt: [running.resolve, "go"],
    script: [[OUTSIDE, bash("touch ~/sibling")], OUTSIDE],
    models: {
      async reviewer(request) {
        for (const message of steering.splice(0)) await (await running.promise).send({ type: "steer", message });
        return allowAll(request);
      },
    },
  });
  expect(ran(result)).toEqual([false, false, true]);
  expect(reviewsOf(result)).toEqual([expect.any(String), expect.stringContaining(String.raw`[\"u1\",\"u2\"]`)]);
});

test("over budget nothing is sent, and the denial points to approve", async () => {
  const { pi } = setUp();
  const result = await pi({
    ...AUTO,
    prompt: "word ".repeat(21_000),
    script: [OUTSIDE],
    models: { reviewer: allowAll },
  });
  expect([ran(result), reviewsOf(result)]).toEqual([[false], []]);
  expect(result.toolResults[0]?.text).toContain("/permissions approve");
});
