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
const SECRET_NAME = /(?:TOKEN|SECRETS?|PASS(?:WORD|WD|PHRASE)?|_PWD|KEYS?|KEY_BASE|PAT|AUTH|CREDENTIALS?)_?\d*$/;
const PUBLIC_NAME = /PUBLI[CS]|(?:^|_)(?:ID|SHA|HASH|COMMIT|VERSION|HOST|NAME)$/;
/** A number, a path, an address, a host's name or a reference to another variable. */
const NO_SECRET = /^(?:[\d.:]+$|~?\.{0,2}\/[\w.-]+\/|\$[{(A-Z]|\w+:\/\/|(?:[a-z\d-]+\.)+[a-z]{2,8}(?::\d+)?$)/;
const RANDOM_RUN = /(?<![A-Za-z\d])(?=[A-Za-z]*\d)(?=\d*[A-Za-z])[A-Za-z\d]{20}/;
const PASSWORD_IN_ADDRESS =
  /:\/\/[^\s/:@]*:([^\s/@]+)@|(?:^|[;?&\s])(?:password|pwd|token|key|secret|sig)=([^\s;&]+)/gi;

const isDistinct = (value: string) => value.length >= (isStandIn(value) ? DISTINCT_LENGTH : MIN_LENGTH);

/** In a credential file, a long random value is a secret whatever it is called. In the environment, many are not. */
function secretsOf(given: string, value: string, inFile: boolean): Named[] {
  const name = given
    .replace(/([a-z])([A-Z])/g, "$1_$2")
    .replace(/\W/g, "_")
    .toUpperCase();
  const parts = [...value.matchAll(PASSWORD_IN_ADDRESS)].map(([, login, field]) => login ?? field ?? "");
  const isRandom = (inFile || isCredentialName(name)) && RANDOM_RUN.test(value) && !PUBLIC_NAME.test(name);
  const isNamedSo = SECRET_NAME.test(name) && isCredentialName(name) && !/PUBLI[CS]/.test(name);
  const isWhole = parts.length === 0 && !NO_SECRET.test(value) && (isNamedSo || isRandom);
  const found = isWhole ? [value] : [...parts, ...tokensIn(value).map(({ text }) => text)];
  return found.filter(isDistinct).map((secret) => [secret, given]);
}

export const secretsOfEnvironment = (env: Readonly<Record<string, string | undefined>>): Named[] =>
  Object.entries(env).flatMap(([name, value = ""]) => (value.length < MIN_LENGTH ? [] : secretsOf(name, value, false)));

/** `name = value`, `"name": "value"` and their kin. */
const SETTING = /(?<![\w.-])([\w.-]{1,64})["']?[ \t]{0,8}[=:][ \t]{0,8}(?:"([^"\n]+)"|'([^'\n]+)'|([^\s"'{[,]+))/g;
/** A line of a key, or a file that is only one. */
const BARE = /^[\w+/=-]{32,}(?=\r?$)/gm;

const isEnvironmentFile = (path: string): boolean =>
  /(?:^|\.)env(?:rc)?(?:[._-]|$)|^\.dev\.vars|^\.flaskenv/i.test(basename(path));

export const textAt = (path: string): string => attempt(() => localFiles.readText(path, MAX_FILE_BYTES)) ?? "";

export function secretsOfFile(path: string): Named[] {
  const text = textAt(path);
  const isEnvironment = isEnvironmentFile(path);
  // Line by line, a value is found in a comment too, and where a later one replaces it.
  const lines = [...text.matchAll(SETTING)].map(([, name = "", ...values]) => [name, values.find(Boolean)] as const);
  const named = [...lines, ...(isEnvironment ? Object.entries(parseEnv(text)) : [])];
  const settings = named.flatMap(([name, value = ""]) => secretsOf(name, value, isEnvironment));
  if (isEnvironment) return settings;
  const bare = [...(text.match(BARE) ?? []), ...tokensIn(text).map((token) => token.text)];
  return [...bare.map((value): Named => [value, basename(path)]), ...settings];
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
