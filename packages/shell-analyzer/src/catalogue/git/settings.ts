import type { GitSetting } from "@piexis/shared";
import type { Call, Word } from "../../specs/spec.ts";
import { canonicalKey } from "./config-file.ts";

/** A part of Git's work at which a configured program may start. */
export type Stage = "index" | "diff" | "network" | "sign" | "merge" | "editor" | "hooks";

const IDLE = /^(|:|true|false|cat|\/(usr\/)?bin\/(true|false|cat))$/;
const PAGER = /^(|cat|false|less( -[A-Z]+)*|more)$/;
const USUAL_HELPER =
  /^(|store|cache( --timeout[= ]\d+)?|osxkeychain|libsecret|wincred|manager(-core)?|!(\/usr(\/local)?\/bin\/|\/opt\/homebrew\/bin\/)?(gh|glab) auth git-credential)$/;
const PLAIN_SSH =
  /^ssh( -[46qvT]+| -[ip] [\w~./-]+| -F \/dev\/null| -o ?(BatchMode|IdentitiesOnly|ConnectTimeout)[= ]\w+)*$/;

/** Keys that name a program, with the values that are known to start nothing unusual. */
const PROGRAMS: readonly (readonly [stage: Stage, key: RegExp, harmless: RegExp])[] = [
  ["index", /^core\.fsmonitor$/, /^(|true|false|yes|no|on|off|0|1)$/i],
  [
    "index",
    /^filter\..*\.(clean|smudge|process)$/,
    /^(|cat|git[- ]lfs (clean|smudge|filter-process)( --skip| --| %f)*)$/,
  ],
  ["index", /^lfs\.(extension|customtransfer)\./, IDLE],
  ["diff", /^diff\.(external|.*\.(command|textconv))$/, IDLE],
  ["network", /^core\.sshcommand$/, PLAIN_SSH],
  ["network", /^credential\.(.*\.)?helper$/, USUAL_HELPER],
  ["network", /^(core\.(askpass|gitproxy|alternaterefscommand)|remote\..*\.(uploadpack|receivepack|vcs))$/, IDLE],
  ["network", /^protocol\.(ext\.)?allow$/, /^never$/],
  ["network", /^submodule\..*\.update$/, /^[^!]*$/],
  ["sign", /^gpg\.(.*\.)?(program|defaultkeycommand)$/, /^(gpg2?|gpgsm|ssh-keygen)$/],
  ["merge", /^merge\..*\.driver$/, IDLE],
  ["editor", /^(core|sequence)\.editor$/, IDLE],
  ["hooks", /^(hook\..*\.command|trailer\..*\.(cmd|command)|gc\.recentobjectshook)$/, IDLE],
];
const MAY_NAME_A_PROGRAM =
  /^(core\.[fsage]|filter|lfs|diff|cred|protocol|submodule|gpg|merge|seq|hook|trailer|gc)|(pack|vcs)$/;

const programRule = (key: string) => PROGRAMS.find(([, pattern]) => pattern.test(key));

/** The first of these settings that would start a program at one of the stages. */
export function programAmong(settings: readonly GitSetting[], stages: readonly Stage[]): GitSetting | undefined {
  return settings.find(({ key, value }) => {
    const rule = MAY_NAME_A_PROGRAM.test(key) ? programRule(key) : undefined;
    return rule !== undefined && stages.includes(rule[0]) && !rule[2].test(value);
  });
}

const ROUTINE = new RegExp(
  `^(${[
    "(user|author|committer|color|advice|column|i18n|rerere|status|grep|feature|index|pack|checkout|versionsort)\\..*",
    "core\\.(autocrlf|eol|safecrlf|filemode|ignorecase|quotepath|abbrev|whitespace|longpaths|commentchar|symlinks)",
    "core\\.(precomposeunicode|preloadindex|untrackedcache|compression|sparsecheckout(cone)?|commitgraph)",
    "branch\\.(sort|autosetup\\w+|.*\\.(merge|rebase|description))",
    "pull\\.(rebase|ff)|push\\.(default|autosetupremote|followtags)|fetch\\.(prune|parallel|writecommitgraph)",
    "merge\\.(ff|conflictstyle|renames|renamelimit|log|stat|autostash)|rebase\\.(autostash|autosquash|stat|updaterefs)",
    "diff\\.(algorithm|renames|renamelimit|context|noprefix|mnemonicprefix|colormoved|indentheuristic|ignoresubmodules)",
    "log\\.(date|decorate|follow|abbrevcommit|mailmap)|blame\\.(date|ignorerevsfile|coloring)|tag\\.(sort|gpgsign)",
    "commit\\.(gpgsign|verbose|cleanup)|init\\.defaultbranch|gc\\.auto|maintenance\\.auto|protocol\\.version",
    "http\\.(postbuffer|version|lowspeed\\w+)|credential\\.interactive|apply\\.whitespace",
  ].join("|")})$`,
);

/** Whether a setting runs nothing and sends nothing elsewhere. `value` is `undefined` if it is computed. */
export function isRoutine(key: string, value: string | undefined): boolean {
  if (ROUTINE.test(key)) return true;
  // Git also takes an address where it expects the name of a remote.
  return /^branch\..*\.(push)?remote$/.test(key) && value !== undefined && /^(\.|\w[\w-]*)$/.test(value);
}

/** Reads `key=value`. The value is `undefined` if it is computed, and the key is empty if that is. */
function parseOverride(word: Word): { key: string; value: string | undefined } {
  const equals = word.prefix.indexOf("=");
  if (equals < 0) return { key: word.literal ? canonicalKey(word.text) : "", value: "true" };
  return {
    key: canonicalKey(word.text.slice(0, equals)),
    value: word.literal ? word.text.slice(equals + 1) : undefined,
  };
}

/** The values of Git's own `-c`. Subcommands list their `-c` under its long name, or with no value. */
export const overrideWords = (call: Call): Word[] =>
  call.options.flatMap(({ name, values }) => (name === "-c" ? values : []));

export const overrides = (call: Call): GitSetting[] =>
  overrideWords(call)
    .map(parseOverride)
    .map(({ key, value }) => ({ key, value: value ?? "" }));

function isHarmless(key: string, value: string | undefined): boolean {
  if (isRoutine(key, value)) return true;
  if (key === "safe.directory") return true;
  if (value === undefined) return false;
  if (key === "log.showsignature") return value === "false";
  if (key === "core.pager" || key.startsWith("pager.")) return PAGER.test(value);
  // An alias is judged where it is used.
  return key.startsWith("alias.") || (programRule(key)?.[2].test(value) ?? false);
}

/** Judges a `key=value` that is given on the command line. */
export function checkOverride(call: Call, word: Word): void {
  const { key, value } = parseOverride(word);
  if (key === "core.hookspath") call.emit({ kind: "bypass", note: "replaces the repository's hooks" }, word);
  else if (/^http\.(.*\.)?sslverify$/.test(key)) call.emit({ kind: "bypass", note: "skips certificate checks" }, word);
  else if (!isHarmless(key, value)) call.unknown(`sets ${key || "a key"}, which can change what Git runs`, word);
}

/** Variables that stand for a setting, or that are safe only with some values. */
const VARIABLES: readonly (readonly [name: string, harmless: RegExp])[] = [
  ["GIT_ASKPASS", IDLE],
  ["GIT_EXTERNAL_DIFF", IDLE],
  ["GIT_SSH_COMMAND", PLAIN_SSH],
  ["GIT_CONFIG_GLOBAL", /^\/dev\/null$/],
  ["GIT_CONFIG_SYSTEM", /^\/dev\/null$/],
  ["GIT_TRACE", /^(0|1|2|true|false)$/],
];

export function checkVariables(call: Call): void {
  for (const [name, harmless] of VARIABLES) {
    const word = call.variable(name);
    if (word && !(word.literal && harmless.test(word.text))) call.unknown(`sets ${name}, which changes what Git runs`);
  }
}

export const ENVIRONMENT = `GIT_LFS_SKIP_SMUDGE GIT_CONFIG_NOSYSTEM GIT_NO_REPLACE_OBJECTS GIT_NO_LAZY_FETCH GIT_ADVICE GCM_INTERACTIVE
  FILTER_BRANCH_SQUELCH_WARNING
  ${VARIABLES.map(([name]) => name).join(" ")}`;
