import { MASK, maskLabelled, withoutStandIns } from "@piexis/shared";
import type { Span } from "@piexis/shell-analyzer";

/** Every token that the rule set knows holds a long unbroken run of letters and digits. Loading it is slow. */
const MAY_HOLD_TOKEN = /[A-Za-z\d]{20}|(?:xox[a-z]|xapp|glpat|sk)-[\w-]{10}|PRIVATE KEY/;

/** Puts a mark in the place of each span. */
export function replaceSpans(text: string, marks: readonly { span: Span | undefined; mark: string }[]): string {
  let result = "";
  let done = 0;
  for (const { span, mark } of marks.toSorted((one, other) => (one.span?.start ?? 0) - (other.span?.start ?? 0))) {
    if (span === undefined || span.end <= Math.max(done, span.start)) continue;
    if (span.start >= done) result += text.slice(done, span.start) + mark;
    done = span.end;
  }
  return result + text.slice(done);
}

async function tokenSpans(content: string): Promise<Span[]> {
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
  return messages.map(({ range: [start, end] }) => ({ start, end }));
}

/** Masks the secrets that can be recognised by their form or their label. */
export async function redact(given: string): Promise<string> {
  const text = maskLabelled(given);
  const marks = MAY_HOLD_TOKEN.test(text) ? (await tokenSpans(text)).map((span) => ({ span, mark: MASK })) : [];
  return replaceSpans(text, marks);
}

/** Whether there is more to mask than the stand-ins that local servers, tests and code have in a secret's place. */
export async function hasSecret(given: string): Promise<boolean> {
  const text = withoutStandIns(given);
  return (await redact(text)) !== text;
}
