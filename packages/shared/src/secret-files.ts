/** Whether a file of no known kind holds a secret. A wrong yes costs a prompt, so this asks for more than masking does. */
import { isLoopback } from "./network.ts";
import { isStandIn } from "./secrets.ts";

/** Tokens that their issuer marks. They count by their form. */
const TOKEN =
  /(?:(?:gh[pousr]|npm|hf|shp(?:at|ca|pa|ss)|do[opr]_v1|[sr]k_live|whsec|sbp|gsk|lin_api|ntn|dckr_pat)_[A-Za-z\d]{20}|(?:github_pat_|glpat-|glrt-|pypi-AgE|sb_secret_|GOCSPX-|ya29\.|hvs\.|sk-(?:ant|proj|svcacct|or|live)-)[\w-]{20}|sk-(?=[A-Za-z]{0,32}\d)[A-Za-z\d]{32}|(?:xox[abeprs]|xapp)-[\w-]{10}|(?:AKIA|ASIA)[A-Z\d]{16}\b|AIza[\w-]{35}|SG\.[\w-]{16,32}\.[\w-]{16}|eyJ[\w-]{8,512}\.eyJ[\w-]{8,4096}\.[\w-]{8}|hooks\.slack\.com\/services\/T\w+\/B\w+\/\w{8}|AGE-SECRET-KEY-1\w{20}|AccountKey=[\w+/]{40}|PRIVATE KEY(?: BLOCK)?-----(?:\s|\\[rn]){1,64}(?!-)[\w+/=:-]{8})/g;
const BLANK = /x{8}|your[_-]?(?:api|token|key|secret|bot|own)/i;

const KINDS: readonly (readonly [RegExp, string])[] = [
  [/^(?:gh|github)/, "GitHub token"],
  [/^gl/, "GitLab token"],
  [/^A[KS]IA/, "AWS key"],
  [/^(?:xox|xapp|hooks)/, "Slack token"],
  [/^eyJ/, "JSON web token"],
  [/^(?:PRIVATE|AGE)/, "private key"],
  [/^(?:sk|rk|AIza|SG)/, "API key"],
];
/** {@link TOKEN} stops as soon as it is sure. */
const REST_OF_TOKEN = /[\w-]*/y;
const REST_OF_KEY = /[\w+/=]*(?:(?:\\[rn]|\s){1,64}(?=[\w+/=]{16}|[\w+/=]+(?:\\[rn]|\s)+-----END)[\w+/=]+){0,1024}/y;

/** A token starts a word. A colour code or an escape before it ends in a letter too. */
const IN_WORD = /(?<=\w)(?<!\\[nrt]|\[[\d;]{0,16}[mK]|%3D|%20)/y;

function matchAt(pattern: RegExp, text: string, at: number): RegExpExecArray | null {
  pattern.lastIndex = at;
  return pattern.exec(text);
}

/** The tokens in a text that count by their form, each whole, with its kind and place. */
export function tokensIn(text: string): { text: string; kind: string; at: number }[] {
  const tokens = [];
  for (let end = 0, found; (found = matchAt(TOKEN, text, end));) {
    const { 0: start, index } = found;
    end = index + 1;
    if (matchAt(IN_WORD, text, index) || BLANK.test(start)) continue;
    const rest = /^(?:PRIVATE|AccountKey)/.test(start) ? REST_OF_KEY : REST_OF_TOKEN;
    end = index + start.length + (matchAt(rest, text, index + start.length)?.[0].length ?? 0);
    const at = index + (/^PRIVATE KEY(?: BLOCK)?-----(?:\s|\\[rn])+|^AccountKey=/.exec(start)?.[0].length ?? 0);
    tokens.push({ text: text.slice(at, end), kind: KINDS.find(([sign]) => sign.test(start))?.[1] ?? "token", at });
  }
  return tokens;
}

const NAME = String.raw`(?:passw(?:or)?d|passphrase|[_.-]pass|pwd|secret|token|_auth|(?:api|access|secret|private|signing|encryption|master|app)[_.-]?key(?:_base)?)`;
const VALUE = String.raw`[^\s"'\x60<>;,\\]{8,512}`;
/** `name = "value"` in any language, `name: value` to the end of a line or a field, and `<name>value</name>`. */
const ASSIGNED = new RegExp(
  String.raw`${NAME}(?:["']?\]?[ \t]{0,32}(?:=>?|:=?|,)[ \t]{0,32}["'](${VALUE})["']|[ \t]{0,32}[=:>][ \t]{0,32}(${VALUE})(?=[;<]|[ \t]+#|[ \t\r]*$))|bearer ([\w.~+/=-]{20,512})`,
  "gim",
);
/** Such a token is a bookmark, or guards one form. */
const HARMLESS_NAME = /(?:page|next|continuation|sync|csrf|xsrf|cancel|public_?key|design)[_-]?$/i;
/** A variable, path, address, version, hash, cipher text or the name of a variable. */
const NO_LITERAL =
  /^(?:[$%{[(!@*&#~^./]|\w+:\/\/|v?\d+\.\d|(?:sha\d*|md5|pbkdf2\w*)[-:$]|ENC[[(]|[A-Z][A-Z\d]*(?:_[A-Z\d]+)+$)/;
const FOR_DEVELOPMENT =
  /(?<![a-z])(?:dev|local|test)(?![a-z])|develop|example(?!key)|change.?me|dummy|fake|placeholder|insecure|x{6}|\*{4}/i;
const LOGIN_IN_URL = /:\/\/[^\s/:@]{0,128}:([^\s/@"']{4,256})@([\w.-]+)/g;

const isLiteral = (value: string) => !NO_LITERAL.test(value) && !FOR_DEVELOPMENT.test(value) && !isStandIn(value);
/** Words alone are a label or a name in code. */
const looksRandom = (value: string) =>
  (/\d/.test(value) && /[a-z]/i.test(value)) || (value.match(/[a-z][A-Z]{2}/g)?.length ?? 0) > 1;
/** A name with no dot is a service beside this one, as in a compose file. */
const isRemote = (host: string) =>
  host.includes(".") && !isLoopback(host) && !/\.local(?:host)?$|^host\.docker\./.test(host);

/** In source code, a value counts only in quotes. */
export function holdsSecret(text: string, isSource = false): boolean {
  if (tokensIn(text).length > 0) return true;
  for (const { 1: quoted, 2: bare, 3: bearer, index } of text.matchAll(ASSIGNED)) {
    const value = quoted ?? bearer ?? (isSource ? undefined : bare);
    const before = text.slice(Math.max(0, index - 16), index);
    if (value && looksRandom(value) && isLiteral(value) && !BLANK.test(value) && !HARMLESS_NAME.test(before))
      return true;
  }
  for (const [, password = "", host = ""] of text.matchAll(LOGIN_IN_URL))
    if (isRemote(host) && isLiteral(password)) return true;
  return false;
}
