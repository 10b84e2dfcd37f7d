/** A program of someone who installed the packages. It is compiled against their types, and then run in a fixture. */
export const CONSUMER = `
import { createReviewer } from "@piexis/classifier";
import { createGate, type Decision, redact } from "@piexis/core";
import { openStore } from "@piexis/grants";
import schema from "@piexis/grants/schemas/rule.json" with { type: "json" };
import { createPathPolicy } from "@piexis/path-policy";
import { analyze, type Effect, showAction } from "@piexis/shell-analyzer";
import { createBroker } from "@piexis/worker-broker";
import { isMarked } from "@piexis/worker-broker/channel";

const [workspace = "", home = ""] = process.argv.slice(2);
const piexisHome = home + "/.piexis";

const effects: readonly Effect[] = (await analyze("echo $(rm -rf build)", { cwd: "/shop" })).effects;
// @ts-expect-error The types are real, and not any.
effects satisfies readonly number[];

const policy = createPathPolicy({ workspace, home, env: {}, piexisHome });

const store = openStore({ piexisHome, project: workspace, home });
await store.addRules([{ action: "deny", command: "ls *" }]);

const refusal = { verdict: "deny", category: "ambiguous", evidence: [], reason: "Not asked for." };
const review = await createReviewer({ model: async () => ({ kind: "text", text: JSON.stringify(refusal) }) }).review({
  messages: [{ id: "u1", text: "Fix the test.", current: true }],
  action: { tool: "bash", command: "git push", cwd: workspace, workspace },
  findings: { effects: ["send origin"] },
  approvals: [],
});

const gate = await createGate({ workspace, mode: "auto" });
const decide = (command: string): Promise<Decision> => gate.decide({ tool: "bash", input: { command } });

console.log(JSON.stringify({
  effects: effects.map((effect) => showAction(effect)),
  credential: policy.snapshot().locate(workspace + "/.env").credential,
  rules: (await store.load()).rules.map(({ rule }) => rule),
  schema: schema.$schema,
  review: review.kind,
  verdicts: (await Promise.all(["rm -rf dist", "rm -rf notes", "ls src"].map(decide))).map(({ verdict }) => verdict),
  redacted: await redact("curl -H 'Authorization: Bearer 0123456789abcdef0123456789abcdef'"),
  broker: [typeof createBroker, typeof isMarked],
}));
`;

export const REVIEWS_WITHOUT_SDKS = `
import { anthropicModel, createGate, createReviewer, openAiModel } from "@piexis/core";

for (const adapter of [openAiModel, anthropicModel]) {
  const reviewer = createReviewer({ model: adapter({ model: "small", baseUrl: "not used" }) });
  const gate = await createGate({ workspace: process.cwd(), mode: "auto", reviewer });
  gate.observe({ type: "user-message", text: "Push it." });
  const { verdict, message } = await gate.authorize({ tool: "bash", input: { command: "git push" } });
  console.log(verdict, message);
}
`;

/** A program that has the analyzer load each of its parsers, and the project files that this takes. */
export const NEEDS_EVERY_PART = {
  files: {
    "Taskfile.yml": "version: '3'\ntasks:\n  wipe:\n    cmds: [rm -r from-yaml]\n",
    "mise.toml": '[tasks.wipe]\nrun = "rm -r from-toml"\n',
    "fix.patch": "--- a/README.md\n+++ b/README.md\n@@ -1 +1 @@\n-# Shop\n+# Store\n",
  },
  program: `
import { localFiles } from "@piexis/shared/disk";
import { analyze, loadCatalogue, showAction } from "@piexis/shell-analyzer";

const texts = [
  "npm test", "npm ci", "task wipe", "mise run wipe", "git apply fix.patch", "cat src/*.ts $(echo README.md)",
  "python3 -c 'open(\\"a\\")'", "node -e 'fs.rmSync(\\"b\\")'",
];
async function main() {
  await loadCatalogue();
  for (const text of texts)
    for (const effect of (await analyze(text, { cwd: process.cwd(), files: localFiles })).effects)
      console.log(showAction(effect), effect.note);
}
main();
`,
};
