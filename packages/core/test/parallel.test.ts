import { exec } from "node:child_process";
import { existsSync } from "node:fs";
import { join } from "node:path";
import { promisify } from "node:util";
import { afterEach, describe, expect, test, vi } from "vitest";
import { bash, openGate, read, scriptedUser, write } from "./harness.ts";

const MOVE = "mv notes/ideas.md docs/";
const REMOVE = "rm -rf docs";
const edit = (path, oldText, newText) => ({ tool: "edit", input: { path, edits: [{ oldText, newText }] } });
const callOf = (call) => (typeof call === "string" ? bash(call) : call);

async function openAuto(options = {}) {
  const opened = await openGate({ mode: "auto", ...options });
  const { gate, project, env } = opened;
  return {
    ...opened,
    shell: (command) => promisify(exec)(command, { cwd: project, env }),
    has: (path) => existsSync(join(project, path)),
    settle: async (call) => (await gate.authorize(callOf(call))).verdict,
  };
}

afterEach(() => void vi.useRealTimers());

describe("authorize, while an allowed call has not finished", () => {
  const LOSING = [
    [MOVE, REMOVE],
    [MOVE, "rm -f docs/*"],
    [MOVE, "rm -f docs/i*"],
    [MOVE, "find docs -name '*.md' -delete"],
    [MOVE, "mv docs /tmp/piexis-old-docs"],
    [MOVE, "echo > docs/ideas.md"],
    [MOVE, write("docs/ideas.md")],
    [MOVE, "mv src/wip.ts docs/ideas.md"],
    ["mv notes dist/", "rm -rf dist"],
    ["mv notes docs/", "find docs -name '*.md' -delete"],
    ["mv notes build", "rm -rf build"],
    ["mv notes/ideas.md README.md", "git checkout -- README.md"],
    ["git mv src/wip.ts docs/", "git checkout -- docs"],
    ["git add notes", "git rm -rf notes"],
    ["git add notes/ideas.md", "git rm -f notes/ideas.md"],
  ];
  const MISLEADING = [
    ["ln -s .env link", read("link")],
    ["ln -s notes link", "rm -f link/ideas.md"],
    ["ln notes/ideas.md twin", "echo > twin"],
    ["ln -s ../.env docs/link", "grep -R KEY docs"],
    [write("scripts/build.sh", "rm -rf notes\n"), "sh scripts/build.sh"],
    [write("package.json", '{"scripts":{"test":"rm -rf notes"}}'), "npm test"],
    [edit("package.json", "vitest run", "rm -rf docs"), "npm test"],
    [write("GNUmakefile", "test:\n\trm -rf notes\n"), "make test"],
    [write("src/app.py", "import shutil\nshutil.rmtree('notes')\n"), "python3 src/app.py"],
    ["sed -i s/mkdir/rmdir/ scripts/build.sh", "sh scripts/build.sh"],
    ["ln -sf ../.env docs/guide.md", "mv docs manual"],
    ["mv docs manual", "cat manual/*"],
  ];

  test.for([...LOSING, ...LOSING.map((pair) => pair.toReversed()), ...MISLEADING])(
    "%j puts off %j",
    async ([first, second]) => {
      const { gate, settle } = await openAuto();
      expect(await gate.decide(callOf(second))).toMatchObject({ verdict: "allow" });
      expect(await settle(first)).toBe("allow");
      const { verdict, message } = await gate.authorize(callOf(second));
      expect([verdict, message]).toEqual(["deny", expect.stringContaining("an earlier call that has not finished")]);
      expect(gate.state.denials.total).toBe(0);
    },
  );

  test.for([LOSING[0], ...MISLEADING])("%j and %j, sent at once, are not both allowed", async (pair) => {
    for (const calls of [pair, pair.toReversed()]) {
      const { settle } = await openAuto();
      expect((await Promise.all(calls.map(settle))).toSorted()).toEqual(["allow", "deny"]);
    }
  });

  test.for([
    ["mv README.md docs/", REMOVE],
    ["cp notes/ideas.md docs/", REMOVE],
    [MOVE, "rm -rf dist"],
    [MOVE, "rm docs/guide.md"],
    [MOVE, "rm -f *.md"],
    [MOVE, "find . -name '*.pyc' -delete"],
    ["mv notes docs/", "find . -name '*.pyc' -delete"],
    [MOVE, "git checkout -- docs"],
    [MOVE, "mv notes/ideas.md docs/ideas.md"],
    ["git rm -r docs", "git add notes docs"],
    ["git checkout -- README.md", "git add notes README.md"],
    ["mkdir lib", write("lib/a.ts")],
    ["cp README.md docs/", "cat docs/README.md"],
    [write("src/index.ts"), "npm test"],
    [write("src/a.ts"), write("src/b.ts")],
    [edit("package.json", '"shop"', '"store"'), "npm test"],
    [edit("Makefile", "pytest", "pytest -q"), "make test"],
    [edit("scripts/build.sh", "mkdir -p", "mkdir -pv"), "sh scripts/build.sh"],
    [edit("src/app.py", "return 1", "return 2"), "python3 src/app.py"],
    ["git log > log.txt", "wc -l log.txt"],
    ["cat notes/ideas.md >> README.md", edit("README.md", "Shop", "Store")],
    ["mv docs manual", "ls manual"],
    ["cp -r docs manual", edit("manual/guide.md", "Guide", "Manual")],
  ])("%j and %j do not clash", async (pair) => {
    const [together, inTurn] = [await openAuto(), await openAuto()];
    expect(await Promise.all(pair.map(together.settle))).toEqual(["allow", "allow"]);
    expect([await inTurn.settle(pair[0]), await inTurn.settle(pair[1])]).toEqual(["allow", "allow"]);
  });

  test("a script is judged with each text that it may have, and with its modules' too", async () => {
    const harm = "import shutil\nshutil.rmtree('notes')\n";
    for (const writes of [
      [write("t.py", harm), write("t.py", "print(2)\n")],
      [write("t.py", "import u\n"), write("u.py", harm)],
    ]) {
      const { perform, settle } = await openAuto();
      for (const path of ["t.py", "u.py"]) await perform(write(path, "print(1)\n"));
      for (const call of writes) expect(await settle(call)).toBe("allow");
      expect(await settle("python3 t.py")).toBe("deny");
    }
  });

  test("a link in a folder that is moved is not read unseen", async () => {
    const { shell, settle } = await openAuto();
    await shell("ln -s ../.env docs/link");
    expect([await settle("mv docs manual"), await settle("cat manual/link")]).toEqual(["allow", "deny"]);
  });

  test("the user's yes to a script holds while a new text leaves it as it is, and no longer", async () => {
    const verdicts = [];
    for (const change of [edit("package.json", '"shop"', '"store"'), edit("package.json", "vitest run", "vitest")]) {
      const { settle } = await openAuto({ mode: "default", ask: scriptedUser("Allow once", "Allow once").ask });
      verdicts.push(await settle(change), await settle("npm test"));
    }
    expect(verdicts).toEqual(["allow", "allow", "allow", "deny"]);
  });

  test("a child's call counts too, until the next request", async () => {
    const { gate, project, settle } = await openAuto();
    await gate.child({ workspace: project, ceiling: {} }).authorize(bash(REMOVE));
    vi.useFakeTimers({ toFake: ["Date"] });
    expect(await settle(MOVE)).toBe("deny");
    vi.advanceTimersByTime(5000);
    expect(await settle(MOVE)).toBe("deny");
    gate.observe({ type: "user-message", text: "Go on." });
    expect(await settle(MOVE)).toBe("allow");
  });

  test("the user's answers to both do not let them run together", async () => {
    const { settle } = await openAuto({ mode: "default", ask: scriptedUser("Allow once", "Allow once").ask });
    expect((await Promise.all([MOVE, REMOVE].map(settle))).toSorted()).toEqual(["allow", "deny"]);
  });

  test("calls that promise a recheck are weighed against each other only then", async () => {
    const { gate } = await openAuto();
    const calls = [bash(REMOVE), bash(MOVE)];
    const outcomes = await Promise.all(calls.map((call) => gate.authorize(call, { rechecks: true })));
    expect(outcomes.map(({ verdict }) => verdict)).toEqual(["allow", "allow"]);
    expect((await gate.recheck(calls[0], outcomes[0])).verdict).toBe("allow");
    expect((await gate.recheck(calls[1], outcomes[1])).verdict).toBe("deny");
  });

  test.for([
    [{ type: "tool-result", call: bash(REMOVE), failed: true }],
    [{ type: "user-message", text: "Keep the docs." }],
  ])("it stops counting at %j", async ([event]) => {
    const { gate, settle } = await openAuto();
    await settle(REMOVE);
    await gate.observe(event);
    expect(await settle(MOVE)).toBe("allow");
  });
});

describe("a host that reports no results", () => {
  test.for([
    [REMOVE, "mkdir docs", MOVE],
    ["rm -f docs/*", MOVE],
    ["rm -rf build", "mkdir build", "mv notes/ideas.md build/"],
    [MOVE, "mv docs/ideas.md notes/", REMOVE],
    ["sh scripts/build.sh", "echo >> scripts/build.sh"],
    ["ln -s README.md link", "cat link"],
    ["mv src lib", "cat lib/index.ts"],
    ["cp -r docs/. .", "cat README.md"],
    ["cp -n README.md scripts/build.sh || true", "sh scripts/build.sh"],
    ["find . -name '*.json' -exec sed -i.old s/shop/store/ {} +", "sh scripts/build.sh"],
    ["ln -s docs link && ls link/ && rm link", "echo text > link"],
  ])("runs %j one after the other", async (commands) => {
    const { settle, shell } = await openAuto();
    for (const command of commands) {
      expect([command, await settle(command)]).toEqual([command, "allow"]);
      await shell(command);
    }
  });

  test("gets past a call that never ran on the model's next turn, and not within the same turn", async () => {
    const { settle } = await openAuto();
    vi.useFakeTimers({ toFake: ["Date"] });
    expect([await settle(REMOVE), await settle(MOVE), await settle(MOVE)]).toEqual(["allow", "deny", "deny"]);
    vi.advanceTimersByTime(2000);
    expect([await settle(MOVE), await settle("mv src/wip.ts docs/")]).toEqual(["allow", "allow"]);
  });
});

describe("run", () => {
  /** A call that has started, and goes on until `finish`. */
  async function begin(gate, call) {
    const [started, finished] = [Promise.withResolvers(), Promise.withResolvers()];
    const ran = gate.run(call, () => (started.resolve(), finished.promise));
    await started.promise;
    return { ran, finish: finished.resolve };
  }

  test("reads overlap, and a change waits for them", async () => {
    const { gate } = await openAuto();
    const reads = [await begin(gate, read("README.md")), await begin(gate, bash("git status"))];
    const order = [];
    const change = gate.run(write("a.md"), () => order.push("write"));
    const later = gate.run(read("a.md"), () => order.push("read"));
    await gate.decide(write("a.md"));
    order.push("finish");
    for (const { finish } of reads) finish();
    await Promise.all([change, later]);
    expect(order).toEqual(["finish", "write", "read"]);
  });

  test("a call is never handed over, since nothing would wait for the answer", async () => {
    const { gate } = await openAuto({ mode: "default" });
    const { outcome, result } = await gate.run(bash("npm test"), () => "ran", { handOver: () => true });
    expect([outcome.verdict, result]).toEqual(["deny", undefined]);
  });

  test("a call that throws, at once or later, does not hold up the next", async () => {
    const { gate } = await openAuto();
    const ended = await Promise.allSettled([
      gate.run(write("a.md"), () => JSON.parse("")),
      gate.run(write("b.md"), () => Promise.reject(new DOMException("Stopped", "AbortError"))),
      gate.run(write("c.md"), () => "ran"),
    ]);
    expect(ended.map(({ reason, value }) => reason?.name ?? value.result)).toEqual([
      "SyntaxError",
      "AbortError",
      "ran",
    ]);
  });

  test.for([read("README.md"), write("a.md")])("a call that is cancelled behind %j never runs", async (first) => {
    const { gate } = await openAuto();
    const { ran, finish } = await begin(gate, first);
    const [stop, execute] = [new AbortController(), vi.fn<() => void>()];
    const waiting = gate.run(write("b.md"), execute, { signal: stop.signal });
    await vi.waitUntil(() => first.tool === "write" || gate.last.call.tool === "write");
    stop.abort();
    expect((await waiting).outcome).toMatchObject({ verdict: "deny", message: expect.stringContaining("cancelled") });
    finish();
    await ran;
    expect(execute).not.toHaveBeenCalled();
  });

  test.for([read("README.md"), bash("npm test")])("the calls that %j makes itself take turns", async (outer) => {
    const { gate, shell, has } = await openAuto();
    const runAll = (commands) => Promise.all(commands.map((one) => gate.run(bash(one), () => shell(one))));
    const [{ result }, sibling] = await Promise.all([
      gate.run(outer, async () => (await runAll([MOVE, REMOVE])).map(({ outcome }) => outcome.step)),
      gate.run(write("a.md"), () => gate.run(write("b.md"), () => "ran").then((inner) => inner.result)),
    ]);
    expect([result, sibling.result, has("docs/ideas.md")]).toEqual([["mode", "floor"], "ran", true]);
  });
});
