import { rmSync } from "node:fs";
import { BUILT_IN_PROFILES, MODES } from "@piexis/grants";
import * as fc from "fast-check";
import { expect, test, vi } from "vitest";
import { evaluate } from "../src/decision/evaluate.ts";
import { partsOf } from "../src/decision/parts.ts";
import { STEPS } from "../src/decision/steps.ts";
import { bash, openGate, read, write } from "./harness.ts";
import { model } from "./model.ts";

vi.mock("../src/decision/evaluate.ts", { spy: true });

const CALLS = [
  ...["ls", "cat README.md | wc -l", "grep -rn x docs", "cd src && true", "npm test", "git commit -am x"].map(bash),
  ...["git push", "git push --force", "curl https://example.com", "frobnicate --all", "$TOOL x"].map(bash),
  ...["rm -rf notes", "rm -rf dist", "rm -rf /", "sudo ls", "cat .env > copy.txt", "cat /opt/x; touch a"].map(bash),
  read(".env"),
  read("src/util.ts"),
  read("src/util.ts/below"),
  write("docs/new.md"),
  write(".git/config"),
  write("a.md", "[piexis-masked API_KEY]"),
  { tool: "write", input: {} },
  ...["AskQuestion", "background_task", "task_apply", "task_status", "mystery"].map((tool) => ({ tool, input: {} })),
];

const RULES = [
  { action: "allow" },
  { action: "allow", command: "git push*" },
  { action: "allow", command: "npm test" },
  { action: "allow", effect: "read", path: ".env" },
  { action: "allow", effect: "fetch", host: "example.com" },
  { action: "allow", tool: "mystery" },
  { action: "ask", command: "git *" },
  { action: "ask", effect: "write" },
  { action: "deny", effect: "read", path: "src/**" },
  { action: "deny", command: "cd *" },
  { action: "deny", command: "npm *", class: "policy", reason: "Use pnpm." },
];

const some = (values) => fc.subarray(values, { maxLength: Math.min(3, values.length) });
const rarely = (value) => fc.oneof({ arbitrary: fc.constant(undefined), weight: 3 }, value);
const PROFILES = Object.keys(BUILT_IN_PROFILES);

/** Inputs as a real gate gathers them, under every mixture of modes, rules, grants, profiles, answers and ceilings. */
async function inputs() {
  const offers = [];
  const ask = async ({ choices }) => void offers.push(...choices.flatMap(({ offer }) => offer ?? []));
  const asking = await openGate({ ask, limits: { total: 50 } });
  for (const call of CALLS) await asking.gate.authorize(call);
  // An earlier answer makes the gate gather the digests.
  const { gate, project } = await openGate({ rules: RULES, state: { refusals: { other: "No." } }, machine: asking });
  const gathered = [];
  for (const call of CALLS) {
    await gate.decide(call);
    gathered.push(vi.mocked(evaluate).mock.lastCall);
  }
  // From here on, nothing that `evaluate` could look at is left.
  rmSync(project, { recursive: true });

  const { rules } = await gate.store.load();
  const grants = offers.flatMap((offer, id) => [0, 1].map((request) => ({ ...offer, id: `g${id}`, request })));
  const ceiling = fc.record(
    {
      tools: fc.constant(["bash", "read"]),
      paths: fc.constant([`${project}/docs`]),
      mode: fc.constantFrom(...MODES),
      profile: fc.constantFrom(...PROFILES),
      reviewWrites: fc.boolean(),
    },
    { requiredKeys: [] },
  );
  return fc
    .record({
      call: fc.constantFrom(...gathered),
      mode: fc.constantFrom(...MODES),
      profile: fc.constantFrom("standard", ...PROFILES),
      rules: some(rules),
      source: fc.constantFrom("user", "user", "repository"),
      grants: fc.subarray(grants),
      ceiling: rarely(ceiling),
      approval: rarely(fc.boolean()),
      quarantine: rarely(fc.constant("a reply")),
      rare: fc.subarray(["stopped", "refused", "reminded", "damaged", "no reviewer", "untrusted", "", "", ""], {
        maxLength: 2,
      }),
    })
    .map(({ call: [effects, facts, state], rare, ...pick }) => {
      const { key, fingerprint } = facts.digests;
      const standing = {
        ...facts.standing,
        rules: pick.rules.map((rule) => ({ ...rule, source: pick.source })),
        problems: rare.includes("damaged") ? [{ file: "/rules.jsonl", cause: "It is torn.", mayHideDeny: true }] : [],
        config: { ...facts.standing.config, classifier: rare.includes("no reviewer") ? "off" : undefined },
      };
      return [
        effects,
        {
          ...facts,
          standing,
          profile: standing.profiles[pick.profile],
          ceiling: pick.ceiling,
          projectTrusted: !rare.includes("untrusted"),
        },
        {
          ...state,
          mode: pick.mode,
          grants: pick.grants,
          quarantine: pick.quarantine,
          approvals: pick.approval === undefined ? {} : { [key]: pick.approval ? fingerprint : "another" },
          refusals: rare.includes("refused") ? { [key]: "No." } : {},
          reminded: rare.includes("reminded")
            ? { [key]: rules.filter(({ rule }) => rule.class).map(({ id }) => id) }
            : {},
          denials: { ...state.denials, stopped: rare.includes("stopped") },
        },
      ];
    });
}

test("evaluate agrees with a naive model of the order, on inputs that reach every step", async () => {
  const reached = new Set();
  const agrees = fc.property(await inputs(), ([effects, facts, state]) => {
    const decision = evaluate(effects, facts, state);
    const rulings = decision.effects.map(({ step, verdict }) => ({ step, verdict }));
    expect({ verdict: decision.verdict, effects: rulings }).toEqual(model(partsOf(effects, facts), facts, state));
    for (const { step, result } of decision.trace) if (result !== "pass") reached.add(step);
  });
  await fc.assert(agrees, { seed: 13, numRuns: 6000 });
  const adjustments = ["review-writes", "no-reviewer", "dont-ask", "child-mode"];
  expect(reached).toEqual(new Set([...STEPS.map(([name]) => name), ...adjustments]));
});

test("a decision is the same after its inputs have been through JSON", async () => {
  const same = fc.property(await inputs(), (given) => {
    expect(JSON.parse(JSON.stringify(given))).toEqual(given);
    expect(evaluate(...JSON.parse(JSON.stringify(given)))).toEqual(evaluate(...given));
  });
  await fc.assert(same, { seed: 13, numRuns: 500 });
});
