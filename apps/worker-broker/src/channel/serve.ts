import { hash, timingSafeEqual } from "node:crypto";
import type { Socket } from "node:net";
import { type Judge, MODES, type Outcome, type ToolCall } from "@piexis/core";
import { messageOf } from "@piexis/shared";
import * as z from "zod";
import { ANSWER_MS, onMessage, send } from "./lines.ts";

const id = z.int();

const Hello = z.strictObject({
  id,
  method: z.literal("hello"),
  token: z.string(),
  pid: z.int(),
  env: z.record(z.string(), z.string()),
  clamps: z.array(
    z.strictObject({
      tools: z.array(z.string()).optional(),
      mode: z.enum(MODES).optional(),
      profile: z.string().optional(),
    }),
  ),
});
export type Hello = z.infer<typeof Hello>;

// A child cannot declare its own effects: the parent works them out.
const call = z.strictObject({
  tool: z.string(),
  input: z.unknown(),
  cwd: z.string().optional(),
  about: z
    .discriminatedUnion("kind", [
      z.strictObject({ kind: z.literal("built-in"), prefix: z.string().optional(), shell: z.string().optional() }),
      z.strictObject({ kind: z.literal("foreign"), owner: z.string() }),
      z.strictObject({ kind: z.literal("mcp"), readOnly: z.boolean() }),
    ])
    .optional(),
});

const Request = z.discriminatedUnion("method", [
  z.strictObject({ id, method: z.literal("decide"), call }),
  z.strictObject({ id, method: z.literal("authorize"), call }),
  z.strictObject({ id, method: z.literal("recheck"), call, ticket: id.optional() }),
  z.strictObject({ id, method: z.literal("report"), call, failed: z.boolean(), exitCode: z.int().optional() }),
  z.strictObject({ id, method: z.literal("cancel") }),
]);
type Request = z.infer<typeof Request>;

/** Who judges one child, and who watches. If a watcher throws, the call is denied. */
export interface Admission {
  readonly judge: Judge;
  /** A call has passed its last check, and is about to run. */
  readonly onStart?: (call: ToolCall) => Promise<void>;
  readonly onEnd?: (call: ToolCall, exitCode: number | undefined) => void;
  readonly onDenial?: (outcome: Outcome) => void;
}

/** Allows that were never checked again, as for a tool that cannot be wrapped, are dropped past this many. */
const MOST_TICKETS = 100;

function createAnswerer({ judge, onStart, onEnd, onDenial }: Admission) {
  const tickets = new Map<number | undefined, Outcome>();

  async function authorize(ticket: number, call: ToolCall, signal: AbortSignal) {
    const outcome = await judge.authorize(call, { signal });
    if (outcome.verdict === "deny") onDenial?.(outcome);
    else tickets.set(ticket, outcome);
    if (tickets.size > MOST_TICKETS) tickets.delete(tickets.keys().next().value);
    return { ...outcome, ticket };
  }

  async function recheck(ticket: number | undefined, call: ToolCall, signal: AbortSignal) {
    const first = tickets.get(ticket);
    tickets.delete(ticket);
    const outcome = await judge.recheck(call, first, { signal });
    if (outcome.verdict === "deny") onDenial?.(outcome);
    else await onStart?.(call);
    return outcome;
  }

  return async (request: Exclude<Request, { method: "cancel" }>, signal: AbortSignal): Promise<object> => {
    switch (request.method) {
      case "decide":
        return judge.decide(request.call);
      case "authorize":
        return authorize(request.id, request.call, signal);
      case "recheck":
        return recheck(request.ticket, request.call, signal);
      case "report":
        await judge.observe({ type: "tool-result", call: request.call, failed: request.failed });
        onEnd?.(request.call, request.exitCode);
        return {};
    }
  };
}

const isSame = (one: string, other: string) =>
  timingSafeEqual(hash("sha256", one, "buffer"), hash("sha256", other, "buffer"));

/** Answers one child. A wrong token or a malformed message ends the connection, and with it all that the child can do. */
export function serve(socket: Socket, token: string, admit: (hello: Hello) => Admission): void {
  const open = new Map<number, AbortController>();
  let answer: ReturnType<typeof createAnswerer> | undefined;

  async function reply(to: number, work: (signal: AbortSignal) => object | Promise<object>): Promise<void> {
    const controller = new AbortController();
    const timer = setTimeout(() => controller.abort(), ANSWER_MS).unref();
    open.set(to, controller);
    try {
      send(socket, { id: to, result: await work(controller.signal) });
    } catch (error) {
      send(socket, { id: to, error: messageOf(error) });
    } finally {
      clearTimeout(timer);
      open.delete(to);
    }
  }

  function greet(hello: Hello): void {
    if (!isSame(hello.token, token)) throw new Error("The token is wrong.");
    void reply(hello.id, () => {
      answer = createAnswerer(admit(hello));
      return {};
    });
  }

  void onMessage(socket, (message) => {
    const answerer = answer;
    if (!answerer) return greet(Hello.parse(message));
    const request = Request.parse(message);
    if (request.method === "cancel") open.get(request.id)?.abort();
    else void reply(request.id, (signal) => answerer(request, signal));
  });
  socket.on("close", () => {
    for (const controller of open.values()) controller.abort();
  });
}
