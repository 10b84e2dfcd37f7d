// Not through core: the packed extension has its own copy of this, with both SDKs.
import { configuredModel } from "@piexis/classifier";
import {
  type Completion,
  type Config,
  createReviewer,
  introduction,
  meansRefusal,
  type Model,
  type Reviewer,
} from "@piexis/core";
import type { Session } from "../session/session.ts";

type Choice = Exclude<Config["classifier"], "off" | undefined>;
type Reply = Awaited<ReturnType<ReturnType<Session["ctx"]["modelRegistry"]["streamSimple"]>["result"]>>;

const MAX_OUTPUT_TOKENS = 4096;
const EFFORTS = ["minimal", "low", "medium", "high", "xhigh", "max"] as const;

function choiceOf(configured: Choice, named: string | undefined): Choice {
  if (!named) return configured;
  const [, provider, model] = /^([^/]+)\/(.+)$/.exec(named) ?? [];
  if (!provider) throw new Error(`PI_PERMISSION_CLASSIFIER must be provider/model or off, not "${named}".`);
  return { provider, model };
}

function completionOf({ stopReason, rawStopReason, errorMessage, content }: Reply): Completion {
  if (stopReason === "stop")
    return { kind: "text", text: content.map((part) => (part.type === "text" ? part.text : "")).join("") };
  if (stopReason === "length") return { kind: "truncated", detail: "it reached its output limit." };
  // Pi files a refusal under errors.
  const kind = [rawStopReason, errorMessage].some(meansRefusal) ? "refused" : "failed";
  return { kind, detail: errorMessage ?? `it stopped with "${stopReason}".` };
}

/** A model of Pi's, with Pi's credentials. Its cost shows in the session's totals. */
function piModel({ pi, ctx }: Session, provider: string, id: string): Model {
  const model = ctx.modelRegistry.find(provider, id);
  if (!model) throw new Error(`Pi has no model ${provider}/${id}.`);
  // With no level Pi turns thinking off, and a model that cannot do that thinks hard.
  const levels = model.reasoning ? model.thinkingLevelMap : undefined;
  const reasoning = levels?.off === null ? EFFORTS.find((effort) => levels[effort] !== null) : undefined;
  const options = {
    reasoning,
    maxTokens: Math.min(MAX_OUTPUT_TOKENS, model.maxTokens),
    maxRetries: 0,
    // Some providers refuse a request without it.
    sessionId: ctx.sessionManager.getSessionId(),
    // A session's WebSocket carries the agent's conversation from one request to the next.
    transport: "sse",
  } as const;
  return async ({ system, history, action }, signal) => {
    const content = [history, action].map((text) => ({ type: "text" as const, text }));
    const reply = await ctx.modelRegistry
      .streamSimple(
        model,
        { systemPrompt: system, messages: [{ role: "user", content, timestamp: Date.now() }] },
        { ...options, signal },
      )
      .result();
    if (reply.usage.totalTokens > 0)
      pi.appendUsage({ kind: "permission-review", provider: reply.provider, model: reply.model, usage: reply.usage });
    return completionOf(reply);
  };
}

/** The model, and who runs it. A configured address is kept to, though Pi may know the provider by another. */
function modelOf(session: Session, choice: Choice): { model: Model; id: string; recipient: string } {
  const current = session.ctx.model;
  const provider = choice.provider ?? current?.provider;
  const id = choice.model ?? (provider === current?.provider ? current?.id : undefined);
  if (!provider || !id) throw new Error('No model is chosen. Set "provider" and "model" under "classifier".');
  const { baseUrl } = choice;
  const model = baseUrl && configuredModel({ ...choice, provider, model: id });
  return model
    ? { model, id, recipient: new URL(baseUrl).host }
    : { model: piModel(session, provider, id), id, recipient: provider };
}

/** Who would review now. Throws if nobody could. No model is called. */
export function describeReviewer(session: Session, { classifier = {} }: Config): string {
  const named = process.env.PI_PERMISSION_CLASSIFIER;
  if (classifier === "off" || named === "off") return "off, so Auto asks you what it would review.";
  const { id, recipient } = modelOf(session, choiceOf(classifier, named));
  const { modelRegistry } = session.ctx;
  const model = modelRegistry.find(recipient, id);
  if (model && !modelRegistry.hasConfiguredAuth(model)) throw new Error(`Pi has no credentials for ${recipient}.`);
  return `${id}, at ${recipient}.`;
}

/** The reviewer for the configuration as it is now. A model that cannot be had is an outage, which denies. */
export function reviewerFor(session: Session): (config: Config) => Reviewer | undefined {
  const introduced = new Set<string>();
  return ({ classifier = {} }) => {
    const named = process.env.PI_PERMISSION_CLASSIFIER;
    if (classifier === "off" || named === "off") return undefined;
    return createReviewer({
      timeoutMs: classifier.timeoutMs,
      async model(prompt, signal) {
        const { model, recipient } = modelOf(session, choiceOf(classifier, named));
        if (!introduced.has(recipient)) {
          introduced.add(recipient);
          const notice = await introduction((await session.gate()).piexisHome, recipient);
          if (notice) session.notify(notice);
        }
        return model(prompt, signal);
      },
    });
  };
}
