import type { ToolCallEvent, ToolCallEventResult, ToolDefinition } from "@earendil-works/pi-coding-agent";
import type { AuthorizeOptions, ToolCall } from "@piexis/core";
import { withReport } from "@piexis/core/hosts/pi";
import type { Reply } from "@piexis/worker-broker/client";
import { planAdvice } from "../plan/tool.ts";
import type { Authority, Session } from "../session/session.ts";
import { deepFreeze, onFinalCall } from "./arguments.ts";
import { watchDenials } from "./denials.ts";
import { onFinalResult } from "./results.ts";
import { changesDisk, couldRedirect, createSiblingOrder } from "./siblings.ts";
import { type Around, trackTools } from "./tools.ts";

interface Allowed {
  readonly call: ToolCall;
  readonly outcome: Reply;
  /** Whether it is checked again when it starts. */
  readonly isWrapped: boolean;
  /** For the agent, if the user had its arguments changed. */
  readonly note?: string;
}

const SEND_ALONE =
  "Not run: an earlier call of this message changes files that this one may depend on. Send it again by itself.";

/** Sees to it that a call runs only if the gate allowed it, and with the arguments that the gate saw. */
export function installGuard(session: Session) {
  const { pi } = session;
  const tools = trackTools(session);
  const onDenial = watchDenials(session);
  const inOrder = createSiblingOrder();
  const selfGuarded = new Set<string>();
  // By the object that holds the arguments, since providers repeat call ids.
  const allowed = new WeakMap<object, Allowed>();
  const unfinished = new Map<string, Allowed>();

  const hasUnwrappedSibling = () => [...unfinished.values()].some(({ isWrapped }) => !isWrapped);
  const report = (outcome: Reply) => onDenial(outcome, hasUnwrappedSibling());
  const denialOf = ({ message, step, stopped }: Reply) =>
    [message, ...(step === "plan" && !stopped ? planAdvice(pi) : [])].join(" ");

  async function orThrow(outcome: Reply): Promise<Reply> {
    if (outcome.verdict === "allow") return outcome;
    await report(outcome);
    throw new Error(denialOf(outcome));
  }

  async function wouldGoStale(authority: Authority, call: ToolCall): Promise<boolean> {
    const changes = [...unfinished.values()].map(({ outcome }) => outcome).filter(changesDisk);
    if (changes.length === 0) return false;
    const decision = await authority.decide(call);
    return decision.verdict !== "deny" && changes.some((earlier) => couldRedirect(earlier, decision));
  }

  async function admit(event: ToolCallEvent, input: object, note?: string): Promise<ToolCallEventResult | undefined> {
    const { toolName, toolCallId } = event;
    const authority = await session.authority();
    if (selfGuarded.has(toolName) && tools.isOurs(toolName)) return undefined;
    // A tool that we cannot wrap gets no second check, so its arguments and their meaning must stay as they are.
    const isWrapped = tools.isWrapped(toolName);
    if (!isWrapped) deepFreeze(input);
    const call = tools.callOf(toolName, input);
    if (!isWrapped && (await wouldGoStale(authority, call))) return { block: true, reason: SEND_ALONE };

    const outcome = await authority.authorize(call, { signal: session.ctx.signal, rechecks: isWrapped });
    // Where the arguments cannot be changed, the denial tells the agent what to call instead.
    if (outcome.narrower && !Object.isFrozen(input))
      return admit(event, Object.assign(input, outcome.narrower.input), outcome.narrower.note);
    if (outcome.verdict !== "allow") {
      await report(outcome);
      return { block: true, reason: denialOf(outcome), terminate: outcome.stopped };
    }
    allowed.set(input, { call, outcome, isWrapped, note });
    unfinished.set(toolCallId, { call, outcome, isWrapped });
    return undefined;
  }

  const around: Around = async ({ tool, input, signal }, run) => {
    const { outcome: first, note } = allowed.get(input) ?? {};
    const call = tools.callOf(tool, input);
    const authority = await session.authority();
    const check = async () => orThrow(await authority.recheck(call, first, { signal }));
    return inOrder(first, check, async () => {
      const result = run(structuredClone(call.input));
      const failed = await result.then(
        ({ isError }) => isError === true,
        () => true,
      );
      return withReport(withReport(result, note), await authority.observe({ type: "tool-result", call, failed }));
    });
  };

  // As late as can be: wrapping first would hide the sandboxed tools that others register when the session starts.
  const stopWrapping = pi.on("before_agent_start", () => {
    stopWrapping();
    tools.wrap(around);
  });
  onFinalCall(pi, (event, input) =>
    admit(event, input).catch((error: unknown) => ({
      block: true,
      reason: error instanceof Error ? error.message : String(error),
      terminate: true,
    })),
  );
  pi.on("tool_result", async ({ input, isError, content }) => {
    const found = allowed.get(input);
    if (!found || found.isWrapped) return undefined;
    const text = await (await session.authority()).observe({ type: "tool-result", call: found.call, failed: isError });
    return text === undefined ? undefined : { content: [...content, { type: "text", text }] };
  });
  onFinalResult(pi, async ({ toolName, input }, result) =>
    (await session.authority()).maskResult(allowed.get(input)?.call ?? tools.callOf(toolName, input), result),
  );
  pi.on("tool_execution_end", ({ toolCallId }) => void unfinished.delete(toolCallId));

  return {
    /** Registers a tool that is not judged before it starts. Its `execute` must call `authorize` before it acts. */
    registerSelfGuarded(tool: ToolDefinition) {
      selfGuarded.add(tool.name);
      pi.registerTool(tool);
    },
    /** Gives the allow. Throws the denial for the agent to read, and stops the run at the denial limits. */
    authorize: async (call: ToolCall, options?: AuthorizeOptions) =>
      orThrow(await (await session.authority()).authorize(call, options)),
  };
}

/** For tools of our own that know more about a call inside `execute` than its arguments say. */
export type Guard = ReturnType<typeof installGuard>;
