import type { Anthropic as Sdk } from "@anthropic-ai/sdk";
import type { Completion, ModelOptions, Prompt } from "../model.ts";
import { Reply } from "../reply.ts";
import { clientOptions, failure, MAX_OUTPUT_TOKENS, needs, NOT_A_REPLY } from "./client.ts";
import { lowestEffort } from "./families.ts";

export async function askAnthropic(options: ModelOptions, prompt: Prompt, signal: AbortSignal): Promise<Completion> {
  const { Anthropic } = await import("@anthropic-ai/sdk").catch(needs("@anthropic-ai/sdk"));
  const { zodOutputFormat } = await import("@anthropic-ai/sdk/helpers/zod").catch(needs("@anthropic-ai/sdk"));
  const client = new Anthropic(clientOptions(options, "https://api.anthropic.com"));
  try {
    // Not `parse`: it returns a refused or truncated reply as if it were whole.
    const message = await client.messages.create(
      {
        model: options.model,
        max_tokens: MAX_OUTPUT_TOKENS,
        system: [cached(prompt.system)],
        messages: [{ role: "user", content: [cached(prompt.history), { type: "text", text: prompt.action }] }],
        output_config: { format: zodOutputFormat(Reply), effort: lowestEffort(options.model) && "low" },
      },
      { signal },
    );
    return completionOf(message);
  } catch (error) {
    return failure(error, client.apiKey ?? client.authToken);
  }
}

function cached(text: string): Sdk.TextBlockParam {
  return { type: "text", text, cache_control: { type: "ephemeral" } };
}

function completionOf(message: Partial<Sdk.Message> | undefined): Completion {
  if (!Array.isArray(message?.content)) return NOT_A_REPLY;
  if (message.stop_reason !== "end_turn") {
    const kind = message.stop_reason === "refusal" ? "refused" : "truncated";
    return { kind, detail: `stop reason ${message.stop_reason}` };
  }
  const text = message.content.map((block) => (block.type === "text" ? block.text : "")).join("");
  return { kind: "text", text };
}
