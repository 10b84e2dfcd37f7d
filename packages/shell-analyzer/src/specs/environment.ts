import { isLoopback, memoise } from "@piexis/shared";
import type { Step } from "../bash/step.ts";
import { STEERS_SHELL, TOOLCHAIN_HOME } from "../bash/variables.ts";
import { INHERITED_PATH } from "../model/content.ts";
import { makeWord, type ShellWord, valueOf } from "../model/word.ts";
import { isDatabaseSetting } from "../projects/addresses.ts";
import { checkTests } from "../projects/tests.ts";
import { isToolchainFolder } from "./local-tools.ts";
import type { Paths } from "./paths.ts";
import type { Call, Spec } from "./spec.ts";
import { addUnknown } from "./unknown.ts";

const anyOf = (names: string): RegExp =>
  new RegExp(`^(?:${names.trim().split(/\s+/).join("|").replaceAll("*", "\\w*")})$`);

const HARMLESS =
  anyOf(`CI NO_COLOR FORCE_COLOR CLICOLOR* COLORTERM TERM COLUMNS LINES LANG LANGUAGE LC_* TZ DEBUG VERBOSE
  QUIET LOG_LEVEL NODE_ENV NODE_NO_WARNINGS RUST_LOG RUST_BACKTRACE CARGO_TERM_* PYTHONUNBUFFERED PYTHONDONTWRITEBYTECODE
  PYTHONIOENCODING PYTHONUTF8 PYTHONHASHSEED GIT_TERMINAL_PROMPT GIT_OPTIONAL_LOCKS GIT_MERGE_AUTOEDIT GIT_AUTHOR_*
  GIT_COMMITTER_* DEBIAN_FRONTEND DO_NOT_TRACK SOURCE_DATE_EPOCH TIMEFORMAT IFS PWD OLDPWD`);
const VIEWER = anyOf("PAGER *_PAGER MANPAGER EDITOR VISUAL GIT_EDITOR GIT_SEQUENCE_EDITOR BROWSER");
const IDLE_PROGRAM = /^(?:|cat|true|false|:|none)$/;

/** Variables that load code, choose the program that runs, or say where it connects or finds its settings. */
const STEERING =
  anyOf(`PATH HOME SHELL ENV BASH* SHELLOPTS PS4 ZDOTDIR XDG_* LD_* DYLD_* GCONV_PATH LOCPATH NLSPATH GLIBC_TUNABLES
  MALLOC_* POSIXLY_CORRECT GIT_* SSH_* LESS* OPENSSL_* SSL_CERT_* SSLKEYLOGFILE *_CA_BUNDLE NODE_OPTIONS NODE_PATH NODE_EXTRA_CA_CERTS
  NODE_TLS_* BUN_OPTIONS BUN_CONFIG_* [Nn][Pp][Mm]_[Cc][Oo][Nn][Ff][Ii][Gg]_* PNPM_* pnpm_config_* YARN_* COREPACK_* PYTHONHOME PYTHONSTARTUP
  PYTHONUSERBASE PYTHONBREAKPOINT PYTHONWARNINGS PYTEST_ADDOPTS PYTEST_PLUGINS PIP_* UV_*INDEX* UV_PYTHON PERL* RUBYOPT RUBYLIB GEM_* BUNDLE_* PHPRC PHP_INI_*
  *JAVA_OPTIONS JAVA_TOOL_OPTIONS JAVA_HOME *_OPTS CLASSPATH DOTNET_STARTUP_HOOKS COR*_PROFILER* ERL_*FLAGS ELIXIR_ERL_OPTIONS CC CXX CPP LD AR AS
  *FLAGS MAKE MAKEFILES CMAKE_*LAUNCHER CMAKE_*COMPILER CMAKE_TOOLCHAIN_FILE RUSTC RUSTDOC RUSTFMT RUSTUP_HOME CARGO CARGO_HOME CARGO_ALIAS_* CARGO_BUILD_RUST*
  CARGO_REGISTR* GOPROXY GOROOT GOENV GOTOOLCHAIN GOCACHEPROG GOINSECURE *_WRAPPER *_RUNNER *_LINKER *_COMMAND *_CMD *_SHELL *_BINARY_PATH *ASKPASS
  *_PROXY *_proxy KUBECONFIG DOCKER_HOST DOCKER_CONTEXT AWS_PROFILE *CONFIG_PATH *CONFIG_FILE *CONFIG_DIR
  SIMPLE_BACKUP_SUFFIX VERSION_CONTROL TAPE AWKPATH AWKLIBPATH MAGIC GZIP BZIP2 XZ_* ZIPOPT`);
/** Settings of those variables that only tune. */
const TUNING =
  /^(?:\s*(?:--max[-_]old[-_]space[-_]size=\d+|--experimental-vm-modules|--no-warnings|--no-deprecation|--enable-source-maps|--trace-[a-z-]+|-[DAW] ?warnings|-Xm[sx]\d+[kKmMgG]|-O[0-3sg]|-g\d?|-fsanitize=[a-z,]+|-fno-omit-frame-pointer|-std=[a-z+\d]+|-W(?:all|extra|error)|-j\d+|-count=\d+|-mod=(?:mod|vendor|readonly)|-buildvcs=false)(?=\s|$))+\s*$/;

/** Settings that choose among the toolchains that are installed on the machine. */
const TOOLCHAIN =
  /^(?:(?:CC|CXX)=(?:cc|c\+\+|gcc|g\+\+|clang(?:\+\+)?)(?:-\d+)?|JAVA_HOME=(?:\/usr\/lib\/jvm|\/Library\/Java\/JavaVirtualMachines|\/opt\/homebrew\/opt|\/Applications\/Android Studio\.app)(?:\/\w[\w.@+-]*)+\/?)$/;

const SWITCHES_OFF = anyOf("HUSKY LEFTHOOK HK OVERCOMMIT");
const SKIPS = anyOf(
  "SKIP HUSKY_SKIP_HOOKS LEFTHOOK_EXCLUDE HK_SKIP_* OVERCOMMIT_DISABLE SKIP_SIMPLE_GIT_HOOKS PREK_SKIP PRE_COMMIT_ALLOW_NO_CONFIG",
);
const ADDRESS = /:\/\/(?:[^/@\s]*@)?([^/\s]*)/g;

const acceptedBy = memoise(anyOf);

/** Where a version manager finds its scripts, its hooks and the tools that it puts on the `PATH`. */
const MANAGER_PLACE =
  /^(?:NVM|SDKMAN|ASDF|FNM|GVM|VOLTA|CONDA|MAMBA|(?:PY|RB|NOD|GO|J)ENV|rvm)_(?:\w+_)?(?:DIR|ROOT|HOME|PATH|EXE|path)$/;

const isUsualHome = ({ run }: Step, name: string, { text }: ShellWord): boolean =>
  TOOLCHAIN_HOME.test(name) &&
  (text === `${run.home}/.${name.split("_")[0]?.toLowerCase()}` || (text !== "" && text === run.env?.[name]));

/** The variables that the text has put into the environment. A manager lives in the shell, and needs no export. */
function exportedBy({ state, command }: Step): (readonly [string, ShellWord])[] {
  const found: (readonly [string, ShellWord])[] = [];
  for (const [name, { exported, inherited, value }] of state.variables) {
    if ((exported || MANAGER_PLACE.test(name)) && !inherited && (value ?? name === "PATH"))
      found.push([name, makeWord(value ?? [], command.span)]);
  }
  return found;
}

/** A version manager's shell text is not read. It calls programs by name, so the shell must be as the user has it. */
export function checkActivation(step: Step): void {
  const isUsual = (name: string, word: ShellWord) =>
    isUsualHome(step, name, word) || (name === "PATH" && findsOnlyInstalled(step, word));
  for (const [name, word] of exportedBy(step))
    if (!isUsual(name, word) && steersPrograms(name, word.literal ? word.text : undefined))
      addUnknown(step, `sets ${name}, which could change what a version manager runs`, word);
  if (step.state.functions.size > 0)
    addUnknown(step, "defines a function, which a version manager could call", undefined, step.frame.origin);
}

/** Holds a command for the variables that could change what it does. Its other effects must be known by now. */
export function checkEnvironment(step: Step, paths: Paths, call: Call, spec?: Spec): void {
  // What a command only passes on is judged where it arrives.
  const passesOn = step.launches && !step.actions.some(({ kind }) => kind === "unknown");
  const judgesDatabases = checkTests(step, call) || passesOn;
  const variables = exportedBy(step);
  if (variables.length === 0) return;
  step.run.budget.spend("words", variables.length);
  step.command.environment = variables.map(([name, word]) => `${name}=${word.text}`);
  const runs = step.actions.some(({ kind }) => kind === "run" || kind === "unknown");
  const onlyFiles = step.actions.every(({ kind }) => ["list", "read", "write", "delete"].includes(kind));
  const ownPrefix = step.command.words[0]?.toUpperCase() ?? "";

  for (const [name, word] of variables) {
    if (skipsHooks(name, word)) {
      if (!onlyFiles) step.add({ kind: "bypass", note: `switches off Git hooks with ${name}` });
      continue;
    }
    if (isHarmless(name, word) || (spec?.environment && acceptedBy(spec.environment).test(name))) continue;
    if (judgesDatabases && word.literal && isDatabaseSetting(name, word.text)) continue;
    if (name === "PATH" && findsOnlyInstalled(step, word)) continue;
    if (isUsualHome(step, name, word)) continue;
    const steers = STEERING.test(name) || VIEWER.test(name) || MANAGER_PLACE.test(name);
    if (!steers && runs) checkSetting(step, paths, name, word);
    // What was set for a whole script or pipeline is not aimed at each `rm` and `tail` in it.
    const bystander =
      onlyFiles && !step.prefixed.includes(name) && !name.startsWith(ownPrefix) && !/OPT|CONFIG|RC$/.test(name);
    if (steers || !(runs || bystander || step.launches))
      addUnknown(step, `sets ${name}, which could change what the program does`, word);
  }
}

/** Whether a `PATH` only adds the folders in which toolchains are usually installed. */
function findsOnlyInstalled({ run }: Step, word: ShellWord): boolean {
  const pieces = valueOf(word);
  if (pieces.some(({ content }) => content && content !== INHERITED_PATH)) return false;
  const folders = pieces
    .map(({ content, text }) => (content ? "\0" : text))
    .join("")
    .split(":");
  const isUsual = (folder: string) => isToolchainFolder(folder, run.home) && !run.disk.changed(folder);
  return folders.includes("\0") && folders.every((folder) => folder === "\0" || isUsual(folder));
}

/** Variables that say which files or servers a tool works on, and those whose value a shell evaluates. */
const AIMS = anyOf(`IFS PWD OLDPWD CDPATH GLOBIGNORE TMPDIR PYTHONPATH GH_HOST GH_REPO GOPATH GOMODCACHE GOCACHE GOWORK
  CARGO_TARGET_* COMPOSE_FILE DOCKER_CONFIG CONTAINER_HOST TAR_OPTIONS GREP_OPTIONS UNZIP* CURL_HOME WGETRC
  RANDOM SRANDOM OPTIND HISTCMD SECONDS LINENO`);

/** Whether a variable from a file could change what the shell or a program does, and is not just a setting. */
export function steersPrograms(name: string, text: string | undefined): boolean {
  const word = { text: text ?? "", literal: text !== undefined };
  if (name === "PYTHONPATH" && /^(?:\.|(?:\.\/)?\w[\w/-]*)$/.test(word.text)) return false;
  if (AIMS.test(name) || TOOLCHAIN_HOME.test(name) || skipsHooks(name, word)) return true;
  return !isHarmless(name, word) && [STEERING, VIEWER, STEERS_SHELL, MANAGER_PLACE].some((names) => names.test(name));
}

type Assigned = Pick<ShellWord, "text" | "literal">;

function skipsHooks(name: string, { text, literal }: Assigned): boolean {
  return SKIPS.test(name) || (SWITCHES_OFF.test(name) && (!literal || /^(?:0|false)$/i.test(text)));
}

function isHarmless(name: string, { text, literal }: Assigned): boolean {
  if (literal && TOOLCHAIN.test(`${name}=${text}`)) return true;
  if (HARMLESS.test(name)) return name !== "NODE_ENV" || literal;
  if (VIEWER.test(name)) return literal && IDLE_PROGRAM.test(text);
  return literal && /(?:OPTIONS|OPTS|FLAGS)$/.test(name) && text.length < 256 && TUNING.test(text);
}

/** A setting of the application under development may be anything, as long as it stays on this machine. */
function checkSetting(step: Step, paths: Paths, name: string, word: ShellWord): void {
  const { text } = word;
  const hosts = [...text.matchAll(ADDRESS)].map(([, host = ""]) => host);
  if (/HOST(?:NAME)?$/.test(name)) hosts.push(text);
  const computed = !word.literal && word.content?.kind !== "token" && word.content?.kind !== "label";
  const note = `sets ${name} to a value that may reach beyond this machine`;
  if (computed || hosts.some((host) => !isLoopback(host.replace(/(?<!:):\d+$/, "") || "localhost")))
    return step.add({ kind: "unknown", note });
  step.add({ kind: "unknown", note, origin: { kind: "setting", name } });
  if (word.literal && hosts.length === 0) for (const part of text.split(":")) paths.check({ ...word, text: part });
}
