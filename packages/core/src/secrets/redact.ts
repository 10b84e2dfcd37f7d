const MASK = "[redacted]";

/** What the rule set lacks: values that are labelled as secrets, and a few forms. `$TOKEN` and `<token>` are no values. */
const LABELLED = [
  /(\b(?:bearer|authorization["']?:\s*["']?(?:basic|token))\s+)(?=[\w.~+/=-]*\d)[\w.~+/=-]{12,}/gi,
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

const STAND_IN_WORD =
  /postgres(?:ql)?|mysql|redis|minio|mongo|guest|root|admin|user|pass(?:word|wd)?|secret|token|key|api|test(?:ing)?|dev(?:elopment)?|local|dummy|fake|mock|example|sample|demo|invalid|wrong|placeholder|redacted|change|me|my|your|here|foo|bar|abc|x{3,}|12?3?4?5?6?7?8?9?0?|0+|[\W_]/gi;
const CODE = /^[a-z_$][\w$]*(?:\.[a-z_$][\w$]*)*[([]|^(?:process\.env|os\.environ|self|this)\./i;

/** A value such as `postgres`, `test1234` or `os.getenv(...)`, which guards nothing. */
const isStandIn = (value: string) => value.replace(STAND_IN_WORD, "") === "" || CODE.test(value);

/** Whether there is more to mask than the stand-ins that local servers, tests and code have in a secret's place. */
export async function hasSecret(given: string): Promise<boolean> {
  const text = LABELLED.reduce(
    (result, pattern) =>
      result.replace(pattern, (found, label: string) =>
        label !== "" && isStandIn(found.slice(label.length)) ? `${label}$X` : found,
      ),
    given,
  );
  return (await redact(text)) !== text;
}
