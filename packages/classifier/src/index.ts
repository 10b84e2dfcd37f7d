export { CATEGORIES, type Category } from "./categories.ts";
export type { Completion, Model, ModelOptions, Prompt } from "./model.ts";
export { anthropicModel, configuredModel, openAiModel } from "./models/index.ts";
export { buildPrompt, WHAT_IS_SENT } from "./prompt.ts";
export { meansRefusal } from "./refusal.ts";
export type { Review, Reviewer, ReviewRequest, UserMessage } from "./review.ts";
export { createReviewer } from "./reviewer.ts";
