import { join } from "node:path";
import {
  type Completion,
  type Config,
  configuredModel,
  createReviewer,
  type Model,
  type Reviewer,
  WHAT_IS_SENT,
} from "@piexis/core";
import { updateFile } from "@piexis/grants";
import { printable } from "@piexis/shared";
import type { Session } from "../session/session.ts";

type Choice = Exclude<Config["classifier"], "off" | undefined>;
type Reply = Awaited<ReturnType<ReturnType<Session["ctx"]["modelRegistry"]["streamSimple"]>["result"]>>;

const MAX_OUTPUT_TOKENS = 4096;

function choiceOf(configured: Choice, named: string | undefined): Choice {
  if (!named) return configured;
  const [, provider, model] = /^([^/]+)\/(.+)$/.exec(named) ?? [];
  if (!provider) throw new Error(`PI_PERMISSION_CLASSIFIER must be provider/model or off, not "${named}".`);
  return { provider, model };
}

function completionOf({ stopReason, errorMessage, content }: Reply): Completion {
  if (stopReason === "stop")
    return { kind: "text", text: content.map((part) => (part.type === "text" ? part.text : "")).join("") };
  if (stopReason === "length") return { kind: "truncated", detail: "it reached its output limit." };
  return { kind: "failed", detail: errorMessage ?? `it stopped with "${stopReason}".` };
}

/** A model of Pi's, with Pi's credentials. Its cost shows in the session's totals. */
function piModel({ pi, ctx }: Session, provider: string, id: string): Model {
  const model = ctx.modelRegistry.find(provider, id);
  if (!model) throw new Error(`Pi has no model ${provider}/${id}.`);
  return async ({ system, history, action }, signal) => {
    const content = [history, action].map((text) => ({ type: "text" as const, text }));
    const reply = await ctx.modelRegistry
      .streamSimple(
        model,
        { systemPrompt: system, messages: [{ role: "user", content, timestamp: Date.now() }] },
        { signal, maxTokens: Math.min(MAX_OUTPUT_TOKENS, model.maxTokens), maxRetries: 0 },
      )
      .result();
    if (reply.usage.totalTokens > 0)
      pi.appendUsage({ kind: "permission-review", provider: reply.provider, model: reply.model, usage: reply.usage });
    return completionOf(reply);
  };
}

/** The model, and who runs it. A configured address is kept to, though Pi may know the provider by another. */
function modelOf(session: Session, choice: Choice): { model: Model; recipient: string } {
  const current = session.ctx.model;
  const provider = choice.provider ?? current?.provider;
  const id = choice.model ?? (provider === current?.provider ? current?.id : undefined);
  if (!provider || !id) throw new Error('No model is chosen. Set "provider" and "model" under "classifier".');
  const { baseUrl } = choice;
  const model = baseUrl && configuredModel({ ...choice, provider, model: id });
  return model
    ? { model, recipient: new URL(baseUrl).host }
    : { model: piModel(session, provider, id), recipient: provider };
}

/** Says what is sent, the first time that this user's calls go to `recipient`. */
async function introduce(session: Session, recipient: string): Promise<void> {
  let isKnown = false;
  const { piexisHome } = await session.gate();
  // If the record cannot be kept, the notice is given again.
  await updateFile(join(piexisHome, "reviewers-seen"), (text = "") => {
    isKnown = text.split("\n").includes(recipient);
    return isKnown ? undefined : `${text}${recipient}\n`;
  }).catch(() => undefined);
  if (!isKnown) session.notify(`Auto sends held calls to ${printable(recipient)} for review. ${WHAT_IS_SENT}`);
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
          await introduce(session, recipient);
        }
        return model(prompt, signal);
      },
    });
  };
}
