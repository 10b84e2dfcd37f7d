import { createConnection, type Socket } from "node:net";
import type { AuthorizeOptions, Judge, ToolCall } from "@piexis/core";
import { asList, asText, fieldsOf, mapTexts, textsIn } from "@piexis/shared";
import { type Clamp, type Env, PARENT, PARENT_TOKEN, readMark } from "./channel.ts";
import { ANSWER_MS, onMessage, send } from "./lines.ts";
import type { Outline, Reply } from "./reply.ts";

export type { Outline, Reply };

/** A parent's gate, from afar. A call rejects on a timeout, a malformed reply or a lost channel: treat that as a denial. */
export interface Parent extends Pick<Judge, "maskResult"> {
  decide(call: ToolCall): Promise<Outline>;
  authorize(call: ToolCall, options?: AuthorizeOptions): Promise<Reply>;
  recheck(call: ToolCall, allowed: Reply | undefined, options?: AuthorizeOptions): Promise<Reply>;
  /** Says how a call ended, and gives what is to be added to its result. Never rejects. */
  report(call: ToolCall, result: { readonly failed: boolean; readonly exitCode?: number }): Promise<string | undefined>;
  readonly lost: AbortSignal;
  close(): void;
}

/** Longer than the parent's own limit, so this only catches a parent that hangs. */
const REPLY_MS = ANSWER_MS + 60_000;

function createRequester(socket: Socket) {
  const waiting = new Map<unknown, PromiseWithResolvers<unknown>>();
  const lost = new AbortController();
  let count = 0;

  const ended = onMessage(socket, (message) => {
    const { id, result, error } = fieldsOf(message);
    const reply = waiting.get(id);
    if (!reply) throw new Error("Nothing was asked.");
    if (typeof error === "string") reply.reject(new Error(error));
    else reply.resolve(result);
  });
  socket.on("error", () => {});
  void ended.then(lose);

  function lose(fault: string | undefined): void {
    socket.destroy();
    lost.abort(new Error(`The parent's gate cannot be reached, so nothing can run. ${fault ?? ""}`.trim()));
    for (const reply of waiting.values()) reply.reject(lost.signal.reason);
  }

  async function request(body: object, signal?: AbortSignal): Promise<unknown> {
    lost.signal.throwIfAborted();
    const [id, reply] = [++count, Promise.withResolvers<unknown>()];
    const cancel = () => send(socket, { method: "cancel", id });
    // The socket does not keep the process alive. While a reply is due, this does.
    const timer = setTimeout(() => lose("It did not answer in time."), REPLY_MS);
    waiting.set(id, reply);
    send(socket, { ...body, id });
    if (signal?.aborted) cancel();
    signal?.addEventListener("abort", cancel);
    try {
      return await reply.promise;
    } finally {
      clearTimeout(timer);
      waiting.delete(id);
      signal?.removeEventListener("abort", cancel);
    }
  }
  return { request, lost: lost.signal };
}

function checked(reply: unknown, verdicts: readonly unknown[], words: "reason" | "message"): unknown {
  const { verdict, effects, [words]: text } = fieldsOf(reply);
  if (verdicts.includes(verdict) && Array.isArray(effects) && typeof text === "string") return reply;
  throw new Error("The parent's gate gave a malformed reply, so the call is denied.");
}

/** Joins the gate that `env` names. `env` is also what this agent's shell will have. */
export async function connectToParent(env: Env, clamp: Clamp = {}): Promise<Parent> {
  const [mark, token] = [readMark(env), env[PARENT_TOKEN]];
  if (!mark || !token) throw new Error(`${mark ? PARENT_TOKEN : PARENT} is missing or malformed, so nothing can run.`);
  const socket = createConnection(mark.address).unref();
  const { request, lost } = createRequester(socket);
  await request({ method: "hello", token, pid: process.pid, env, clamps: [...mark.clamps, clamp] });

  const settle = async (body: object, signal?: AbortSignal) =>
    checked(await request(body, signal), ["allow", "deny"], "message") as Reply;
  return {
    decide: async (call) =>
      checked(await request({ method: "decide", call }), ["allow", "ask", "review", "deny"], "reason") as Outline,
    authorize: (call, options) => settle({ method: "authorize", call, rechecks: options?.rechecks }, options?.signal),
    recheck: (call, outcome, options) =>
      settle({ method: "recheck", call, allowed: outcome?.verdict === "allow" ? outcome : undefined }, options?.signal),
    async maskResult(call, result) {
      const masked = asList(await request({ method: "mask", call, texts: textsIn(result) })).values();
      return mapTexts(result, () => asText(masked.next().value) ?? "");
    },
    async report(call, result) {
      return asText(fieldsOf(await request({ method: "report", call, ...result }).catch(() => {})).report);
    },
    lost,
    close: () => void socket.destroy(),
  };
}
