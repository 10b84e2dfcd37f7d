// Every process here is started by its test, listens only on loopback, and ends by itself. Signals are only judged.
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, readFileSync } from "node:fs";
import { connect } from "node:net";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { createGate } from "../src/index.ts";
import { launchedBy } from "../src/processes/launched.ts";
import { psTable } from "../src/processes/ps.ts";
import { Running } from "../src/processes/running.ts";
import { bash, openGate, refuses, scriptedReviewer, scriptedUser } from "./harness.ts";

const SERVER = `const { writeFileSync, renameSync } = require("fs");
const file = process.argv[2] + ".ready";
const server = require("http").createServer((_, reply) => reply.end()).listen(0, "127.0.0.1", () => {
  writeFileSync(file + "~", process.pid + " " + server.address().port);
  renameSync(file + "~", file);
});
setTimeout(() => process.exit(), 60000);
`;
const QUIETLY = ">/dev/null 2>&1";
const FILES = {
  "server.js": SERVER,
  "dev-proxy.js": SERVER,
  "package.json": JSON.stringify({ scripts: { dev: "node server.js" } }),
  ".gitignore": ".env\n*.ready\n",
};
let names = 0;

async function session(options = {}) {
  const yes = async ({ choices }) => ({ choice: choices[0] });
  const opened = await openGate({ mode: "auto", ask: yes, files: FILES, ...options });
  const { project, env, gate, git, perform } = opened;
  git("add", ...Object.keys(FILES));
  git("commit", "-qm", "Add a server");
  const name = () => `t${process.pid}x${names++}x`;
  async function ready(tag) {
    const file = `${project}/${tag}.ready`;
    await vi.waitUntil(() => existsSync(file), { timeout: 20_000, interval: 20 });
    const [pid, port] = readFileSync(file, "utf8").split(" ").map(Number);
    onTestFinished(() => {
      if (existsSync(`/proc/${pid}`)) process.kill(pid);
    });
    return { pid, port, tag };
  }
  const shell = (text, more) => execFileSync("bash", ["-c", text], { cwd: project, env, stdio: "ignore", ...more });
  return {
    ...opened,
    name,
    ready,
    shell,
    decide: (command) => gate.decide(bash(command)),
    level: async (command) => (await gate.decide(bash(command))).level,
    agentStarts: async (command = "node server.js TAG", tag = name()) => {
      await perform(bash(`${command.replace("TAG", tag)} ${QUIETLY} &`));
      return ready(tag);
    },
    userStarts: (tag = name()) => {
      shell(`node server.js ${tag} ${QUIETLY} &`);
      return ready(tag);
    },
  };
}

describe.runIf(process.platform === "linux")("a signal", () => {
  test("is local if it hits only what the session started, however it chooses", async () => {
    const { agentStarts, userStarts, decide, level, write } = await session();
    const [users, own] = [await userStarts(), await agentStarts()];
    const ways = ({ pid, port, tag }) => {
      write({ [`${tag}.pid`]: `${pid}\n` });
      return [
        `kill -9 ${pid}`,
        `kill $(cat ${tag}.pid)`,
        `kill $(pgrep -f ${tag})`,
        `pkill -f 'server.js ${tag}' 2>/dev/null; echo done`,
        `kill $(lsof -ti :${port} 2>/dev/null) || true`,
        `lsof -ti:${port} | xargs kill -9`,
        `fuser -k ${port}/tcp`,
      ];
    };
    for (const command of ways(own)) expect([command, await level(command)]).toEqual([command, "local"]);
    for (const command of ways(users)) expect((await decide(command)).reason).toContain(`${users.pid} (node server.js`);
    for (const command of [...ways(users), `kill ${own.pid} ${users.pid}`, `pkill -f '${own.tag}|${users.tag}'`])
      expect([command, await level(command)]).toEqual([command, "consequential"]);
  });

  test("is held if it would hit the agent, its shell, a client of the port, or nothing", async () => {
    const { agentStarts, decide, level } = await session();
    const { pid, port, tag } = await agentStarts();
    const group = new Running().lineOf(pid)[0].group;
    for (const command of [
      `kill -- -${group}`,
      `pkill -f '${tag}|bash'`,
      "pkill -f .",
      `kill ${pid} ${process.pid}`,
      "kill 0",
    ])
      expect([command, await level(command)]).toEqual([command, "consequential"]);
    expect((await decide(`pkill -f no-${tag}`)).reason).toContain("would hit no process that runs now");

    const client = connect(port, "127.0.0.1");
    onTestFinished(() => void client.destroy());
    await once(client, "connect");
    expect(await level(`kill $(lsof -ti:${port})`)).toBe("consequential");
    expect(await level(`kill $(lsof -ti:${port} -sTCP:LISTEN)`)).toBe("local");
  });

  test.for([
    "npm run dev -- TAG",
    "nohup node server.js TAG",
    "(cd . && PORT=1 timeout 50 node server.js TAG)",
    "setsid node server.js TAG",
  ])("counts the descendants of %s", async (command) => {
    const { agentStarts, level } = await session();
    expect(await level(`kill ${(await agentStarts(command)).pid}`)).toBe("local");
  });

  test("keeps a child whose parent the session has ended", async () => {
    const { name, perform, ready, level, project } = await session();
    const tag = name();
    await perform(bash(`(sleep 0.5; node server.js ${tag}; true) ${QUIETLY} & echo $! > parent.pid`));
    const { pid } = await ready(tag);
    const parent = readFileSync(`${project}/parent.pid`, "utf8").trim();
    expect(await perform(bash("kill $(cat parent.pid)"))).toMatchObject({ level: "local" });
    await vi.waitUntil(() => new Running().lineOf(pid)[0].parent !== Number(parent));
    expect(await level(`kill ${pid}`)).toBe("local");
  });

  test("does not take what the user started while the call ran", async () => {
    const { gate, name, shell, ready, level, project, env } = await session();
    const meanwhile = {
      "other words": (tag) => shell(`node server.js ${tag} more ${QUIETLY} &`),
      "another login": (tag) => shell(`node server.js ${tag} ${QUIETLY} &`, { env: { ...env, USER: "other" } }),
      "a living parent": (tag) => spawn("node", ["server.js", tag], { cwd: project, env, stdio: "ignore" }),
    };
    for (const [how, start] of Object.entries(meanwhile)) {
      const tag = name();
      // The agent's own command came to nothing, so only the user's is left to fit it.
      const call = bash(`node server.js ${tag} ${QUIETLY} &`);
      await gate.authorize(call);
      start(tag);
      const { pid } = await ready(tag);
      await gate.observe({ type: "tool-result", call });
      expect([how, await level(`kill ${pid}`)]).toEqual([how, "consequential"]);
    }
  });

  test("takes neither of two that fit one command", async () => {
    const { gate, shell, level, project } = await session();
    const call = bash(`sleep 20.5 ${QUIETLY} & echo $! >> both.pid`);
    await gate.authorize(call);
    shell(call.input.command);
    shell(call.input.command);
    await gate.observe({ type: "tool-result", call });
    for (const pid of readFileSync(`${project}/both.pid`, "utf8").trim().split("\n")) {
      onTestFinished(() => void process.kill(Number(pid)));
      expect(await level(`kill ${pid}`)).toBe("consequential");
    }
  });

  test("takes a command that the host leaves running in a group of its own", async () => {
    const { gate, name, ready, level, project, env } = await session();
    const tag = name();
    const call = {
      ...bash(`cd . && node server.js ${tag}; echo "it's over"`),
      about: { kind: "built-in", background: true },
    };
    await gate.authorize(call);
    const child = spawn("bash", ["-c", call.input.command], { cwd: project, env, detached: true, stdio: "ignore" });
    await gate.observe({ type: "tool-result", call });
    await ready(tag);
    expect(await level(`kill -- -${child.pid}`)).toBe("local");
  });

  test("stays own in a new gate with the saved state, and not under a pid that was given out again", async () => {
    const { agentStarts, gate, project, env } = await session();
    const { pid } = await agentStarts();
    const levelWith = async (json) =>
      (await (await createGate({ workspace: project, env, state: JSON.parse(json) })).decide(bash(`kill ${pid}`)))
        .level;
    const saved = JSON.stringify(gate.state);
    expect(await levelWith(saved)).toBe("local");
    expect(await levelWith(saved.replace(`"${pid}:`, `"${pid}:1`))).toBe("consequential");
  });

  test("is judged afresh once its targets have changed", async () => {
    const user = scriptedUser("Allow once", "Deny once");
    const { userStarts, name, gate } = await session({ ask: user.ask });
    const tag = name();
    await userStarts(`${tag}a`);
    const call = bash(`pkill -f ${tag}`);
    const outcome = await gate.authorize(call);
    await userStarts(`${tag}b`);
    expect([outcome.verdict, (await gate.recheck(call, outcome)).verdict]).toEqual(["allow", "deny"]);
  });

  test("names its targets to the reviewer, without their options", async () => {
    const { reviewer, prompts } = scriptedReviewer(refuses);
    const { shell, name, ready, gate } = await session({ reviewer });
    const tag = name();
    shell(`node server.js ${tag} --login hunter2 ${QUIETLY} &`);
    const { pid, port } = await ready(tag);
    gate.observe({ type: "user-message", text: "Free the port." });
    await gate.authorize(bash(`fuser -k ${port}/tcp`));
    expect(prompts[0]).toContain(`${pid} (node server.js`);
    expect(prompts[0]).not.toContain("hunter2");
  });

  test("finds the same through ps and lsof", async () => {
    const { userStarts, project, env } = await session();
    const since = psTable.now();
    const { pid, port, tag } = await userStarts();
    const running = new Running(psTable);
    const argv = ["node", "server.js", tag];
    const commands = [{ argv, words: argv, computed: [], cwd: project, background: true }];
    // Linux's ps works the time out from the second in which the machine started.
    const launch = { since: { ...since, time: since.time - 1 }, text: "node", commands, env, isLeftRunning: false };
    expect(launchedBy(running, launch).map((one) => one.pid)).toEqual([pid]);
    expect(running.select({ by: "port", port, sockets: "listening" }).map((one) => one.pid)).toEqual([pid]);
  });
});

describe.runIf(process.platform === "linux")("a request to a port", () => {
  test("is local if the session's own server answers, but for DELETE and warning words", async () => {
    const { agentStarts, userStarts, level, decide } = await session();
    const [users, own] = [await userStarts(), await agentStarts("npm run dev -- TAG")];
    const at = `localhost:${own.port}`;
    for (const command of [
      `curl -X POST ${at}/users -d '{"a":1}'`,
      `wget -O- --post-data a=1 ${at}`,
      `http PATCH :${own.port}/a b=1`,
    ])
      expect([command, await level(command)]).toEqual([command, "local"]);
    for (const command of [
      `curl -X DELETE ${at}/users/1`,
      `curl -d _method=DELETE ${at}/users/1`,
      `curl -X POST ${at}/admin/reset`,
      `curl -X POST ${at}/%64eploy`,
      `curl --json '{"query":"mutation { deleteUsers }"}' ${at}/graphql`,
      `curl -d @- ${at}/sql <<< 'DROP TABLE users'`,
      `curl -d a=1 -x localhost:${users.port} ${at}`,
    ])
      expect([command, await level(command)]).toEqual([command, "consequential"]);
    expect((await decide(`curl -d a=1 localhost:${users.port}`)).reason).toContain(
      "not known to have started its server",
    );
    expect(await level(`curl localhost:${users.port}`)).toBe("local");
  });

  test.for([
    ["a proxy", "node dev-proxy.js TAG", {}, "a tunnel, a proxy"],
    ["a server that is aimed elsewhere", "node server.js TAG https://api.example.com", {}, "a tunnel, a proxy"],
    ["code that is not the project's", "node new.js TAG", { "new.js": SERVER }, "other code"],
    [
      "a remote database",
      "node server.js TAG",
      { ".env": "DATABASE_URL=postgres://u:p@db.example.com/shop" },
      "a database",
    ],
    [
      "a configured proxy",
      "node server.js TAG",
      { "vite.config.js": "proxy: { '/api': 'https://example.com' }" },
      "pass requests on",
    ],
  ])("is held for %s", async ([, start, files, why]) => {
    const { agentStarts, decide, write } = await session();
    write(files);
    const { port } = await agentStarts(start);
    const { level, reason } = await decide(`curl -d a=1 localhost:${port}/users`);
    expect([level, reason]).toEqual(["consequential", expect.stringContaining(why)]);
    expect(reason).not.toContain("db.example.com");
  });

  test("is local after the same call has started the project's server, while the port is free", async () => {
    const { userStarts, level, write } = await session();
    const { port, pid } = await userStarts();
    const post = `sleep 2; curl -X POST localhost:${port}/users`;
    expect(await level(`npm run dev & ${post}`)).toBe("consequential");
    process.kill(pid);
    await vi.waitUntil(() => new Running().lineOf(pid).length === 0);
    expect(await level(`npm run dev & ${post}; kill %1`)).toBe("local");
    write({ ".env.other": "A=1" });
    expect(await level(`node --env-file=.env server.js & ${post}`)).toBe("local");
    expect(await level(`node --env-file=.env.other server.js & ${post}`)).toBe("consequential");
    for (const command of [post, `${post}; npm run dev &`, `sleep 9 & ${post}`, `node dev-proxy.js & ${post}`])
      expect([command, await level(command)]).toEqual([command, "consequential"]);
    write({ ".env": "DB_HOST=db.example.com" });
    expect(await level(`npm run dev & ${post}`)).toBe("consequential");
  });
});
