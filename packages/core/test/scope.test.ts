import { describe, expect, test } from "vitest";
import { bash, openGate, refuses, scriptedReviewer, scriptedUser } from "./harness.ts";

/** The call that earns the answer, then calls that it must not cover. */
const CASES = [
  ["frob load", "frob load <<EOF\ndrop all\nEOF", "echo x | frob load", "{ frob load; } < README.md", "A=1 frob load"],
  ["frob load", "echo x |\n frob load", "echo x | (true; frob load)", "bash -c 'echo x | frob load'"],
  ["kubectl delete pod a", "kubectl --context prod delete pod a", "KUBECONFIG=/etc/prod kubectl delete pod a"],
  ["kubectl --context dev delete pod a", "kubectl --context prod delete pod a", "kubectl delete pod a"],
  ["git push origin topic", "git -C ~/other-project push origin topic", "cd ~/other-project && git push origin topic"],
  ["npm run deploy", "STAGE=prod npm run deploy", "export STAGE=prod; npm run deploy", "npm run deploy > ~/x"],
  ["STAGE=dev npm run deploy", "STAGE=prod npm run deploy"],
  ["A=1 npm test", "A=2 npm test"],
  ["aws s3 rm s3://dev/a", "aws s3 rm s3://prod/a", "aws s3 rm s3://dev/a --recursive", "aws ec2 stop-instances"],
];

describe.for(["Always allow", "Allow for this session"])("%s", (answer) => {
  test.for(CASES)("for %s sticks, and covers nothing more", async ([earned, ...others]) => {
    const { gate, verdict } = await openGate({ ask: scriptedUser(answer).ask });
    expect((await gate.authorize(bash(earned))).verdict).toBe("allow");
    for (const same of [earned, `${earned} 2>&1 | tail -5`, `ls | wc -l && ${earned}`])
      expect([same, await verdict(same)]).toEqual([same, "allow"]);
    for (const other of others) expect([other, await verdict(other)]).toEqual([other, "ask"]);
  });
});

test("a grant for a command with input covers that input alone", async () => {
  const { gate, verdict } = await openGate({ ask: scriptedUser("Allow for this session").ask });
  await gate.authorize(bash("echo a | frob load"));
  expect([await verdict("echo a | frob load"), await verdict("echo b | frob load")]).toEqual(["allow", "ask"]);
});

test.for(["python3 job.py", "python3 deploy.py", "node release.js", "./deploy.py", "kubectl apply -f pod.yaml"])(
  "a grant for %s ends when the file changes",
  async (command) => {
    const file = command.split(/[ /]/).at(-1);
    const { gate, verdict, write } = await openGate({
      ask: scriptedUser("Allow for this session").ask,
      files: { [file]: "#!/usr/bin/env python3\none\n" },
    });
    await gate.authorize(bash(command));
    expect(await verdict(command)).toBe("allow");
    write({ [file]: "#!/usr/bin/env python3\nanother\n" });
    expect(await verdict(command)).toBe("ask");
  },
);

test.for(["frob check src/util.ts", "python3 -c 'print(1)' data/app.db"])(
  "a grant for %s outlasts a change to its data",
  async (command) => {
    const { gate, verdict, write } = await openGate({ ask: scriptedUser("Allow for this session: exactly").ask });
    await gate.authorize(bash(command));
    write({ "src/util.ts": "changed\n", "data/app.db": "more rows\n" });
    expect(await verdict(command)).toBe("allow");
  },
);

test("Auto ignores an allow whose only fixed words are a global option", async () => {
  const { verdict } = await openGate({ mode: "auto", rules: [{ action: "allow", command: "aws --profile dev *" }] });
  expect(await verdict("aws --profile dev s3 rm s3://dev/a")).toBe("review");
});

test("a profile that denies unfamiliar programs denies computed ones too", async () => {
  const { verdict } = await openGate({ mode: "auto", profile: "locked" });
  expect([await verdict("frob"), await verdict("$(cat README.md)")]).toEqual(["deny", "deny"]);
});

test("a learned denial is no wider than the call", async () => {
  const ask = scriptedUser("Deny once", "Deny once").ask;
  const { gate, verdict, project } = await openGate({ ask, config: { learnDenials: true } });
  const call = bash("npm test && git commit -m wip");
  await gate.authorize(call);
  await gate.authorize(call);
  expect([await verdict(call), await verdict({ ...call, cwd: project })]).toEqual(["deny", "deny"]);
  expect([await verdict("npm test"), await verdict("git commit -m done")]).toEqual(["ask", "ask"]);
});

describe("approving what Auto refused", () => {
  async function refused(command, answer, options = {}) {
    const user = scriptedUser(answer);
    const machine = await openGate({ mode: "auto", ...scriptedReviewer(refuses), ask: user.ask, ...options });
    machine.gate.observe({ type: "user-message", text: "Fix it." });
    await machine.gate.authorize(bash(command));
    return machine;
  }

  test.for([[], [{ action: "allow" }]])("saves a rule for the refused part alone, beside %j", async (rules) => {
    const { gate, verdict } = await refused("npm test && git push", "Always allow", { rules });
    await gate.approve();
    const saved = (await gate.store.load()).rules.flatMap(({ rule }) => rule.command ?? []);
    expect([saved, await verdict("git push")]).toEqual([["git push"], "allow"]);
  });

  test("holds if the run is stopped while the dialog is open", async () => {
    const meanwhile = async () => {
      await machine.gate.authorize(bash("git push"));
      await machine.gate.authorize(bash("git push"));
      return "Allow once";
    };
    const machine = await refused("git push", meanwhile);
    expect([(await machine.gate.approve()).approved, machine.gate.state.denials.stopped]).toEqual([true, true]);
    machine.gate.observe({ type: "user-message", text: "Go on." });
    expect(await machine.verdict("git push")).toBe("allow");
  });
});
