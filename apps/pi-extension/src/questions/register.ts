import type { ExtensionAPI } from "@earendil-works/pi-coding-agent";
import { type Static, Type } from "typebox";

// The bounds keep all of a question on the screen: an answer counts as the user's word on the whole of it.
const question = () =>
  Type.Object({
    question: Type.String({ minLength: 1, maxLength: 600 }),
    options: Type.Optional(
      Type.Array(Type.String({ minLength: 1, maxLength: 160 }), {
        maxItems: 8,
        description: "The answers to choose from. Leave it out for a free-text answer.",
      }),
    ),
    multiple: Type.Optional(Type.Boolean({ description: "Whether several options may be chosen." })),
  });

export type AgentQuestion = Static<ReturnType<typeof question>>;

export function registerAskQuestion(
  pi: ExtensionAPI,
  ask: (questions: AgentQuestion[], signal?: AbortSignal) => Promise<string>,
): void {
  pi.registerTool({
    name: "AskQuestion",
    label: "Question",
    description:
      "Ask the user one or more questions, in order: single choice, multiple choice or free text. " +
      "The user can always type an answer of their own, or cancel. " +
      "When you propose a consequential step, name the operation and its target in the question.",
    promptSnippet: "Ask the user to choose, confirm or explain",
    parameters: Type.Object({ questions: Type.Array(question(), { minItems: 1, maxItems: 8 }) }),
    exposure: "model-only",
    executionMode: "sequential",
    execute: async (_id, { questions }, signal) => ({
      content: [{ type: "text", text: await ask(questions, signal) }],
      details: undefined,
    }),
  });
}
