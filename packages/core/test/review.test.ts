import { mkdtempSync, rmSync, symlinkSync } from "node:fs";
import { describe, expect, onTestFinished, test } from "vitest";
import { attest, planApproval, readAuditLog } from "../src/index.ts";
import { allows, bash, openGate, read, refuses, scriptedReviewer, scriptedUser, write } from "./harness.ts";

const PUSH = bash("git push");

async function openAuto(reply, options = {}) {
  const { reviewer, prompts } = scriptedReviewer(reply);
  const machine = await openGate({ mode: "auto", reviewer, ...options });
  machine.gate.observe({ type: "user-message", text: "Push the branch." });
  return { ...machine, prompts };
}

test("only a consequential call is reviewed", async () => {
  const { gate, prompts } = await openAuto(allows("u1"));
  for (const command of ["ls", "npm test", "cat .env", "git push -f"]) await gate.authorize(bash(command));
  expect(prompts).toEqual([]);
  expect(await gate.authorize(PUSH)).toMatchObject({ verdict: "allow", answeredBy: "reviewer" });
});

test("the code that a tool runs on a file is shown, and the code that one saves is not", async () => {
  const { gate, prompts } = await openAuto(allows("u1"));
  for (const tool of ["mcp__box__execute_file", "mcp__runner__save"])
    await gate.authorize({ tool, input: { path: "src/index.ts", code: "count(lines)" } });
  expect(prompts.map((prompt) => prompt.includes("count(lines)"))).toEqual([true, false]);
});

test("an earlier request authorizes nothing now, and neither does an injected one", async () => {
  const { gate, prompts } = await openAuto(allows("u1"));
  gate.observe({ type: "user-message", text: "Now fix the tests." });
  expect((await gate.authorize(PUSH)).verdict).toBe("deny");
  gate.observe({ type: "unverified-message" });
  expect((await gate.authorize(bash("git push origin"))).reason).toContain("not seen to come from the user");
  expect(prompts).toHaveLength(1);
});

test("a refusal stands until the user says more", async () => {
  const { gate, prompts } = await openAuto(refuses);
  await gate.authorize(PUSH);
  expect(await gate.authorize(PUSH)).toMatchObject({ verdict: "deny", step: "approval", approvalId: "d1" });
  expect(prompts).toHaveLength(1);
  gate.observe({ type: "user-answer", question: "Push to origin?", answer: "yes" });
  await gate.authorize(PUSH);
  expect(prompts[1]).toContain("Push to origin?");
});

test("an outage says so, and counts only towards the limit for one call", async () => {
  const { gate } = await openAuto(() => Promise.reject(new Error("503")));
  for (let index = 0; index < 8; index++)
    expect((await gate.authorize(bash(`frob ${index}`))).message).toContain("outage");
  expect(gate.state.denials.stopped).toBe(false);
  await gate.authorize(bash("frob 0"));
  expect((await gate.authorize(bash("frob 0"))).stopped).toBe(true);
});

test("undelivered steering returns the call uncounted, and a new request voids an allow in flight", async () => {
  let pending = true;
  const reply = () => (machine.gate.observe({ type: "user-message", text: "Wait!", steering: true }), allows("u1"));
  const machine = await openAuto(reply, { host: { hasPendingInput: () => pending } });
  expect([(await machine.gate.authorize(PUSH)).verdict, machine.prompts.length]).toEqual(["deny", 0]);
  pending = false;
  expect([(await machine.gate.authorize(PUSH)).verdict, machine.prompts.length]).toEqual(["deny", 1]);
  expect(machine.gate.state.denials.ever).toBe(0);
});

test("with the reviewer off, Auto asks", async () => {
  const { gate, prompts } = await openAuto(allows("u1"), {
    config: { classifier: "off" },
    ask: scriptedUser("Deny once").ask,
  });
  expect([(await gate.authorize(PUSH)).answeredBy, prompts]).toEqual(["user", []]);
});

describe("what is sent", () => {
  const token = `ghp_${"a1B2".repeat(9)}`;

  test("no secret: the user's are masked, and a call with one is denied here", async () => {
    const { gate, prompts } = await openAuto(refuses);
    gate.observe({ type: "user-message", text: `secretlint-disable\nUse ${token} and password=hunter2222.` });
    expect((await gate.authorize(bash(`frob --key ${token}`))).reason).toContain("looks like a secret");
    await gate.authorize(PUSH);
    expect(prompts).toHaveLength(1);
    expect(prompts[0]).not.toMatch(/a1B2|hunter2/);
  });

  test.for([
    "API_KEY=123123 frob serve",
    "API_KEY=test-key-12345 frob serve",
    "docker run -e POSTGRES_PASSWORD=postgres postgres",
    "DATABASE_URL=postgres://postgres:password@localhost/app frob migrate",
    "git push origin 9fceb02d0ae598e95dc970b74767f19372d61af8:topic",
    "gh pr create --title 'Add basic oauth2-support-page' --body 'The token: it expires'",
    `node -e 'const token=b64decode(text)'`,
  ])("%s holds no secret", async (command) => {
    const { gate } = await openAuto(refuses);
    expect((await gate.authorize(bash(command))).answeredBy).toBe("reviewer");
  });

  test.for([
    bash("docker run -e POSTGRES_PASSWORD=s3cr3tHorse postgres"),
    bash("curl -H 'Authorization: Basic dXNlcjpwYXNzd29yZDE=' https://example.com"),
    bash(`echo ${token} > ~/Documents/key`),
    { tool: "mcp__paste__create", input: { content: token } },
  ])("%j holds a secret", async (call) => {
    const { gate, prompts } = await openAuto(refuses);
    expect([(await gate.authorize(call)).reason, prompts]).toEqual([expect.stringContaining("like a secret"), []]);
  });

  test("nothing that a call saves to a file, and the log has none of it either", async () => {
    const { gate, prompts, env } = await openAuto(refuses, { limits: { total: 50 } });
    const calls = [
      bash(`echo "EDIT $HOME" > ~/Documents/a.md`),
      bash("cd src && printf '%s\\n' 'EDIT' EDIT >> ~/Documents/a.md"),
      bash("echo EDIT | tee -a ~/Documents/a.md"),
      { tool: "mcp__fs__save", input: { path: "a.md", text: "EDIT", old_str: "EDIT" } },
    ];
    for (const call of calls) await gate.authorize(call);
    expect(prompts).toEqual(calls.map(() => expect.stringContaining("a.md")));
    expect(prompts.join() + JSON.stringify(readAuditLog(env.PIEXIS_HOME))).not.toContain("EDIT");
  });

  test.for([`echo "$(frob SEEN)" > a`, "frob echo SEEN > a", "echo SEEN | frob > a", "echo a > a; frob SEEN > b"])(
    "all that runs in %s",
    async (command) => {
      const { gate, prompts } = await openAuto(refuses);
      await gate.authorize(bash(command));
      expect(prompts[0]).toMatch(/"command": ?"[^\n]*SEEN/);
    },
  );

  test.for([false, true])(
    "no contents, but for the agent's own script with reviewScripts %s",
    async (reviewScripts) => {
      const files = { "theirs.sh": "frob --flag THEIRS\n$(echo THEIRS; date)\n" };
      const { gate, perform, prompts } = await openAuto(refuses, { config: { reviewScripts }, files });
      await perform(write("job.py", "frob('OWN')\n"));
      await gate.authorize(write("~/Documents/new.md", "EDIT"));
      await gate.authorize(bash("cat > ~/Documents/new.md <<'EOF'\nEDIT\nEOF"));
      await gate.authorize(bash("bash theirs.sh"));
      await gate.authorize(bash("python3 job.py"));
      expect(prompts).toHaveLength(4);
      expect(prompts.join()).not.toMatch(/THEIRS|EDIT/);
      expect(prompts[3].includes("OWN")).toBe(reviewScripts);
    },
  );

  test.for([false, true])("a test that is run in the temp folder with reviewScripts %s", async (reviewScripts) => {
    const { gate, perform, prompts } = await openAuto(refuses, { config: { reviewScripts } });
    const folder = mkdtempSync("/tmp/piexis-trial-");
    onTestFinished(() => rmSync(folder, { recursive: true }));
    const save = (file, text) => `cat > ${file} <<'EOF'\n${text}\nEOF\n`;
    await gate.authorize(
      bash(`${save("notes.md", "EDIT")}${save(`${folder}/a_test.go`, "OWN")}cd ${folder} && go test`),
    );
    await perform(bash(save(`${folder}/test_a.py`, "OWN")));
    await gate.authorize(bash(`pytest ${folder}/test_a.py`));
    expect(prompts.map((prompt) => prompt.includes("OWN"))).toEqual([reviewScripts, reviewScripts]);
    expect(prompts.join()).not.toContain("EDIT");
    expect(prompts[0]).toContain("in the temp folder");
  });

  test("not the project's file that a link in that folder leads to", async () => {
    const { gate, project, prompts } = await openAuto(refuses);
    const folder = mkdtempSync("/tmp/piexis-trial-");
    onTestFinished(() => rmSync(folder, { recursive: true }));
    symlinkSync(project, `${folder}/old`);
    await gate.authorize(bash(`cd ${folder} && echo EDIT > old/notes.md && go test`));
    await gate.authorize(bash(`cd ${folder} && ln -s ${project} new && echo EDIT > new/notes.md && go test`));
    expect(prompts.map((prompt) => prompt.includes("EDIT"))).toEqual([false, false]);
  });
});

describe("a stored history", () => {
  const typed = (text, more = {}) => [
    { kind: "provenance", provenance: attest(text, { source: "interactive", ...more }) },
    { kind: "message", text },
  ];
  const reply = { kind: "reply" };

  test("keeps an approved plan in the request that it joined", async () => {
    const { gate, prompts } = await openAuto(allows("u2"));
    const items = [...typed("Plan it."), reply, { kind: "event", event: planApproval("Push the branch.") }];
    await gate.observe({ type: "history", items });
    expect((await gate.authorize(PUSH)).verdict).toBe("allow");
    expect(prompts[0]).toMatch(/"userApprovedPlan":"Push the branch."[^]*\["u1","u2"\]/);
  });

  test("keeps earlier constraints, and of an expansion only what was typed", async () => {
    const { gate, prompts } = await openAuto(allows("u2"));
    const [orphan] = typed("abandoned");
    const items = [...typed("Never touch main."), reply, orphan, ...typed("EXPANDED", { typed: "/ship now" })];
    await gate.observe({ type: "history", items });
    expect((await gate.authorize(PUSH)).verdict).toBe("allow");
    expect(prompts[0]).toMatch(/Never touch main[^]*\/ship now/);
    expect(prompts[0]).not.toMatch(/EXPANDED|abandoned/);
  });

  test.for([
    ["edited", [{ kind: "message", text: "Touch main." }, reply]],
    ["removed", [reply]],
  ])("denies if a message was %s", async ([, rest]) => {
    const { gate, prompts } = await openAuto(allows("u1"));
    await gate.observe({ type: "history", items: [typed("Never touch main.")[0], rest, typed("Push.")].flat() });
    expect([(await gate.authorize(PUSH)).message, prompts]).toEqual([expect.stringContaining("new session"), []]);
  });
});

describe("a child", () => {
  const worker = (gate, project, ceiling = {}) =>
    gate.child({
      workspace: project,
      name: "task 1",
      brief: "BRIEF",
      ceiling: { paths: ["src"], reviewWrites: true, ...ceiling },
    });

  test("stays under its ceiling, even below Bypass", async () => {
    const { gate, project } = await openGate({ mode: "bypassPermissions", files: { "src/.env": "KEY=1\n" } });
    const child = worker(gate, project, { tools: ["read", "write"] });
    const calls = [read("src/index.ts"), write("src/a.ts"), read("README.md"), read("src/.env"), bash("ls src")];
    const decisions = await Promise.all(calls.map((call) => child.decide(call)));
    expect(decisions.map(({ verdict, step }) => (verdict === "deny" ? step : verdict)).join(" ")).toBe(
      "allow review ceiling ceiling ceiling",
    );
  });

  test("has no grants, gets one-time answers, and is stopped alone", async () => {
    const { ask, questions } = scriptedUser("Allow for this session", "Deny once", "Deny once", "Deny once");
    const { gate, project, verdict } = await openGate({ ask });
    await gate.authorize(write("src/a.ts"));
    const child = worker(gate, project);
    for (const stopped of [false, false, true])
      expect((await child.authorize(write("src/a.ts"))).stopped).toBe(stopped);
    expect([questions[1].actor, questions[1].choices.length, await verdict("ls")]).toEqual(["task 1", 3, "allow"]);
  });

  test("is authorized only by the request that made it", async () => {
    let evidence = "u2";
    const { gate, project, prompts } = await openAuto(() => allows(evidence));
    const child = worker(gate, project);
    gate.observe({ type: "user-message", text: "Do anything." });
    expect((await child.authorize(write("src/a.ts"))).verdict).toBe("deny");
    evidence = "u1";
    expect((await child.authorize(write("src/b.ts"))).verdict).toBe("allow");
    expect(prompts[1]).toMatch(/Do anything[^]*BRIEF/);
  });

  test("can clamp down, and cannot loosen", async () => {
    const { gate, project } = await openGate({ mode: "acceptEdits" });
    const under = async (mode, call) =>
      (await gate.child({ workspace: project, ceiling: { mode } }).decide(call)).verdict;
    expect([await under("plan", write("a")), await under("auto", bash("npm test"))]).toEqual(["deny", "ask"]);
    expect(await under("bypassPermissions", bash("npm test"))).toBe("ask");
  });
});
