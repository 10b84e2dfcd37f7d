// What the APIs do not tell about a model, by its name. A gateway may put a vendor before that.

const REASONS_AT_OPENAI = /^(?:openai\/)?(?:o\d|gpt-(?:[5-9]|\d\d)(?![\db]))/;
const ALWAYS_THINKS = [
  /^(?:anthropic\/)?claude-(?:fable|mythos|(?:opus|sonnet)-5-[5-9](?!\d))/,
  /^(?:openai\/)?(?:o3(?!-pro)|o4-mini|gpt-[\d.]+-(?:astra|cyber)|gpt-6\.\d+-sol)(?:-|$)/,
  /^(?:\w+\/)?(?:gpt-oss|gemini-[\d.]+-pro)/,
];
const FIRST_GPT_5 = /^(?:openai\/)?gpt-5(?:-mini|-nano)?(?:-[\d-]+)?$/;

/** Such a model rejects `max_tokens`, at whatever address it is served. */
export const isOpenAiReasoner = (model: string): boolean => REASONS_AT_OPENAI.test(model);

/** Only for a model that cannot turn thinking off. On others the setting could turn it on, or be rejected. */
export function lowestEffort(model: string): "minimal" | "low" | undefined {
  if (FIRST_GPT_5.test(model)) return "minimal";
  return ALWAYS_THINKS.some((family) => family.test(model)) ? "low" : undefined;
}
