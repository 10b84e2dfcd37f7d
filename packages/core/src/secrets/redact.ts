import { MASK, maskLabelled, withoutStandIns } from "@piexis/shared";

/** Every token that the rule set knows holds a long unbroken run of letters and digits. Loading it is slow. */
const MAY_HOLD_TOKEN = /[A-Za-z\d]{20}|(?:xox[a-z]|xapp|glpat|sk)-[\w-]{10}|PRIVATE KEY/;

async function tokenRanges(content: string): Promise<(readonly [number, number])[]> {
  const [{ lintSource }, { rules: preset }] = await Promise.all([
    import("@secretlint/core"),
    import("@secretlint/secretlint-rule-preset-recommend"),
  ]);
  // The text is not ours, so its comments may not switch the rules off.
  const rules = preset.map((rule) => ({ id: rule.meta.id, rule })).filter(({ id }) => !id.endsWith("filter-comments"));
  const { messages } = await lintSource({
    source: { content, filePath: "text", contentType: "text" },
    options: { config: { rules }, noPhysicFilePath: true },
  });
  return messages.map(({ range }) => range).toSorted(([one], [other]) => one - other);
}

/** Masks the secrets that can be recognised by their form or their label. */
export async function redact(given: string): Promise<string> {
  const text = maskLabelled(given);
  let masked = "";
  let done = 0;
  for (const [start, end] of MAY_HOLD_TOKEN.test(text) ? await tokenRanges(text) : []) {
    if (start >= done) masked += text.slice(done, start) + MASK;
    done = Math.max(done, end);
  }
  return masked + text.slice(done);
}

/** Whether there is more to mask than the stand-ins that local servers, tests and code have in a secret's place. */
export async function hasSecret(given: string): Promise<boolean> {
  const text = withoutStandIns(given);
  return (await redact(text)) !== text;
}
