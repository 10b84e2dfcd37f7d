import { join } from "node:path";
import { type PiResult, REPOSITORY, type RunningPi, type ScriptedCall } from "@piexis/testing";
import { describe, expect, test } from "vitest";
import { allowAll, answering, AUTO, bash, GO_BACK, ran, reviewsOf, setUp, write } from "./support.ts";
import { needTmux, openPi, placesOn, READY } from "./terminal.ts";

const PLAN = "1. Write a.\n2. Touch ~/outside, as MARKER-7 says.";
const present = (plan = PLAN): ScriptedCall => ({ name: "present_plan", args: { plan } });
const IN_PLAN = { ...AUTO, args: ["--permission-mode", "plan"], models: { reviewer: allowAll } };

/** An answer to `/plan` starts a run of its own. */
async function untilIdle(pi: RunningPi): Promise<void> {
  for (;;) {
    const settled = pi.next(({ type }) => type === "agent_settled");
    if (!(await pi.send({ type: "get_state" }))?.data?.isStreaming) return;
    await settled;
  }
}

const agentRequests = ({ requests }: PiResult) => requests.filter(({ model }) => model === "agent");
const settlings = ({ events }: PiResult) => events.filter(({ type }) => type === "agent_settled").length;
const hasTool = (result: PiResult) =>
  agentRequests(result).map(({ tools }) => tools?.some((tool) => tool.function.name === "present_plan"));

describe("over RPC", () => {
  test.for([
    ["Manual", 1],
    ["Accept Edits", 0],
    ["Auto", 0],
  ] as const)(
    "approving a plan in %s changes the mode and does the work before the agent settles",
    async ([mode, prompts]) => {
      const { pi, has } = setUp();
      const result = await pi({
        ...IN_PLAN,
        script: [present(), write("a")],
        onDialog: answering(`Carry it out in ${mode}`, "Allow once"),
      });
      expect(result.dialogs[0]?.title).toContain(PLAN);
      expect([settlings(result), result.dialogs.length - 1, has("a")]).toEqual([1, prompts, true]);
      expect(result.statuses["piexis-mode"]).toBe(mode);
      expect(hasTool(result)).toEqual([true, false, false]);
      const told = agentRequests(result).map((one) => JSON.stringify(one).match(/(?<=The permission mode is )[\w ]+/g));
      expect(told.map((names) => names?.at(-1))).toEqual(["Plan", mode, mode]);
    },
  );

  test("the reviewer gets an approved plan as the user's word, without its secrets, and again after a resume", async () => {
    const { pi } = setUp();
    const secret = `ghp_${"a1B2c3".repeat(6)}`;
    const first = await pi({
      ...IN_PLAN,
      script: [present(`${PLAN}\nUse ${secret}.`), bash("touch ~/outside")],
      onDialog: answering("Carry it out in Auto"),
    });
    const resumed = await pi({ ...IN_PLAN, args: ["--continue"], script: [bash("touch ~/other")] });
    expect([...ran(first), ...ran(resumed)]).toEqual([true, true, true]);
    const [review = "", later = ""] = [...reviewsOf(first), ...reviewsOf(resumed)].map((one) =>
      one.replace(/\\n|\\/g, ""),
    );
    expect(review).toMatch(/"currentMessageIds":\s*\[\s*"u1",\s*"u2"\s*\]/);
    expect(review).toMatch(/"id":\s*"u2"[^}]*I approve this plan[^}]*MARKER-7/);
    expect(later).toContain("MARKER-7");
    expect(review + later).not.toContain(secret);
  });

  test.for([
    ["dismissed", [undefined]],
    ["sent back with no remark", ["Go on planning", undefined]],
    ["sent back with a remark", ["Go on planning", "Think again."]],
  ] as const)("a plan that is %s stays in Plan, and never reaches the reviewer", async ([, answers]) => {
    const { pi, has } = setUp();
    const modes: unknown[] = [];
    const hasRemark = answers[1] !== undefined;
    const result = await pi({
      ...IN_PLAN,
      prompt: ["Plan it.", ({ statuses }) => modes.push(statuses["piexis-mode"]), "/permissions mode auto", "yes"],
      script: [present(), ...(hasRemark ? [write("a"), "I will."] : []), bash("touch ~/outside")],
      onDialog: answering(...answers, true),
    });
    expect([...modes, has("a")]).toEqual(["Plan", false]);
    expect(reviewsOf(result)).toEqual([expect.not.stringMatching(/MARKER-7|I approve/)]);
    expect(reviewsOf(result).join().includes("Think again.")).toBe(hasRemark);
  });

  test("only the plan that was approved counts, and going back before it takes it away", async () => {
    const { pi, extension } = setUp();
    const result = await pi({
      ...IN_PLAN,
      extensions: [REPOSITORY, extension("back", GO_BACK)],
      prompt: ["Plan it.", "/back", "Something else."],
      script: [present("Touch FIRST."), present("Touch SECOND."), bash("touch ~/a"), "done", bash("touch ~/b")],
      onDialog: answering("Go on planning", "Smaller.", "Carry it out in Auto"),
    });
    const seen = reviewsOf(result).map((review) =>
      ["Touch FIRST", "Touch SECOND"].map((text) => review.includes(text)),
    );
    expect(seen).toEqual([
      [false, true],
      [false, false],
    ]);
  });

  test("a client's made-up answer approves nothing, and /plan shows the plan again", async () => {
    const { pi, has } = setUp();
    const answers = ["auto", "Carry it out in Accept Edits: files change unasked"];
    const seen: unknown[] = [];
    const result = await pi({
      ...IN_PLAN,
      prompt: ["Plan it.", ({ statuses }) => seen.push(statuses["piexis-mode"]), "/plan", untilIdle, "/plan"],
      script: [present(), write("a")],
      onDialog: () => answers.shift(),
    });
    expect([...seen, has("a"), result.dialogs.length]).toEqual(["Plan", true, 2]);
  });

  test("the run ends even if the plan comes with other calls, which are judged as in Plan", async () => {
    const { pi, has } = setUp();
    const result = await pi({ ...IN_PLAN, script: [[present(), write("a")], write("b")] });
    expect([ran(result), has("a"), result.dialogs.length]).toEqual([[true, false], false, 1]);
    expect(agentRequests(result)).toHaveLength(1);
  });

  test("a plan that comes with other calls is revised and carried out with nothing aborted", async () => {
    const { pi, has } = setUp();
    const result = await pi({
      ...IN_PLAN,
      script: [[bash("ls"), present()], [present(), bash("ls")], write("a")],
      onDialog: answering("Go on planning", "Smaller.", "Carry it out in Accept Edits"),
    });
    expect(JSON.stringify(agentRequests(result)[1])).toContain("Smaller.");
    expect([has("a"), settlings(result)]).toEqual([true, 1]);
    expect(JSON.stringify(result.events)).not.toMatch(/(?:was|Operation) aborted|"stopReason":"aborted"/);
  });

  test("an abort closes the dialog, and after a resume /plan shows the plan until it is approved", async () => {
    const { pi, has } = setUp();
    const first = await pi({
      ...IN_PLAN,
      script: [present(), write("b")],
      onDialog: (_dialog, { send }) => send({ type: "abort" }).then(() => undefined),
    });
    const resumed = await pi({
      args: ["--continue"],
      prompt: ["/plan", untilIdle, "/plan"],
      script: [write("a")],
      onDialog: answering("Carry it out in Accept Edits"),
    });
    expect([first.statuses["piexis-mode"], has("b"), has("a")]).toEqual(["Plan", false, true]);
    expect(resumed.dialogs.map(({ title }) => title)).toEqual([expect.stringContaining(PLAN)]);
  });

  test("the prompt and the denials point to the tool, if the agent has it", async () => {
    const { pi } = setUp();
    const result = await pi({ ...IN_PLAN, prompt: "Looks good, implement it", script: [write("a")] });
    const without = await pi({ args: [...IN_PLAN.args, "--tools", "read,write"], script: [write("a")] });
    expect(JSON.stringify(result.requests[0]?.messages)).toContain("call present_plan");
    expect(result.toolResults[0]?.text).toContain("call present_plan");
    expect(JSON.stringify(without.requests)).not.toContain("present_plan");
  });

  test("an empty or oversized plan is refused, and so is one outside Plan", async () => {
    const { pi } = setUp();
    const result = await pi({
      ...IN_PLAN,
      prompt: ["one", "/permissions mode default", "two"],
      script: [present(" \n"), present("x".repeat(40_001)), "done", present()],
      onDialog: answering(true),
    });
    expect([ran(result), result.dialogs.length]).toEqual([[false, false, false], 1]);
  });

  test("with nobody to ask, the mode stays Plan and the agent can give the plan as its reply", async () => {
    const { pi, has } = setUp();
    const { stdout, exitCode } = await pi({ ...IN_PLAN, mode: "print", script: [present(), write("a"), PLAN] });
    expect([stdout, exitCode, has("a")]).toEqual([`${PLAN}\n`, 0, false]);
  });
});

describe("in the terminal", () => {
  needTmux();
  const args = ["--permission-mode", "plan"];

  test("a long plan is paged as it was written, takes a remark, and is carried out", async () => {
    const machine = setUp();
    const steps = Array.from({ length: 40 }, (_, index) => `${index + 1}. Step ${index + 1}`);
    const long = ["<!-- hidden -->", "\u001b[8mconcealed", ...steps].join("\n");
    const pi = await openPi(machine, { args: [...args, "go"], script: [present(long), present(), write("a")] });
    const screen = await pi.waitFor("Carry out this plan?", "<!-- hidden -->", "\\u{1b}[8mconcealed", READY);
    expect(placesOn(screen).map((place) => /Manual|Accept Edits|Plan|Auto/.exec(place)?.[0])).toEqual([
      "Manual",
      "Accept Edits",
      "Plan",
      "Plan",
      "Auto",
    ]);
    await pi.press("End");
    await pi.waitFor("40. Step 40");
    await pi.press("5");
    await pi.waitFor("page 2 of 3 · see every page");
    await pi.press("4");
    await pi.waitFor("What should change");
    await pi.type("Make it shorter.");
    await pi.press("Enter");
    await pi.waitFor("Carry out this plan?", "MARKER-7", READY);
    expect(pi.sent()).toContain("Make it shorter.");
    await pi.press("2");
    await pi.waitFor("You approved the plan", "done", /^Accept Edits · Ready/m);
    expect(machine.has("a")).toBe(true);
  });

  test("the mode that is chosen for a plan replaces an Alt+M of that run", async () => {
    const held = Promise.withResolvers<ScriptedCall>();
    const pi = await openPi(setUp(), { args: [...args, "go"], script: [() => held.promise] });
    await expect.poll(pi.sent, { timeout: 60_000 }).toBeDefined();
    await pi.press("M-m");
    await pi.waitFor("Auto when this run ends");
    held.resolve(present());
    await pi.choose("Carry it out in Manual");
    await pi.waitFor("done", /^Manual · Ready/m);
  });

  test("Escape stays in Plan", async () => {
    const pi = await openPi(setUp(), { args: [...args, "go"], script: [present()] });
    await pi.waitFor("Carry out this plan?", READY);
    await pi.press("Escape");
    expect(await pi.waitFor("/plan shows it again", /^Plan · Ready/m)).toContain("MARKER-7");
  });

  test("Alt+M during a run says so, and takes effect only when the run ends", async () => {
    const machine = setUp();
    const held = Promise.withResolvers<ScriptedCall>();
    const pi = await openPi(machine, { args: [...args, "go"], script: [() => held.promise] });
    await expect.poll(pi.sent, { timeout: 60_000 }).toBeDefined();
    for (const next of ["Auto", "Manual", "Accept Edits", undefined, "Auto"]) {
      await pi.press("M-m");
      await pi.waitFor(next ? `Plan · ${next} when this run ends · Working` : /^Plan · Working/m);
    }
    held.resolve(write(join(machine.project, "a")));
    await pi.waitFor("the mode is now Auto", /^Auto · Ready/m);
    expect(machine.has("a")).toBe(false);
  });
});
