// Which values of an environment or a credential file are secrets. A wrong mask misleads the agent, so most are not.
import { basename } from "node:path";
import { parseEnv } from "node:util";
import { attempt, isCredentialName, isStandIn, tokensIn } from "@piexis/shared";
import { localFiles } from "@piexis/shared/disk";

/** A secret, and what its marker calls it. */
export type Named = readonly [value: string, name: string];

const MAX_FILE_BYTES = 1024 * 1024;
const MIN_LENGTH = 8;
/** From this length on, even `my-local-test-secret` is no word that another text would hold by chance. */
const DISTINCT_LENGTH = 16;
/** What follows the word that says what a variable is, as in `API_KEY_PROD_2`. */
const VARIANT =
  /(?:_(?:PROD|PRODUCTION|LIVE|STAGE|STAGING|DEV|TEST|LOCAL|OLD|NEW|BASE|DATA|B64|BASE64|V?\d+)){0,4}\d*$/;
const SECRET_NAME =
  /(?:TOKEN|SECRETS?|(?<!BY|COM)PASS(?:WORD|WD|PHRASE)?|_PWD?|(?:API|ACCESS|SECRET|PRIVATE|MASTER|SIGNING|ENCRYPTION)_?KEYS?|MNEMONIC|SEED_PHRASE)$/;
/** With a few words for its value, such a name is a setting: `SORT_KEY=created_at`. */
const VAGUE_NAME = /(?:KEYS?|(?:^|_)PAT|AUTH|CREDENTIALS?|SALT|PEPPER)$/;
const WORDS = /^(?=.{0,20}$)[a-z]{1,12}(?:[ _.,:-][a-z]{1,12})*(?:[_.:-]v?\d{1,4})?$/i;
const PUBLIC_NAME = /PUBLI[CS]|(?:^|_)(?:ID|SHA|HASH|COMMIT|VERSION|HOST|NAME|TAG|ADDRESS|BUCKET|ARN|PRICE)$/;
/** A number, a short word, a blank to fill in, or a reference to another variable. */
const NO_SECRET = /^(?:[\d.:]+$|[\W_xX]+$|[A-Z]?[a-z]{1,12}$|<.*>$|(?:your|YOUR)[ _-]|\$(?:[{(]|[A-Z][A-Z\d_]*\b))/;
/** A path, an address, or the name of a host or a file. */
const PLACE = /^(?:[~.]\.?\/|\/[\w.-]+\/|[A-Z]:\\|[\w+]+:\/\/|[a-z\d_./-]+\.(?:[a-z]{2,8}|p8|p12)(?::\d+)?$)/;
/** It can start with a slash too. */
const BASE64 = /^(?=.*[A-Z])(?:[A-Za-z\d+/]{40}|[A-Za-z\d+/]{20,}==?)$/;
const RANDOM_RUN = /(?<![A-Za-z\d])(?=[A-Za-z]*\d)(?=\d*[A-Za-z])[A-Za-z\d]{20}/;
/** The password or the token in an address, a connection string or a header. */
const PART =
  /:\/\/(?:[^\s/:@]*:(?!\d+[/?])([^\s"]{1,256}?)|(\w{20,256}))@(?![^\s/@,]{0,256}@)|(?:^|[;?&\s])(?:\w{1,16}[_-]|api|account)?(?:password|pwd|token|key|secret|sig)=([^\s;&]+)|^(?:bearer|basic) (\S+)$/gi;
/** Whoever knows such an address may use it. */
const SECRET_ADDRESS = /HOOK|RPC/;
const LAST_SEGMENT = /(?<=\w\/)[\w-]{20,}$/;

const firstGroups = (text: string, pattern: RegExp) =>
  [...text.matchAll(pattern)].flatMap((groups) => groups.slice(1).find(Boolean) ?? []);
const isDistinct = (value: string) =>
  value.length >= (isStandIn(value) ? DISTINCT_LENGTH : MIN_LENGTH) && !NO_SECRET.test(value);
/** A driver prints a password as it is, and not as an address spells it. */
const partsOf = (text: string) =>
  firstGroups(text, PART).flatMap((part) => [part, attempt(() => decodeURIComponent(part)) ?? part]);

/** In a credential file, a long random value is a secret whatever it is called. In the environment, many are not. */
function secretsOf(given: string, value: string, inFile: boolean): Named[] {
  const name = given
    .replace(/([a-z])([A-Z])/g, "$1_$2")
    .replace(/\W/g, "_")
    .toUpperCase()
    .replace(VARIANT, "");
  const parts = [...partsOf(value), ...((SECRET_ADDRESS.test(name) && LAST_SEGMENT.exec(value)) || [])];
  const isRandom = (inFile || isCredentialName(name)) && RANDOM_RUN.test(value);
  const isNamedSo = SECRET_NAME.test(name) || (VAGUE_NAME.test(name) && !WORDS.test(value));
  const isPlace = PLACE.test(value) && !BASE64.test(value);
  const isWhole = parts.length === 0 && !isPlace && !PUBLIC_NAME.test(name) && (isNamedSo || isRandom);
  const found = isWhole ? [value] : [...parts, ...tokensIn(value).map(({ text }) => text)];
  return found.filter(isDistinct).map((secret) => [secret, given]);
}

export const secretsOfEnvironment = (env: Readonly<Record<string, string | undefined>>): Named[] =>
  Object.entries(env).flatMap(([name, value = ""]) => (value.length < MIN_LENGTH ? [] : secretsOf(name, value, false)));

/** `name = value`, `"name": "value"` and their kin. */
const SETTING =
  /(?<![\w.-])([\w.-]{1,64})["']?[ \t]{0,8}[=:][ \t]{0,8}(?:"((?:\\.|[^"\\\n]){1,8192})"|'([^'\n]+)'|([^\s"'{[,]+))/g;
/** A line of a key, a password in `.netrc` or `.pgpass`, or a file that is only one. */
const BARE =
  /^([\w+/=-]{32,})\r?$|\bpassword[ \t]+([^\s=:]\S*)|^[^\s:]+:(?:\d+|\*):[^\s:]+:[^\s:]+:(.+)|(?<![^])([^\s:="]+)\s*(?![^])/gm;

const isEnvironmentFile = (path: string): boolean =>
  /(?:^|\.)env(?:rc)?(?:[._-]|$)|^\.dev\.vars|^\.flaskenv/i.test(basename(path));

export const textAt = (path: string): string => attempt(() => localFiles.readText(path, MAX_FILE_BYTES)) ?? "";

export function secretsOfFile(path: string): Named[] {
  const text = textAt(path);
  const isEnvironment = isEnvironmentFile(path);
  // Line by line, a value is found in a comment too, and where a later one replaces it.
  const lines = [...text.matchAll(SETTING)].map(
    ([, name = "", quoted, ...others]) =>
      [name, quoted?.replace(/\\(["\\$/])/g, "$1") ?? others.find(Boolean)] as const,
  );
  const named = [...lines, ...(isEnvironment ? Object.entries(parseEnv(text)) : [])];
  const settings = named.flatMap(([name, value = ""]) => secretsOf(name, value, isEnvironment));
  if (isEnvironment) return settings;
  const bare = [...firstGroups(text, BARE), ...partsOf(text), ...tokensIn(text).map((token) => token.text)];
  return [...bare.filter(isDistinct).map((value): Named => [value, basename(path)]), ...settings];
}

/** The variables of an environment file, and whether each has a value. A stray line of a key is no name. */
export function variablesIn(path: string): Record<string, boolean> | undefined {
  if (!isEnvironmentFile(path)) return undefined;
  const named = Object.entries(parseEnv(textAt(path))).filter(
    ([name]) => /^\w{1,64}$/.test(name) && !RANDOM_RUN.test(name),
  );
  return Object.fromEntries(
    named
      .filter(([name, value]) => value || /^[^a-z]+$|^[^A-Z]+$/.test(name))
      .map(([name, value]) => [name, Boolean(value)]),
  );
}
