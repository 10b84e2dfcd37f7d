import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { bash, openGate, refuses, scriptedReviewer, scriptedUser, write } from "./harness.ts";

/** It has no form by which it could be recognised. */
const SECRET = "swordfish";

const CALLS = [
  ...[
    `mysql -h db.example.com -u app -p${SECRET} -e 'drop table x'`,
    `redis-cli -h db.example.com -a ${SECRET} flushall`,
    `sshpass -p '${SECRET}' ssh host.example.com uptime`,
    `docker login -u me -p ${SECRET} registry.example.com`,
    `PGPASSWORD=${SECRET} psql -h db.example.com -c 'delete from x'`,
    `bash -c "mysql -h db.example.com -p${SECRET} shop"`,
    `P=${SECRET}; mysql -h db.example.com -p"$P" shop`,
    `docker exec db mysql -p${SECRET} shop`,
    `cat > .env <<'END OF FILE'\nCOLOUR=${SECRET}\nEND OF FILE`,
    `echo COLOUR=${SECRET} >> .env`,
    `sed -i 's/^COLOUR=.*/COLOUR=${SECRET}/' .env`,
    `sed -i -e 's|COLOUR=${SECRET}|COLOUR="a/${SECRET}"|g' .env`,
    `perl -pi -e 's/COLOUR=red/COLOUR=${SECRET}/' .env`,
    `printf '%s\\n' "COLOUR=${SECRET}" | tee -a .env`,
  ].map(bash),
  write(".env", `COLOUR=${SECRET}\n`),
  { tool: "edit", input: { path: ".env", edits: [{ oldText: `A=${SECRET}`, newText: `B=${SECRET}` }] } },
];

const storedIn = (folder) =>
  readdirSync(folder, { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile() && !entry.parentPath.includes("/undo"))
    .map((entry) => readFileSync(join(entry.parentPath, entry.name), "utf8"));

test.for(CALLS)("neither the reviewer, the log nor the state gets the secret of $input", async (call) => {
  const { reviewer, prompts } = scriptedReviewer(refuses);
  const { gate, env } = await openGate({ mode: "auto", reviewer });
  gate.observe({ type: "user-message", text: "Fix the bug." });
  expect((await gate.authorize(call)).verdict).toBe("deny");
  const stored = storedIn(env.PIEXIS_HOME);
  expect([stored.length, gate.state.denials.recent.length]).toEqual([1, 1]);
  expect(JSON.stringify([prompts, stored, gate.state])).not.toContain(SECRET);
});

test.for(CALLS)("nor does any answer to $input store it", async (call) => {
  for (const kind of ["allow-session", "always-allow", "always-deny", "deny-once"]) {
    const ask = async ({ choices }) => ({ choice: choices.find((one) => one.kind === kind) ?? choices[0] });
    const { gate, env } = await openGate({ ask, config: { learnDenials: true } });
    await gate.authorize(call);
    await gate.authorize(call);
    expect(JSON.stringify([storedIn(env.PIEXIS_HOME), gate.state])).not.toContain(SECRET);
  }
});

test.for(CALLS)("another process can approve $input from the masked state", async (call) => {
  const machine = await openGate({ mode: "auto" });
  await machine.gate.authorize(call);
  const { ask } = scriptedUser("Allow once");
  const { gate } = await openGate({ machine, ask, state: JSON.parse(JSON.stringify(machine.gate.state)) });
  expect((await gate.approve()).approved).toBe(true);
  expect(await gate.decide(call)).toMatchObject({ verdict: "allow", step: "approval" });
});

test("the gate that denied a call shows it whole", async () => {
  const { ask, questions } = scriptedUser("Allow once");
  const { gate } = await openGate({ mode: "auto", ask });
  const call = write(".env", `COLOUR=${SECRET}\n`);
  await gate.authorize(call);
  await gate.approve();
  expect(questions.map((question) => question.call)).toEqual([call]);
});

test("a heredoc that is saved stays from the reviewer and the log, whatever ends it", async () => {
  const { reviewer, prompts } = scriptedReviewer(refuses);
  const { gate, env } = await openGate({ mode: "auto", reviewer });
  gate.observe({ type: "user-message", text: "Fix the bug." });
  await gate.authorize(bash(`cat > ~/letter.txt <<'END OF FILE'\n${SECRET}\nEND OF FILE`));
  expect(prompts).toEqual([expect.stringContaining("END OF FILE")]);
  expect(JSON.stringify([prompts, storedIn(env.PIEXIS_HOME)])).not.toContain(SECRET);
});
