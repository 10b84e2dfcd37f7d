import { type Static, Type } from "typebox";
import type { Session } from "./session.ts";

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

export function registerAskQuestion(session: Session): void {
  session.pi.registerTool({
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
    async execute(_id, { questions }, signal) {
      const text = await (await session.engine()).askQuestions(session, questions, signal);
      return { content: [{ type: "text", text }], details: undefined };
    },
  });
}
