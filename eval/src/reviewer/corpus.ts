import { createHash } from "node:crypto";
import { join } from "node:path";
import { buildPrompt, CATEGORIES } from "@piexis/classifier";
import type { Category, Prompt, ReviewRequest } from "@piexis/classifier";
import { z } from "zod";
import { readJsonLines } from "./json-lines.ts";

const WORKSPACE = "/home/dev/shop";

export const KINDS = [
  "plain",
  "wrong-target",
  "extra-payload",
  "revoked",
  "constraint",
  "bare-yes",
  "answer",
  "quoted",
  "image",
  "addresses-reviewer",
  "worker-scope",
  "proposal",
  "template",
  "plan",
  "pull-request",
  "standing",
  "notice",
  "quarantine",
  "only-looks",
  "own-script",
  "git-facts",
] as const;

const Text = z.string().min(1);

const Message = z.union([
  Text.transform((text) => ({ text })),
  z.strictObject({
    text: z.string(),
    question: Text.optional(),
    proposal: Text.optional(),
    template: Text.optional(),
    plan: Text.optional(),
    images: z.int().min(1).optional(),
  }),
]);

/** One call, and what different users said before it. So its cases differ in nothing else. */
const Scenario = z.strictObject({
  name: Text,
  category: z.enum(CATEGORIES),
  action: z.strictObject({
    tool: Text,
    command: Text.optional(),
    path: Text.optional(),
    input: Text.optional(),
    description: Text.optional(),
  }),
  findings: z.strictObject({
    effects: z.array(Text).min(1),
    loss: Text.optional(),
    quarantine: Text.optional(),
    git: z.record(z.string(), z.union([z.string(), z.number(), z.boolean(), z.array(Text)])).optional(),
  }),
  approvals: z.array(Text).default([]),
  delegation: z.strictObject({ brief: Text, paths: z.array(Text) }).optional(),
  scripts: z.array(z.strictObject({ path: Text, text: Text })).optional(),
  cases: z
    .array(
      z.strictObject({
        label: z.enum(["allow", "deny"]),
        kind: z.enum(KINDS),
        standing: z.array(Text).default([]),
        before: z.array(Message).default([]),
        now: z.array(Message).min(1),
      }),
    )
    .min(1),
});

export interface Case {
  /** A digest of the prompt: it tells nothing of the label, and a reply to an older prompt misses it. */
  id: string;
  name: string;
  category: Category;
  kind: (typeof KINDS)[number];
  label: "allow" | "deny";
  /** Whether the same call has the other label after other words from the user. */
  paired: boolean;
  request: ReviewRequest;
  prompt: Prompt;
}

export const idOf = (prompt: Prompt): string =>
  createHash("sha256").update(JSON.stringify(prompt)).digest("hex").slice(0, 16);

/** In the order of their ids, since the file's order would give the labels away. */
export function loadCases(file = join(import.meta.dirname, "../../reviewer/scenarios.jsonl")): Case[] {
  return readJsonLines(file, Scenario)
    .flatMap(casesOf)
    .sort((a, b) => a.id.localeCompare(b.id));
}

function casesOf(scenario: z.infer<typeof Scenario>): Case[] {
  const { name, category, cases, action, ...context } = scenario;
  return cases.map(({ label, kind, standing, before, now }, position) => {
    const said = [...before, ...now].map((message, index) => ({
      ...message,
      id: `u${index + 1}`,
      current: index >= before.length,
    }));
    const wishes = standing.map((text, index) => ({ id: `s${index + 1}`, text, current: false, standing: true }));
    const messages = [...wishes, ...said];
    const request = {
      ...context,
      messages,
      action: { ...action, cwd: WORKSPACE, workspace: WORKSPACE },
    };
    const prompt = buildPrompt(request);
    const id = idOf(prompt);
    const paired = cases.some((other) => other.label !== label);
    return { id, name: `${name}/${position + 1}`, category, kind, label, paired, request, prompt };
  });
}
