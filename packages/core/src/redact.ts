const MASK = "[redacted]";

/** What the rule set lacks: values that are labelled as secrets, and a few forms. `$TOKEN` and `<token>` are no values. */
const LABELLED = [
  /(\b(?:bearer|basic)\s+)(?=[\w.~+/=-]*\d)[\w.~+/=-]{12,}/gi,
  /((?:password|passwd|secret|token|api[_-]?key|access[_-]?key)["']?(?:=|:\s?)\s?["']?)(?![$<{[(])(?=[^\s"'&;]{0,64}\d)[^\s"'&;]{8,}/gi,
  /(--(?:password|token|secret|api-key)\s+["']?)(?![$<{[(-])[^\s"']{8,}/gi,
  /(:\/\/[^\s/:@]{0,128}:)(?![$<{[])[^\s/@]{4,256}(?=@)/g,
  /()(?<![\w-])eyJ[\w-]{8,}\.eyJ[\w-]{8,}\.[\w-]{8,}/g,
  /()\b(?:AKIA|ASIA)[A-Z\d]{16}\b/g,
  /()\b(?:sk-|AIza)(?=[\w-]{0,40}\d)[\w-]{32,}/g,
  /()-----BEGIN [A-Z ]{0,20}PRIVATE KEY-----\s+[\w+/=:,\s]{40}[^]*?(?:-----END [A-Z ]{0,20}PRIVATE KEY-----|$)/g,
  /(\b(?:password|passphrase|token|key) is\s+["'`]?)(?=\S{0,64}\d)[^\s"'`]{8,}/gi,
  /(\b[A-Z_]{0,40}(?:PASSWORD|PASSWD|_PWD)=["']?)(?![$<{[(])[^\s"'&;]{8,}/g,
  /(\bcurl\b[^\n]{0,200}? (?:-u|--user) ["']?[^\s:]{1,64}:)(?![$<{[])[^\s"']{4,}/g,
];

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

/** The part of {@link redact} that needs no waiting. */
export const maskLabelled = (text: string): string =>
  LABELLED.reduce((result, pattern) => result.replace(pattern, `$1${MASK}`), text);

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
