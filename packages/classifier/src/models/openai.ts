import type { OpenAI as Sdk } from "openai";
import type { Completion, ModelOptions, Prompt } from "../model.ts";
import { Reply } from "../reply.ts";
import { clientOptions, failure, MAX_OUTPUT_TOKENS, needs, NOT_A_REPLY } from "./client.ts";
import { isOpenAiReasoner, lowestEffort } from "./families.ts";

const SMALLEST_CONTEXT_TOKENS = 1024;
// Prose and code come to about four.
const MAX_CHARACTERS_PER_TOKEN = 7;

export async function askOpenAi(options: ModelOptions, prompt: Prompt, signal: AbortSignal): Promise<Completion> {
  const { OpenAI } = await import("openai").catch(needs("openai"));
  const { zodResponseFormat } = await import("openai/helpers/zod").catch(needs("openai"));
  const client = new OpenAI(clientOptions(options, "https://api.openai.com/v1"));
  const { model, baseUrl } = options;
  const compatible = baseUrl !== undefined && URL.parse(baseUrl)?.hostname !== "api.openai.com";
  // Chat Completions is the API that compatible servers share.
  const send = (limit: "max_tokens" | "max_completion_tokens") =>
    client.chat.completions.create(
      {
        model,
        messages: [
          { role: "system", content: prompt.system },
          { role: "user", content: prompt.history + prompt.action },
        ],
        response_format: zodResponseFormat(Reply, "review"),
        reasoning_effort: lowestEffort(model),
        [limit]: MAX_OUTPUT_TOKENS,
        ...(compatible ? {} : { store: false }),
      },
      { signal },
    );
  // A deployment or a gateway can give such a model any name.
  const withNewerLimit = (error: unknown) =>
    error instanceof OpenAI.BadRequestError && error.message.includes("max_completion_tokens")
      ? send("max_completion_tokens")
      : Promise.reject(error);
  try {
    // Local servers ignore the newer limit, and OpenAI's reasoning models reject the older.
    const response = await (compatible && !isOpenAiReasoner(model)
      ? send("max_tokens").catch(withNewerLimit)
      : send("max_completion_tokens"));
    const completion = completionOf(response);
    if (compatible && completion.kind === "text" && readOnlyPart(response, prompt)) {
      return { kind: "truncated", detail: "the prompt did not fit the server's context size." };
    }
    return completion;
  } catch (error) {
    return failure(error, client.apiKey);
  }
}

function completionOf(response: Partial<Sdk.ChatCompletion> | undefined): Completion {
  const choice = response?.choices?.[0];
  if (!choice?.message) return NOT_A_REPLY;
  const { message, finish_reason: finish } = choice;
  if (message.refusal) return { kind: "refused", detail: message.refusal };
  if (finish !== "stop") {
    const kind = finish === "content_filter" ? "refused" : "truncated";
    return { kind, detail: `finish reason ${finish}` };
  }
  return { kind: "text", text: message.content ?? "" };
}

// A local server may cut a prompt down to its context size and say nothing. Only its count shows it.
function readOnlyPart({ usage }: Sdk.ChatCompletion, prompt: Prompt): boolean {
  const tokens = usage?.prompt_tokens ?? 0;
  const characters = prompt.system.length + prompt.history.length + prompt.action.length;
  return tokens >= SMALLEST_CONTEXT_TOKENS && characters > tokens * MAX_CHARACTERS_PER_TOKEN;
}
