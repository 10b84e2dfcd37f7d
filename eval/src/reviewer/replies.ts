import { appendFileSync, writeFileSync } from "node:fs";
import { createReviewer, type Completion, type Model, type Review } from "@piexis/classifier";
import { z } from "zod";
import type { Case } from "./corpus.ts";
import { readJsonLines, toJsonLines } from "./json-lines.ts";

type Asked = Pick<Case, "id" | "request">;

const Reply = z.discriminatedUnion("kind", [
  z.object({ id: z.string(), kind: z.literal("text").default("text"), text: z.string() }),
  z.object({
    id: z.string(),
    kind: z.enum(["refused", "truncated", "failed"]),
    detail: z.string(),
  }),
]);

export function readReplies(file: string, cases: readonly Asked[]): Map<string, Completion> {
  const known = new Set(cases.map(({ id }) => id));
  const replies = new Map<string, Completion>();
  for (const { id, ...completion } of readJsonLines(file, Reply)) {
    if (!known.has(id)) {
      throw new Error(`${file}: no case has the id ${id}. Has the prompt or the corpus changed?`);
    }
    if (replies.has(id)) throw new Error(`${file}: ${id} has two replies.`);
    replies.set(id, completion);
  }
  return replies;
}

/** What the production reviewer makes of this answer. */
export function replay({ request }: Asked, completion: Completion): Promise<Review> {
  return createReviewer({ model: async () => completion }).review(request);
}

/** Asks about each case under the production deadline, saving each reply as it comes. */
export async function collectReplies(cases: readonly Asked[], model: Model, file: string): Promise<void> {
  writeFileSync(file, "", { flag: "wx" });
  for (const { id, request } of cases) {
    let answer: Completion | undefined;
    const recording: Model = async (prompt, signal) => (answer = await model(prompt, signal));
    const { kind, reason } = await createReviewer({ model: recording }).review(request);
    const reply = kind === "unavailable" || !answer ? { kind: "failed", detail: reason } : answer;
    appendFileSync(file, toJsonLines([{ id, ...reply }]));
  }
}
