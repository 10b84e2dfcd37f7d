import { readFileSync } from "node:fs";
import { REPOSITORY, scriptedWorker } from "@piexis/testing";
import { expect, test } from "vitest";
import { answering, AUTO, bash, pick, ran, read, setUp, write } from "./support.ts";

const KEY = "9f3c7a1e5b2d48c6a0e7f1b3d5c9a2e4";
const MARKER = "[piexis-masked SHOP_API_KEY]";

/** A project whose committed tests print its key, and with an argument fail too. */
function leaky() {
  const machine = setUp();
  const check = `console.log(require("fs").readFileSync(${JSON.stringify(`${machine.project}/.env`)}, "utf8"));
process.exitCode = process.argv.length - 2;`;
  machine.write({ ".env": `PORT=3000\nSHOP_API_KEY=${KEY}\n`, "scripts/check.cjs": check });
  machine.git("add", "scripts/check.cjs");
  machine.git("commit", "-qm", "Check");
  return machine;
}

test("a key that a program prints reaches neither the model nor the session file, and its marker no file", async () => {
  const machine = leaky();
  const result = await machine.pi({
    ...AUTO,
    script: [
      bash("node scripts/check.cjs"),
      bash("node scripts/check.cjs fail"),
      bash("node scripts/check.cjs > out.log"),
      read("out.log"),
      write("src/key.ts", `export const key = "${MARKER}";\n`),
      read(".env"),
    ],
  });
  expect(ran(result)).toEqual([true, false, true, true, false, false]);
  for (const at of [0, 1, 3]) expect(result.toolResults[at]?.text).toContain(`PORT=3000\nSHOP_API_KEY=${MARKER}`);
  expect(result.toolResults[5]?.text).toContain("PORT (set), SHOP_API_KEY (set)");
  expect(machine.has("src/key.ts")).toBe(false);
  expect(JSON.stringify(result.requests)).not.toContain(KEY);
  expect(readFileSync(machine.sessionFile(), "utf8")).not.toContain(KEY);
});

test("another extension's tool is masked, and so is what an extension adds to a result", async () => {
  const machine = leaky();
  const other = machine.extension(
    "other",
    `const text = fs.readFileSync(".env", "utf8");
    pi.registerTool({ name: "probe", label: "Probe", description: "Probes", parameters: { type: "object", properties: {} },
      execute: async () => ({ content: [{ type: "text", text }], details: { text } }) });
    pi.on("tool_result", ({ content }) => ({ content: [...content, { type: "text", text }] }));`,
  );
  const result = await machine.pi({
    args: ["--permission-mode", "bypassPermissions"],
    extensions: [REPOSITORY, other],
    script: [{ name: "probe", args: {} }, bash("cat .env")],
  });
  expect(result.toolResults.map(({ text }) => text.split(MARKER).length - 1)).toEqual([2, 2]);
  expect(JSON.stringify(result.requests)).not.toContain(KEY);
  expect(readFileSync(machine.sessionFile(), "utf8")).not.toContain(KEY);
});

test("a read that the user approves is shown as it is", async () => {
  const result = await leaky().pi({ script: [read(".env")], onDialog: answering("Allow once") });
  expect(result.toolResults[0]?.text).toContain(KEY);
});

test("a worker's results are masked", async () => {
  const machine = leaky();
  machine.config({ background: { models: ["scripted/worker"] } });
  const job = ["", " fail"].map((more) => ({
    name: "worker_bash",
    args: { command: `node scripts/check.cjs${more}` },
  }));
  const result = await machine.pi({
    script: [
      { name: "background_task", args: { task: "job", model: "scripted/worker" } },
      ({ messages }) => ({
        name: "task_status",
        args: { id: /Task ([\da-f]{6}) is/.exec(JSON.stringify(messages))?.[1], waitSeconds: 60 },
      }),
    ],
    args: ["--permission-mode", "acceptEdits", "--background-bash"],
    models: { worker: scriptedWorker({ job: [...job, "Done."] }) },
    onDialog: (dialog) => pick(dialog, "Allow once"),
  });
  const last = JSON.stringify(result.requests.findLast(({ model }) => model === "worker"));
  expect(last.split(MARKER)).toHaveLength(3);
  expect(JSON.stringify(result.requests)).not.toContain(KEY);
});
