import { execFileSync } from "node:child_process";
import { getEventListeners } from "node:events";
import { afterEach, expect, test, vi } from "vitest";
import { push, reply } from "../test/samples.ts";
import { createReviewer, type Model, type ReviewRequest } from "./index.ts";

const allowing = () => vi.fn<Model>(async () => ({ kind: "text", text: reply() }));
const silent = () => vi.fn<Model>(() => new Promise(() => {}));
const session = (count: number, length: number) =>
  Array.from({ length: count }, (_, index) => ({
    id: `u${index + 1}`,
    text: "x".repeat(length),
    current: true,
  }));

afterEach(() => vi.useRealTimers());

test("a session at both limits is sent whole", async () => {
  const model = allowing();
  const messages = session(200, 500);
  expect((await createReviewer({ model }).review({ ...push, messages })).kind).toBe("allow");
  expect(model.mock.calls[0]![0].history.match(/"x{500}"/g)).toHaveLength(200);
});

test.for<[string, Partial<ReviewRequest>]>([
  ["201 user messages", { messages: session(201, 1) }],
  ["100,001 characters", { messages: session(1, 100_001) }],
  ["100,002", { messages: [{ id: "u1", text: "ok", question: "q".repeat(1e5), current: true }] }],
  ["This call", { action: { ...push.action, command: "x".repeat(50_000) } }],
  ["This call", { scripts: [{ path: "x.sh", text: "x".repeat(50_000) }] }],
])("over budget, nothing is sent: %s", async ([cause, change]) => {
  const model = allowing();
  const review = await createReviewer({ model }).review({ ...push, ...change });
  expect(review).toEqual({ kind: "over-budget", reason: expect.stringContaining(cause) });
  expect(model).not.toHaveBeenCalled();
});

test("the default deadline holds when the model ignores its signal", async () => {
  vi.useFakeTimers();
  const model = silent();
  const review = createReviewer({ model }).review(push);
  const signal = model.mock.calls[0]![1];
  await vi.advanceTimersByTimeAsync(14_999);
  expect(signal.aborted).toBe(false);
  await vi.advanceTimersByTimeAsync(1);
  expect(signal.aborted).toBe(true);
  expect(await review).toEqual({ kind: "unavailable", reason: expect.stringContaining("15 s") });
});

test("cancelling stops a review, and a cancelled one is never sent", async () => {
  const model = silent();
  const reviewer = createReviewer({ model });
  const escape = new AbortController();
  const review = reviewer.review(push, escape.signal);
  escape.abort();
  const cancelled = { kind: "unavailable", reason: "The review was cancelled." };
  expect(await review).toEqual(cancelled);
  expect(await reviewer.review(push, escape.signal)).toEqual(cancelled);
  expect(model.mock.calls.map(([, signal]) => signal.aborted)).toEqual([true]);
});

test("a finished review leaves no timer or listener", async () => {
  vi.useFakeTimers();
  const { signal } = new AbortController();
  await createReviewer({ model: allowing() }).review(push, signal);
  expect(vi.getTimerCount()).toBe(0);
  expect(getEventListeners(signal, "abort")).toEqual([]);
});

test("a model that throws is an outage", async () => {
  const model = () => {
    throw new Error("no\nlogin");
  };
  expect(await createReviewer({ model }).review(push)).toEqual({
    kind: "unavailable",
    reason: "The reviewer is unavailable: no login",
  });
});

test("an untyped model that returns bare text is an outage", async () => {
  const model = vi.fn<Model>().mockResolvedValue(reply() as never);
  expect((await createReviewer({ model }).review(push)).kind).toBe("unavailable");
});

test.for([0, -1, Number.NaN])("a deadline of %d is refused", (timeoutMs) => {
  expect(() => createReviewer({ model: allowing(), timeoutMs })).toThrow("timeoutMs");
});

test("setting up a reviewer loads no dependency", () => {
  const script = `
    import { registerHooks } from "node:module";
    registerHooks({ load: (url, context, next) => (console.log(url), next(url, context)) });
    const api = await import(${JSON.stringify(new URL("index.ts", import.meta.url))});
    api.createReviewer({ model: api.anthropicModel({ model: "m" }) });
    api.createReviewer({ model: api.openAiModel({ model: "m" }) });`;
  const loaded = execFileSync(process.execPath, ["--input-type=module", "-e", script]).toString();
  expect(loaded).toContain("reviewer.ts");
  expect(loaded).not.toContain("node_modules");
});
