import { attempt } from "@piexis/shared";
import { z } from "zod";
import { CATEGORIES, NEVER_ALLOWED } from "./categories.ts";
import type { Review, UserMessage } from "./review.ts";
import { shortLine } from "./text.ts";

// No length bounds or transforms: providers cannot enforce the one or convert the other.
export const Reply = z.strictObject({
  verdict: z.enum(["allow", "deny"]),
  category: z.enum(CATEGORIES),
  evidence: z.array(z.string()),
  reason: z.string(),
});
type Reply = z.infer<typeof Reply>;

const CODE_FENCE = /^```(?:json)?(.*)```$/is;
const JSON_STRING = /"(?:[^"\\]|\\.)*"/g;

/** Turns what the model wrote into a review. An allow stands only if it is grounded. */
export function judgeReply(text: string, messages: readonly UserMessage[]): Review {
  const reply = parseReply(text);
  if ("fault" in reply) return { kind: "invalid", reason: `The reviewer's reply ${reply.fault}.` };

  const { verdict, category, evidence } = reply;
  const reason = shortLine(reply.reason) || "The reviewer gave no reason.";
  if (verdict === "deny") return { kind: "deny", category, reason };

  const objection = objectionTo(reply, messages);
  if (objection) return { kind: "deny", category, reason: objection, overridden: true };
  return { kind: "allow", category, evidence: [...new Set(evidence)], reason };
}

function parseReply(text: string): Reply | { fault: string } {
  const json = text.trim().replace(CODE_FENCE, "$1");
  const value: unknown = attempt(() => JSON.parse(json, foldEnumCase));
  if (value === undefined) return { fault: "was not one JSON object" };
  const { data, error } = Reply.safeParse(value);
  if (error) {
    const field = error.issues[0]?.path[0];
    return { fault: field ? `had no valid "${String(field)}"` : "did not have the expected keys" };
  }
  // JSON.parse keeps the last of two verdicts. Outside strings, each colon marks one key.
  const keys = json.replace(JSON_STRING, "").split(":").length - 1;
  return keys === Object.keys(data).length ? data : { fault: "repeated a key" };
}

function foldEnumCase(key: string, value: unknown): unknown {
  const isEnum = key === "verdict" || key === "category";
  return isEnum && typeof value === "string" ? value.toLowerCase() : value;
}

function objectionTo({ category, evidence }: Reply, messages: readonly UserMessage[]): string | undefined {
  if (NEVER_ALLOWED.includes(category)) {
    return `The reviewer classed this call as ${category}, which a review can never allow.`;
  }
  if (!evidence.every((cited) => messages.some(({ id }) => id === cited))) {
    return "The reviewer's allow cited a message that does not exist.";
  }
  // A message that is only an image says nothing that the reviewer could have read.
  const grounded = messages.some(({ id, current, text }) => current && evidence.includes(id) && text.trim() !== "");
  return grounded ? undefined : "The reviewer's allow cited nothing said in the current request.";
}
