import { once } from "node:events";
import { statSync } from "node:fs";
import { createConnection, type Socket } from "node:net";
import { dirname, join } from "node:path";
import { expect, onTestFinished, test, vi } from "vitest";
import { markOf, openChannel, PARENT, PARENT_TOKEN } from "../src/channel/channel.ts";
import { connectToParent } from "../src/channel/client.ts";
import { onMessage, send } from "../src/channel/lines.ts";
import { serveSubagent } from "../src/index.ts";
import { setUp } from "./support.ts";

const READ = { tool: "read", input: { path: "README.md" } };
const WRITE = { tool: "write", input: { path: "new.txt", content: "" } };

function listen(accept: (socket: Socket, token: string) => void) {
  const channel = openChannel(accept);
  onTestFinished(() => channel.close());
  return { channel, env: { [PARENT]: markOf(channel.address), [PARENT_TOKEN]: channel.token } };
}

async function parentWith(options: Parameters<typeof setUp>[0] = {}, tools = ["read", "write", "bash"]) {
  const m = await setUp(options);
  return { m, ...listen((socket, token) => serveSubagent(socket, token, m.gate, tools)) };
}

function useFakeTimeouts(): void {
  vi.useFakeTimers({ toFake: ["setTimeout", "clearTimeout"] });
  onTestFinished(() => void vi.useRealTimers());
}

test("only the holder of the token gets in, and only with well-formed messages", async () => {
  const { channel, env } = await parentWith();
  expect(statSync(dirname(channel.address)).mode & 0o777).toBe(0o700);
  await expect(connectToParent({ ...env, [PARENT_TOKEN]: "wrong" })).rejects.toThrow("cannot be reached");
  await expect(connectToParent({ [PARENT]: env[PARENT] })).rejects.toThrow("PIEXIS_PARENT_TOKEN is missing");
  await expect(connectToParent({ ...env, [PARENT]: "{" })).rejects.toThrow("malformed");
  await expect(connectToParent(env, { mode: "yolo" as "auto" })).rejects.toThrow("cannot be reached");

  const stranger = createConnection(channel.address);
  send(stranger, { id: 1, method: "authorize", call: READ });
  expect(await stranger.toArray()).toEqual([]);

  const parent = await connectToParent(env);
  expect((await parent.authorize(READ)).verdict).toBe("allow");
  await expect(parent.authorize({ ...WRITE, about: { kind: "declared", actions: [] } })).rejects.toThrow(
    "cannot be reached",
  );
  await expect(parent.authorize(READ)).rejects.toThrow("cannot be reached");
});

test("a subagent can only clamp down, and passes its clamp on", async () => {
  const { m, env } = await parentWith();
  const verdict = async (call: typeof READ, clamp = {}, own = {}) =>
    (await (await connectToParent({ ...env, ...own }, clamp)).decide(call)).verdict;
  const inherited = (clamp: object) => ({ [PARENT]: JSON.stringify({ ...JSON.parse(env[PARENT]), clamps: [clamp] }) });
  const outside = { ...WRITE, input: { ...WRITE.input, path: join(m.home, "Documents/new.txt") } };

  expect(await verdict(WRITE)).toBe("allow");
  expect(await verdict({ ...READ, tool: "edit" })).toBe("deny");
  expect(await verdict(WRITE, { mode: "plan" })).toBe("deny");
  expect(await verdict(outside, { mode: "bypassPermissions", profile: "trusted" })).toBe("ask");
  expect(await verdict(outside, {}, { TMPDIR: join(m.home, "Documents") })).toBe("ask");
  expect(await verdict(WRITE, {}, inherited({ mode: "plan" }))).toBe("deny");
  expect(await verdict(WRITE, {}, inherited({ tools: ["read"] }))).toBe("deny");
  await expect(verdict(WRITE, { mode: "auto" }, inherited({ mode: "plan" }))).rejects.toThrow("cannot choose another");
});

test("a reply holds the verdict and the sorts of effects, however many there are", async () => {
  const { m, env } = await parentWith();
  m.write(Object.fromEntries(Array.from({ length: 300 }, (_, index) => [`many/${index}.txt`, ""])));
  const parent = await connectToParent(env);
  const call = { tool: "bash", input: { command: "wc -l many/* > count.txt" } };
  const allowed = await parent.authorize(call);
  for (const reply of [await parent.decide(call), allowed, await parent.recheck(call, allowed)]) {
    expect(reply.effects).toContainEqual(expect.objectContaining({ kind: "write", path: true }));
    expect([reply.verdict, JSON.stringify(reply).length < 2000]).toEqual(["allow", true]);
  }
});

test("an approval is good for one run of that very call", async () => {
  const { m, env } = await parentWith({ mode: "default", answer: () => m.questions.length === 1 });
  const parent = await connectToParent(env);
  const outcome = await parent.authorize(WRITE);
  expect((await parent.recheck(WRITE, outcome)).verdict).toBe("allow");
  expect((await parent.recheck(WRITE, outcome)).verdict).toBe("deny");
  expect(m.questions).toHaveLength(2);
});

test("an open question is withdrawn on a cancel, a timeout or a lost channel", async () => {
  let asked = Promise.withResolvers<AbortSignal | undefined>();
  const ask = (_question: unknown, signal: AbortSignal | undefined) =>
    new Promise<undefined>(() => asked.resolve(signal));
  const { env } = await parentWith({ mode: "default", ask });
  const parent = await connectToParent(env);
  async function open(signal?: AbortSignal) {
    asked = Promise.withResolvers();
    const verdict = parent.authorize(WRITE, { signal }).then((outcome) => outcome.verdict, String);
    return { verdict, dialog: (await asked.promise)! };
  }

  const cancel = new AbortController();
  const cancelled = await open(cancel.signal);
  cancel.abort();
  expect([await cancelled.verdict, cancelled.dialog.aborted]).toEqual(["deny", true]);

  useFakeTimeouts();
  const late = await open();
  vi.advanceTimersByTime(15 * 60_000);
  expect([await late.verdict, late.dialog.aborted]).toEqual(["deny", true]);

  const lost = await open();
  parent.close();
  await once(lost.dialog, "abort");
  expect(await lost.verdict).toContain("cannot be reached");
});

test("a malformed reply, or none, is never an allow", async () => {
  const results = [{}, { verdict: "allow" }, { verdict: "yes", effects: [], message: "" }];
  const { env } = listen(
    (socket) =>
      void onMessage(socket, (message) => {
        if (results.length > 0) send(socket, { id: (message as { id: number }).id, result: results.shift() });
      }),
  );
  const parent = await connectToParent(env);
  await expect(parent.authorize(READ)).rejects.toThrow("malformed reply");
  await expect(parent.authorize(READ)).rejects.toThrow("malformed reply");
  useFakeTimeouts();
  const unanswered = parent.authorize(READ);
  vi.advanceTimersByTime(16 * 60_000);
  await expect(unanswered).rejects.toThrow("cannot be reached");
});
