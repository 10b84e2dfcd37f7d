import { hash, timingSafeEqual } from "node:crypto";
import type { Socket } from "node:net";
import { type Judge, MODES, type Outcome, type OwnDescription, type ToolCall } from "@piexis/core";
import { fieldsOf, messageOf } from "@piexis/shared";
import * as z from "zod";
import { ANSWER_MS, onMessage, send } from "./lines.ts";
import { outlineOf, replyOf } from "./reply.ts";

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
      z.strictObject({
        kind: z.literal("foreign"),
        owner: z.string(),
        description: z.string().optional(),
        package: z.string().optional(),
        // They count only if the user has confirmed these very values, which were checked then.
        claims: z.custom<OwnDescription>((claims) => Array.isArray(fieldsOf(claims).effects)).optional(),
      }),
      z.strictObject({ kind: z.literal("mcp"), readOnly: z.boolean(), description: z.string().optional() }),
    ])
    .optional(),
});

const Request = z.discriminatedUnion("method", [
  z.strictObject({ id, method: z.literal("decide"), call }),
  z.strictObject({ id, method: z.literal("authorize"), call, rechecks: z.boolean().optional() }),
  z.strictObject({
    id,
    method: z.literal("recheck"),
    call,
    allowed: z.looseObject({ verdict: z.literal("allow"), effects: z.array(z.looseObject({})) }).optional(),
  }),
  z.strictObject({ id, method: z.literal("report"), call, failed: z.boolean(), exitCode: z.int().optional() }),
  z.strictObject({ id, method: z.literal("mask"), call, texts: z.array(z.string()) }),
  z.strictObject({ id, method: z.literal("cancel") }),
]);
type Request = z.infer<typeof Request>;

/** Who judges one child, and who watches. If a watcher throws, the call is denied. */
export interface Admission {
  readonly judge: Judge;
  /** A call has passed its last check, and is about to run. */
  readonly onStart?: (call: ToolCall) => Promise<void>;
  readonly onEnd?: (call: ToolCall, exitCode: number | undefined) => void;
  readonly onDenial?: (call: ToolCall, outcome: Outcome) => Promise<void>;
  /** It sent a message that could not be taken, so its connection has been ended. */
  readonly onFault?: (fault: string) => void;
}

async function answer(
  { judge, onStart, onEnd, onDenial }: Admission,
  request: Exclude<Request, { method: "cancel" }>,
  signal: AbortSignal,
): Promise<object> {
  const { call } = request;
  if (request.method === "decide") return outlineOf(await judge.decide(call));
  if (request.method === "mask") return judge.maskResult(call, request.texts);
  if (request.method === "report") {
    const report = await judge.observe({ type: "tool-result", call, failed: request.failed });
    onEnd?.(call, request.exitCode);
    return { report };
  }
  // Of the allow that comes back, the gate believes only its ticket.
  const outcome = await (request.method === "recheck"
    ? judge.recheck(call, request.allowed as Outcome | undefined, { signal })
    : judge.authorize(call, { signal, rechecks: request.rechecks }));
  if (outcome.verdict === "deny") await onDenial?.(call, outcome);
  else if (request.method === "recheck") await onStart?.(call);
  return replyOf(outcome);
}

const isSame = (one: string, other: string) =>
  timingSafeEqual(hash("sha256", one, "buffer"), hash("sha256", other, "buffer"));

function parsed<T>(schema: z.ZodType<T>, message: unknown): T {
  const { data, error } = schema.safeParse(message);
  if (error) throw new Error(z.prettifyError(error));
  return data;
}

/** Answers one child. A wrong token or a malformed message ends the connection, and with it all that the child can do. */
export function serve(socket: Socket, token: string, admit: (hello: Hello) => Admission): void {
  const open = new Map<number, AbortController>();
  let admitted: Admission | undefined;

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
      admitted = admit(hello);
      return {};
    });
  }

  void onMessage(socket, (message) => {
    const child = admitted;
    if (!child) return greet(parsed(Hello, message));
    const request = parsed(Request, message);
    if (request.method === "cancel") open.get(request.id)?.abort();
    else void reply(request.id, (signal) => answer(child, request, signal));
  }).then((fault) => fault && admitted?.onFault?.(fault));
  socket.on("close", () => {
    for (const controller of open.values()) controller.abort();
  });
}
