import { rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { bash, openGate, read, write } from "./harness.ts";

const lines = (count, width = 5) => `${"x".repeat(width)}\n`.repeat(count);
const FILE = "notes/ideas.md";
const part = (range) => ({ tool: "read", input: { path: FILE, ...range } });

async function afterLooking(look, text = lines(50), options = {}) {
  const machine = await openGate({ mode: "auto", files: { [FILE]: text, "notes/long.md": lines(1990) }, ...options });
  await machine.perform(typeof look === "string" ? bash(look) : look);
  return machine;
}

test.for([
  read(FILE),
  part({ offset: 1, limit: 50 }),
  part({ offset: null, limit: null }),
  `cat ${FILE}`,
  `cd notes && cat -n ideas.md && ls`,
  `head -100 ${FILE}`,
  `sed -n 1,200p ${FILE}`,
  `cat ${FILE} | head -n 50`,
])("after %j the agent has read the file, and may replace it", async (look) => {
  expect(await (await afterLooking(look)).verdict(write(FILE))).toBe("allow");
});

test.for([
  part({ limit: 49 }),
  part({ offset: 2 }),
  part({ limit: 0 }),
  part({ startLine: 7 }),
  `head -1 ${FILE}`,
  `tail -n 49 ${FILE}`,
  `cat ${FILE} | wc -l`,
  `cat ${FILE} > /dev/null`,
  `x=$(cat ${FILE})`,
  `grep x ${FILE}`,
  `sed -n 2,99p ${FILE}`,
  `cat ${FILE} notes/long.md`,
  `cat ${FILE}; grep -rn x docs notes`,
  { tool: "bash", input: { command: `cat ${FILE}`, cwd: "docs" } },
])("after %j it has not", async (look) => {
  expect(await (await afterLooking(look)).verdict(write(FILE))).toBe("review");
});

test.for([
  ["too many lines", lines(2001), undefined],
  ["too many bytes", lines(1000, 60), undefined],
  ["too many bytes for this host", lines(100, 100), 10_000],
  ["too long a line", lines(1, 2001), undefined],
])("a file with %s is cut on its way to the model", async ([, text, maxResultBytes]) => {
  for (const look of [read(FILE), `cat ${FILE}`])
    expect(await (await afterLooking(look, text, { host: { maxResultBytes } })).verdict(write(FILE))).toBe("review");
});

test.for([
  [`sort -u ${FILE} > ${FILE}`, "review"],
  [`cat ${FILE} | sort | tee ${FILE}`, "review"],
  [`sort < ${FILE} > ${FILE}`, "review"],
  [`sort -o ${FILE} ${FILE}`, "allow"],
  [`sort ${FILE} > /tmp/sorted && cp /tmp/sorted ${FILE}`, "allow"],
])("once it has read the file, %s gets %s", async ([command, verdict]) => {
  expect(await (await afterLooking(read(FILE))).verdict(command)).toBe(verdict);
});

test("what is moved onto a file that it has read is not thereby read", async () => {
  const { perform, verdict } = await afterLooking(read(FILE));
  await perform(bash(`mv notes/long.md ${FILE}`));
  expect(await verdict(write(FILE))).toBe("review");
});

test("replacing a file that it has read is held if no copy can be made, and replacing its own is not", async () => {
  const { gate, env, perform } = await afterLooking(read(FILE));
  await perform(write("own.md"));
  rmSync(join(env.PIEXIS_HOME, "undo"), { recursive: true });
  writeFileSync(join(env.PIEXIS_HOME, "undo"), "");
  expect(await gate.authorize(write(FILE))).toMatchObject({
    verdict: "deny",
    answeredBy: "nobody",
    loss: { unsaved: [FILE] },
  });
  expect((await gate.authorize(write("own.md"))).verdict).toBe("allow");
});
