import {
  appendFileSync,
  cpSync,
  existsSync,
  globSync,
  readdirSync,
  readFileSync,
  rmSync,
  statSync,
  symlinkSync,
  truncateSync,
  utimesSync,
  writeFileSync,
} from "node:fs";
import { dirname, join } from "node:path";
import { type Machine, writeTree } from "@piexis/testing";
import { describe, expect, test } from "vitest";
import { fixture, type HostName, piexis, PROGRAM, prompt, reviewed, shell, start, toolUse } from "./machine.ts";

const SETTINGS = { claude: ".claude/settings.json", codex: ".codex/hooks.json", gemini: ".gemini/settings.json" };
const START = { hook_event_name: "SessionStart" };
const MARK = "loaded from the disk";
const GAINS = Reflect.get(process.config.variables, "node_use_node_snapshot") === false;

type Settings = { hooks: Record<string, { hooks: { command: string }[] }[]> };

/** Installs a copy of the program, which a test may change. */
async function install(host: HostName = "claude", machine = fixture()) {
  const dist = join(machine.root, "it's here/dist");
  cpSync(dirname(PROGRAM), dist, { recursive: true });
  symlinkSync(join(dirname(PROGRAM), "../node_modules"), join(dist, "../node_modules"));
  const program = join(dist, "piexis.js");
  // A snapshot never runs this file.
  appendFileSync(program, `\nconsole.error("${MARK}");`);
  const cli = (...args: string[]) => start(machine, [process.execPath, program, ...args], "");
  expect((await cli("install", host)).stderr).toBe(`${MARK}\n`);
  const { hooks } = JSON.parse(readFileSync(join(machine.home, SETTINGS[host]), "utf8")) as Settings;

  /** Runs the installed command, as the host would. */
  async function send(event: { hook_event_name: string }, on: Machine = machine, edit = (line: string) => line) {
    const { command } = hooks[event.hook_event_name]![0]!.hooks[0]!;
    const input = JSON.stringify({ session_id: "s1", cwd: on.project, ...event });
    const { code, stdout, stderr } = await start(on, ["sh", "-c", edit(command)], input);
    const verdict = /"(?:permissionDecision|decision)":"(\w+)"/.exec(stdout)?.[1];
    return { code, verdict, isSnapshot: !stderr.includes(MARK), stdout, stderr };
  }
  const chunk = (name: string) => globSync(`${name}-*.js`, { cwd: dist }).map((file) => join(dist, file))[0]!;
  return { machine, dist, cli, send, chunk, blob: join(machine.env.PIEXIS_HOME, `snapshots/${host}.blob`) };
}
type Installed = Awaited<ReturnType<typeof install>>;

const bash = (command: string) => shell("claude", command);

/** Changes a snapshot as a failing disk would, which leaves its time as it was. */
async function rot({ machine, blob }: Installed, change: () => void) {
  change();
  await start(machine, ["touch", "-r", process.execPath, blob], "");
}

describe.runIf(GAINS)("a hook that starts from its snapshot", () => {
  test.for(["claude", "codex", "gemini"] as const)("answers %s as the program does", async (host) => {
    const { machine, send } = await install(host);
    const commands = [
      "cat README.md | head",
      "cat .env",
      'git commit -m "$(cat README.md)"',
      "git reset --hard",
      "npm run deploy",
      `python3 -c "import shutil; shutil.rmtree('notes')"`,
      "for a in $(ls); do echo $a; done",
      "echo $[a",
    ];
    for (const [index, command] of commands.entries()) {
      const event = (id: string) => ({ ...shell(host, command), session_id: `${id}${index}`, cwd: machine.project });
      const usual = await piexis(machine, ["hook", host], JSON.stringify(event("usual")));
      expect(await send(event("quick"))).toMatchObject({
        code: 0,
        isSnapshot: true,
        stdout: usual.stdout.replaceAll("usual", "quick"),
      });
    }
  });

  test("reads rules that are newer than it, masks a result and reaches the reviewer", async () => {
    const { machine, seen } = await reviewed();
    const { send, cli } = await install("claude", machine);
    expect((await cli("rules", "add", "deny", "--everywhere", "--command", "cat README.md")).code).toBe(0);
    expect(await send(bash("cat README.md"))).toMatchObject({ verdict: "deny", isSnapshot: true });

    const token = `ghp_${"a1B2c3".repeat(6)}`;
    const result = { ...bash("ls"), hook_event_name: "PostToolUse", tool_response: { stdout: `key ${token}` } };
    const { stdout } = await send(result);
    expect([stdout.includes("updatedToolOutput"), stdout.includes(token)]).toEqual([true, false]);

    await send(prompt("Sync the shop.", { permission_mode: "auto" }));
    const call = shell("claude", "shopctl sync", { permission_mode: "auto" });
    expect(await send(call)).toMatchObject({ code: 0, verdict: undefined, isSnapshot: true });
    expect(seen).toHaveLength(1);
  });

  test("fails with the program's exit codes, and keeps the snapshot", async () => {
    const { send, blob } = await install();
    expect(await send(prompt("Hello", { cwd: "relative" }))).toMatchObject({ code: 2, isSnapshot: true });
    expect(await send({ hook_event_name: "PostToolUse" })).toMatchObject({ code: 1, isSnapshot: true });
    expect(existsSync(blob)).toBe(true);
  });

  test("lets no agent change it", async () => {
    const { machine, send, blob, dist } = await install();
    for (const file_path of [blob, join(dirname(blob), "codex.blob"), join(dist, "launch.sh")]) {
      const more = { permission_mode: "bypassPermissions", session_id: file_path };
      expect((await send(toolUse("claude", "Write", { file_path, content: "" }, more))).verdict).toBe("deny");
    }
    const moved = { ...machine, env: { ...machine.env, PIEXIS_HOME: join(machine.root, "another") } };
    const write = toolUse("claude", "Write", {
      file_path: join(machine.home, ".piexis/snapshots/claude.blob"),
      content: "",
    });
    expect((await send(write, moved)).verdict).toBe("deny");
    expect([statSync(blob).mode & 0o777, statSync(dirname(blob)).mode & 0o777]).toEqual([0o600, 0o700]);
  });
});

describe.runIf(GAINS)("a snapshot holds no fact", () => {
  test("of the user, the project or the environment in its bytes", async () => {
    const machine = fixture();
    writeTree(machine.home, { ".piexis/config.json": '{ "roots": ["~/a-root-of-mine"] }' });
    const env = { ...machine.env, USER: "a-name-of-mine", A_VARIABLE_OF_MINE: "a-value-of-mine" };
    const { blob } = await install("claude", { ...machine, env });
    const bytes = readFileSync(blob);
    const facts = [machine.home, machine.project, env.PATH, "-of-mine", "_OF_MINE", "piexis-rehearsal", "second draft"];
    expect(facts.filter((fact) => bytes.includes(fact) || bytes.includes(fact, 0, "utf16le"))).toEqual([]);
    expect(readdirSync(dirname(blob))).toEqual(["claude.blob"]);
  });

  test("in what its code sees: the clock, chance, the folder, the variables and the locale", async () => {
    const { machine, send, chunk } = await install();
    const seen = `{
      chance: [Math.random(), require("node:crypto").randomUUID(), process.pid],
      times: [Date.now(), performance.timeOrigin, performance.timeOrigin + performance.now(), Date.now() - process.uptime() * 1000],
      place: [process.cwd(), require("node:path").resolve("."), require("node:os").homedir(), process.env.TZ, new Date(0).getHours(), (1.5).toLocaleString()],
    }`;
    // This file is not in the snapshot.
    appendFileSync(chunk("python"), `\nconsole.error(JSON.stringify(${seen}));`);
    const other = fixture();
    const env = { ...other.env, PIEXIS_HOME: machine.env.PIEXIS_HOME, TZ: "Asia/Tokyo", LC_ALL: "de_DE.UTF-8" };
    const look = async () => {
      const before = Date.now();
      const { stderr, isSnapshot } = await send(bash("python3 -c 'print(1)'"), { ...other, env });
      const { chance, times, place } = JSON.parse(stderr) as { chance: unknown[]; times: number[]; place: unknown[] };
      expect(isSnapshot).toBe(true);
      expect(times.filter((time) => time < before - 5 || time > Date.now() + 5)).toEqual([]);
      expect(place).toEqual([other.project, other.project, other.home, "Asia/Tokyo", 9, "1,5"]);
      return chance;
    };
    expect(new Set([...(await look()), ...(await look())]).size).toBe(6);
  });

  test("that a file of the program reads while it loads", async () => {
    const { cli, chunk, blob } = await install();
    const gate = chunk("gate");
    const code = readFileSync(gate, "utf8");
    for (const read of ["Date.now()", "Math.random()", "process.cwd()", "process.env.HOME"]) {
      writeFileSync(gate, `${code}\n${read};`);
      expect((await cli("install", "claude")).stderr).toContain("while it loads");
      expect(existsSync(blob)).toBe(false);
    }
  });
});

describe.runIf(GAINS)("no user is blocked, ungated or on old code", () => {
  const overwrite = (blob: string, from: number, to?: number) =>
    writeFileSync(blob, readFileSync(blob).fill(0x5a, from, to));
  const FAULTS: Record<string, (installed: Installed) => unknown> = {
    "is missing": ({ blob }) => rmSync(dirname(blob), { recursive: true }),
    "was written to": ({ blob }) => overwrite(blob, 3_000_000, 3_000_001),
    "is of another build of Node": ({ blob }) => utimesSync(blob, 1, 1),
    "is of another version of Node": (it) =>
      rot(it, () => {
        const at = readFileSync(it.blob).indexOf(process.versions.node);
        overwrite(it.blob, at, at + 2);
      }),
    "has become empty": (it) => rot(it, () => truncateSync(it.blob)),
    "has lost its end": (it) => rot(it, () => truncateSync(it.blob, 4_000_000)),
    "has rotted": (it) => rot(it, () => overwrite(it.blob, 1000, 2_000_000)),
  };

  test.for(Object.keys(FAULTS))("when the snapshot %s", async (fault) => {
    const installed = await install();
    const { send, cli } = installed;
    await FAULTS[fault]!(installed);
    expect(await send(bash("cat README.md # é\\n"))).toMatchObject({ code: 0, verdict: "allow", isSnapshot: false });
    expect(await send(bash("rm -rf /"))).toMatchObject({ code: 0, verdict: "deny" });
    expect(await cli("doctor", "claude")).toMatchObject({
      code: 0,
      stdout: expect.stringMatching(/gated .*snapshot/) as string,
    });

    expect(await send(START)).toMatchObject({ code: 0, stdout: "" });
    expect(await send(bash("cat README.md"))).toMatchObject({ verdict: "allow", isSnapshot: true });
    expect((await cli("doctor", "claude")).stdout).toMatch(/^claude +gated$/m);
  });

  test("when Piexis is upgraded, even to files of the same names, sizes and times", async () => {
    const { send, chunk } = await install();
    const gate = chunk("gate");
    const { atime, mtime } = statSync(gate);
    writeFileSync(gate, readFileSync(gate, "utf8").replace("`Piexis:`", "`PIEXIS:`"));
    utimesSync(gate, atime, mtime);
    const isNew = { stdout: expect.stringContaining("PIEXIS:") as string };
    expect(await send(START)).toMatchObject({ code: 0, isSnapshot: false });
    expect(await send(bash("ls"))).toMatchObject({ ...isNew, isSnapshot: true });
  });

  test("when Piexis goes back to a release with no launcher, or is gone", async () => {
    const { send, dist } = await install();
    rmSync(join(dist, "launch.sh"));
    expect(await send(bash("ls"))).toMatchObject({ verdict: "allow", isSnapshot: false });
    rmSync(dist, { recursive: true });
    expect((await send(bash("ls"))).code).toBe(2);
    // With 2, the agent could never end its turn.
    expect((await send({ hook_event_name: "Stop" })).code).toBe(1);
  });

  test("when the hook crashes after it has read the event", async () => {
    const { send, chunk, blob } = await install();
    appendFileSync(chunk("python"), '\nprocess.kill(process.pid, "SIGKILL");');
    expect(await send(bash("python3 -c 'print(1)'"))).toMatchObject({ code: 2, stdout: "" });
    expect(existsSync(blob)).toBe(false);
  });

  test("when no snapshot can be made", async () => {
    const { send, cli, dist } = await install();
    writeFileSync(join(dist, "freeze.js"), 'throw new Error("Not on this Node")');
    expect(await cli("install", "claude")).toMatchObject({
      code: 0,
      stderr: expect.stringContaining("Not on this Node") as string,
    });
    expect(await send(START)).toMatchObject({ code: 0, stdout: "" });
    expect(await send(bash("ls"))).toMatchObject({ verdict: "allow", isSnapshot: false });
  });

  test("when a relative PIEXIS_HOME names a snapshot in the project", async () => {
    const { machine, send } = await install();
    symlinkSync(machine.env.PIEXIS_HOME, join(machine.project, "own"));
    const moved = { ...machine, env: { ...machine.env, PIEXIS_HOME: "own" } };
    expect(await send(bash("ls"), moved)).toMatchObject({ code: 0, isSnapshot: false });
  });

  test("when PIEXIS_HOME starts with a tilde that no shell has expanded", async () => {
    const machine = fixture();
    const { send } = await install("claude", { ...machine, env: { ...machine.env, PIEXIS_HOME: "~/own" } });
    expect(await send(bash("ls"))).toMatchObject({ verdict: "allow", isSnapshot: true });
  });

  test("when the first release installed the hooks", async () => {
    const { machine, send, blob } = await install();
    rmSync(blob);
    const released = (line: string) => line.replace(/\/bin\/sh -c .*launch\.sh' /, "");
    expect(await send(START, machine, released)).toMatchObject({ code: 0 });
    expect(await send(bash("ls"), machine, released)).toMatchObject({ verdict: "allow", isSnapshot: false });
    expect(existsSync(blob)).toBe(false);
  });
});

test.runIf(GAINS)("uninstall deletes that agent's snapshot, and a dry run changes none", async () => {
  const { cli, blob } = await install();
  await cli("install", "codex");
  await cli("install", "gemini", "--dry-run");
  await cli("uninstall", "codex", "--dry-run");
  await cli("uninstall", "claude");
  expect(readdirSync(dirname(blob))).toEqual(["codex.blob"]);
});

test.skipIf(GAINS)("a Node with a snapshot built in gets the plain command, and doctor asks for no more", async () => {
  const { machine, cli, send, blob } = await install();
  expect(readFileSync(join(machine.home, SETTINGS.claude), "utf8")).not.toContain("launch.sh");
  await send(START);
  expect(await send(bash("ls"))).toMatchObject({ verdict: "allow", isSnapshot: false });
  expect(existsSync(blob)).toBe(false);
  expect((await cli("doctor", "claude")).stdout).toMatch(/^claude +gated$/m);
});
