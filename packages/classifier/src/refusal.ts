const SIGNS =
  /content[_ ](?:filter|policy|management policy)|usage polic|cyber_policy|ResponsibleAIPolicy|^(?:refusal|sensitive|guardrail_intervened|SAFETY|PROHIBITED_CONTENT|BLOCKLIST|SPII|RECITATION)$/i;

/** Whether a provider's stop reason, error code or error message says that it declined the prompt, and did not fail. */
export const meansRefusal = (text: string | null | undefined): boolean => SIGNS.test(text ?? "");
