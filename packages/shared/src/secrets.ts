/** What secrets look like: by a variable's name, in any text, and in a file of a known kind. */

const CREDENTIAL =
  /(?:^|_)(?:TOKEN|SECRETS?|PASSWORD|PASSWD|PASS|PASSPHRASE|CREDENTIALS?|APIKEY|PAT|AUTH|DSN|COOKIE|JWT|BEARER|WEBHOOK)(?:_|\d*$)|_KEYS?(?:_ID|_BASE|_?\d+)?$|(?:PASSWORD|SECRET|(?:AUTH|API|ACCESS)TOKEN|(?:SECRET|ACCESS|PRIVATE)KEY|CONNECTION_?STRING)$|^MYSQL_PWD$|^(?:DATABASE|DB|POSTGRES|MONGO|MONGODB|REDIS)_UR[LI]$/i;
/** Says where a credential is or how it is used, without being one. */
const ABOUT_CREDENTIAL = /_(?:FILE|PATH|DIR|SOCK|COUNT|NAME|TYPE|MODE|LIMIT)$|^pass$/i;

export const isCredentialName = (name: string): boolean => CREDENTIAL.test(name) && !ABOUT_CREDENTIAL.test(name);

export const MASK = "[redacted]";

/** Values that are labelled as secrets, and a few forms. `$TOKEN` and `<token>` are no values. */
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

export const maskLabelled = (text: string): string =>
  LABELLED.reduce((result, pattern) => result.replace(pattern, `$1${MASK}`), text);

const STAND_IN_WORD =
  /postgres(?:ql)?|mysql|redis|minio|mongo|guest|root|admin|user|pass(?:word|wd)?|secret|token|key|api|test(?:ing)?|dev(?:elopment)?|local|dummy|fake|mock|example|sample|demo|invalid|wrong|placeholder|redacted|change|me|my|your|here|foo|bar|abc|x{3,}|12?3?4?5?6?7?8?9?0?|0+|[\W_]/gi;
const CODE = /^[a-z_$][\w$]*(?:\.[a-z_$][\w$]*)*[([]|^(?:process\.env|os\.environ|self|this)\./i;

/** A value such as `postgres`, `test1234` or `os.getenv(...)`, which guards nothing. */
export const isStandIn = (value: string): boolean => value.replace(STAND_IN_WORD, "") === "" || CODE.test(value);

/** Puts a variable in the place of each labelled value that is a stand-in. */
export const withoutStandIns = (text: string): string =>
  LABELLED.reduce(
    (result, pattern) =>
      result.replace(pattern, (found, label: string) =>
        label !== "" && isStandIn(found.slice(label.length)) ? `${label}$X` : found,
      ),
    text,
  );

const SIGNS = [
  // A value given to something named like a credential.
  /(?:token|secret|passw(?:or)?d|passphrase|api[-_]?key|access[-_]?key|credential|authorization|cookie)\w*["']?\s*[=:]\s*\S/i,
  /(?:^|\s)--?[\w-]*(?:token|secret|pass(?:word|phrase)?|key|auth)\s+\S/i,
  /\bbearer\s+\S/i,
  /:\/\/[^\s/@]*:[^\s/@]*@|(?:^|\s)(?:-u|--user)[\s=]*\S+:\S/,
  /\blogin\b.*\s-p/,
  // Well-known prefixes, and long runs of mixed letters and digits.
  /\b(?:sk-|[sr]k_live_|gh[pousr]_|github_pat_|glpat-|xox[a-z]-|AKIA|AIza|npm_|eyJ)[\w-]{8}/,
  /(?<![A-Za-z\d])(?=[A-Za-z]*\d)(?=\d*[A-Za-z])[A-Za-z\d]{20}/,
];

/** Errs towards yes, for where a wrong yes costs little. */
export const looksSecret = (text: string): boolean => SIGNS.some((sign) => sign.test(text));

/** A value that starts like a variable, a command or a placeholder is no literal. */
const LITERAL = String.raw`["']?[^\s"'$<{%!]`;
const PASSWORD_IN_URL = /:\/\/(?:[^\s/:@]*:[^\s/@$]+|[\w-]{20,})@/;
const TOKEN_SETTING = new RegExp(
  String.raw`^(?![ \t]*[#;]).*?(?:(?:_auth|authIdent|token|password)["']?[ \t]*[=:][ \t]*|authorization:[ \t]*\w+[ \t]+)${LITERAL}`,
  "im",
);
const SECRET_VARIABLE = new RegExp(String.raw`^[ \t]*(?:export )?\w*(?:TOKEN|SECRET|PASSWORD|_KEY)=${LITERAL}`, "m");

/** Whether a file of settings holds a login. */
export const holdsToken = (text: string): boolean => TOKEN_SETTING.test(text) || PASSWORD_IN_URL.test(text);

export function holdsPrivateKey(text: string): boolean {
  const isArmoured = /PRIVATE KEY(?: BLOCK)?-----|AGE-SECRET-KEY-|OpenVPN Static key/.test(text);
  // DER: a sequence that opens with a version number, where a certificate or a public key has another sequence.
  const header = text.charCodeAt(1) > 0x80 ? text.charCodeAt(1) - 0x80 + 2 : 2;
  const isDer = text.startsWith("0") && text.startsWith("\u0002\u0001", header);
  return isArmoured || isDer || /^[\w+/=-]{32,}\s*$/.test(text);
}

export const setsSecretVariable = (script: string): boolean => SECRET_VARIABLE.test(script);
