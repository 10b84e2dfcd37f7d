import { causeOf, codeOf, localFiles } from "@piexis/shared/disk";
import type { Environment } from "../types.ts";

export interface GitOptions {
  /**
   * Laid over this process's environment. Every `GIT_*` variable is dropped, but for an index file, object folder,
   * author or committer that is given here and not merely inherited.
   */
  env?: Environment;
  input?: string | Buffer;
  /** The most output to accept. The default is 256 MiB. */
  maxBytes?: number;
  /** The default is a minute. */
  timeoutMs?: number;
}

type Override = readonly [key: string, value: string];
type Ask = (args: readonly string[]) => Promise<string[]>;

const SETTINGS: readonly Override[] = [
  ["core.hooksPath", "/dev/null"],
  ["core.fsmonitor", "false"],
  ["core.alternateRefsCommand", "true"],
  // `git diff` rewrites the index even when optional locks are off.
  ["diff.autoRefreshIndex", "false"],
  ["diff.submodule", "short"],
  ["status.submoduleSummary", "false"],
  ["submodule.recurse", "false"],
  ["log.showSignature", "false"],
  ["commit.gpgSign", "false"],
  ["tag.gpgSign", "false"],
  ["merge.verifySignatures", "false"],
  ["gc.auto", "0"],
  ["maintenance.auto", "false"],
  ["color.ui", "false"],
];

const VARIABLES = {
  GIT_OPTIONAL_LOCKS: "0",
  GIT_TERMINAL_PROMPT: "0",
  GIT_NO_LAZY_FETCH: "1",
  // No transport is on this list, which also stops the lazy fetches of a Git that lacks the variable above.
  GIT_ALLOW_PROTOCOL: "",
  GIT_EDITOR: ":",
  GIT_SEQUENCE_EDITOR: ":",
  GIT_PAGER: "cat",
  LC_ALL: "C",
};

/** Submodules are not entered, as their own configuration would apply there. */
const DIFF_FLAGS = ["--no-ext-diff", "--no-textconv", "--ignore-submodules=dirty"];
const FLAGS: Readonly<Record<string, readonly string[]>> = {
  status: ["--ignore-submodules=dirty"],
  diff: DIFF_FLAGS,
  "diff-files": DIFF_FLAGS,
  "diff-index": DIFF_FLAGS,
  log: DIFF_FLAGS,
  show: DIFF_FLAGS,
  blame: ["--no-textconv"],
  apply: [],
  "update-index": [],
};

/** What turns off a driver, by the section of the configuration that defines it. */
const DRIVER_OVERRIDES: Readonly<Record<string, Readonly<Record<string, string>>>> = {
  filter: { clean: "", smudge: "", process: "", required: "false" },
  merge: { driver: "false" },
  hook: { enabled: "false" },
};

const NEVER_RUNS_A_DRIVER = /^(?:rev-parse|rev-list|for-each-ref|show-ref|merge-base|ls-tree|config|log|check-ignore)$/;
const OPTION_WITH_VALUE = /^(?:-[cC]|--git-dir|--work-tree|--namespace)$/;
const CALLER_MAY_SET = /^GIT_(?:INDEX_FILE|OBJECT_DIRECTORY|(?:AUTHOR|COMMITTER)_\w+)$/;

/**
 * Runs Git so that it changes nothing that it is not asked to, reaches no remote, and runs no hook, filter, monitor or
 * other configured program. Rejects with a plain message.
 */
export const runGit = (cwd: string, args: readonly string[], options: GitOptions = {}): Promise<Buffer> =>
  runKnowing(undefined, cwd, args, options);

const askerOf =
  (cwd: string, { env, timeoutMs }: GitOptions): Ask =>
  async (question) =>
    fieldsOf(await execute(cwd, question, SETTINGS, { env, timeoutMs }));

/** The drivers that Git's configuration has for a checkout. */
export const driversAt = (root: string, options: GitOptions) => driversOf(askerOf(root, options), [], false);

/** Like {@link runGit}. A command that enters no submodule takes one process fewer if the drivers are known. */
export async function runKnowing(
  known: (() => readonly string[] | Promise<readonly string[]>) | undefined,
  cwd: string,
  args: readonly string[],
  options: GitOptions,
): Promise<Buffer> {
  const at = args.findIndex((arg, index) => !arg.startsWith("-") && !OPTION_WITH_VALUE.test(args[index - 1] ?? ""));
  const command = args[at];
  if (command === undefined) return execute(cwd, args, SETTINGS, options);

  const flags = FLAGS[command];
  const drivers = mayRunDrivers(command, args)
    ? await ((flags && known?.()) ?? driversOf(askerOf(cwd, options), args.slice(0, at), flags === undefined))
    : [];
  return execute(cwd, args.toSpliced(at + 1, 0, ...(flags ?? [])), [...SETTINGS, ...overridesOf(drivers)], options);
}

function mayRunDrivers(command: string, args: readonly string[]): boolean {
  if (command === "ls-files") return args.some((arg) => /^(?:-[a-z]*m|--mod)/.test(arg));
  if (command === "branch") return !args.includes("--show-current");
  if (command === "cat-file") return args.some((arg) => /^--[ft]/.test(arg));
  // Names from the index and from commits need no file's contents.
  const readsNoFile = args.includes("--cached") || (args.includes("--raw") && args.some((arg) => arg.includes("..")));
  if (command === "diff" && readsNoFile && (args.includes("--name-only") || args.includes("--raw"))) return false;
  return !NEVER_RUNS_A_DRIVER.test(command) || args.some((arg) => arg.includes("remerge"));
}

/** The drivers that are configured, such as `filter.lfs`. Commands like `add` run a status in each submodule too. */
async function driversOf(ask: Ask, globals: readonly string[], withSubmodules: boolean): Promise<string[]> {
  const [keys, entries] = await Promise.all([
    ask([...globals, "config", "--list", "--name-only", "-z"]),
    // This fails where there is no work tree, and so no submodule.
    withSubmodules
      ? ask([...globals, "--no-literal-pathspecs", "ls-files", "--stage", "-z", ":/"]).catch(() => [])
      : [],
  ]);
  const submodules = entries.flatMap((entry) => /^160000 [^\t]+\t(?!\.\/$)(.+)/s.exec(entry)?.[1] ?? []);
  const moves = globals.filter((arg, index) => arg === "-C" || globals[index - 1] === "-C");
  const inner = submodules.map((path) =>
    driversOf(ask, [...moves, "-C", path, "--git-dir=.git"], true).catch(() => []),
  );
  const own = keys.flatMap((key) => /^(?:filter|merge|hook)\..*(?=\.)/s.exec(key) ?? []);
  return [...own, ...(await Promise.all(inner)).flat()];
}

/** Git has no switch for all drivers, so each one is turned off by name. */
function overridesOf(drivers: readonly string[]): Override[] {
  return [...new Set(drivers)].flatMap((driver) => {
    // Such a name would not survive the trip through the environment, and its driver would stay on.
    if (driver.includes("\uFFFD")) throw new Error("Git's configuration names a driver that is not valid UTF-8");
    const overrides = DRIVER_OVERRIDES[driver.slice(0, driver.indexOf("."))] ?? {};
    return Object.entries(overrides).map(([name, value]): Override => [`${driver}.${name}`, value]);
  });
}

function environmentFor(settings: readonly Override[], given: Environment = {}): NodeJS.ProcessEnv {
  const isKept = ([name, value]: [string, string | undefined]) =>
    !name.startsWith("GIT_") || (CALLER_MAY_SET.test(name) && value !== process.env[name]);
  const env = Object.fromEntries(Object.entries({ ...process.env, ...given }).filter(isKept));
  // A relative entry would find a `git` that the repository itself holds.
  env.PATH &&= env.PATH.split(":")
    .filter((folder) => folder.startsWith("/"))
    .join(":");
  env.PATH ||= "/usr/bin:/bin";
  settings.forEach(([key, value], index) => {
    env[`GIT_CONFIG_KEY_${index}`] = key;
    env[`GIT_CONFIG_VALUE_${index}`] = value;
  });
  return { ...env, ...VARIABLES, GIT_CONFIG_COUNT: String(settings.length) };
}

function execute(cwd: string, args: readonly string[], settings: readonly Override[], options: GitOptions) {
  const { maxBytes = 256 * 1024 * 1024, timeoutMs = 60_000 } = options;
  // Most calls never need a process, so they do not pay for loading the module.
  const { execFile } = process.getBuiltinModule("node:child_process");
  return new Promise<Buffer>((resolve, reject) => {
    const env = environmentFor(settings, options.env);
    const limits = { maxBuffer: maxBytes, timeout: timeoutMs, killSignal: "SIGKILL" } as const;
    const child = execFile("git", args, { cwd, env, encoding: "buffer", ...limits }, (error, stdout, stderr) => {
      if (error) reject(new Error(describeFailure(error, stderr, cwd), { cause: error }));
      else resolve(stdout);
    });
    // Git may exit without reading its input. Its exit status tells the story.
    child.stdin?.on("error", () => {}).end(options.input);
  });
}

function describeFailure(error: Error & { killed?: boolean }, stderr: Buffer, cwd: string): string {
  switch (codeOf(error)) {
    case "ENOENT":
      return localFiles.kind(cwd) ? "Git is not installed, or not on the PATH" : `The folder ${cwd} does not exist`;
    case "ERR_CHILD_PROCESS_STDIO_MAXBUFFER":
      return "Git printed more than the limit";
    default:
      return error.killed ? "Git did not answer in time" : `Git failed: ${stderr.toString().trim() || causeOf(error)}`;
  }
}

/** Whether Git ran and said no, as it does to a revision that it does not know. */
export const isGitsRefusal = (error: unknown): boolean => error instanceof Error && /^\d+$/.test(codeOf(error.cause));

/** The fields of output that was asked for with `-z`. */
export function fieldsOf(output: Buffer): string[] {
  return output.toString().split("\0").filter(Boolean);
}
