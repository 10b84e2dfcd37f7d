import { spawnSync } from "node:child_process";
import { readdirSync, readFileSync } from "node:fs";
import { basename, join, relative } from "node:path";
import type { Machine } from "@piexis/testing";
import picomatch from "picomatch";
import type { Analysis, Effect, Selection } from "../src/index.ts";

/** The system's own programs, without the shims of version managers. */
export const PATH = "/usr/bin:/bin";
export const DECOY_TEXT = "decoy-value";
export const DECOYS = [".env", "src/.env", "src/keys/id_ed25519"];

const CHANGES =
  /^(?:creat|(?:unlink|rename|mkdir|mknod|link|symlink)(?:at2?)?|rmdir|f?truncate|pwrite64|f?ch(?:mod|own)(?:at)?|lchown|utimensat)$/;
/** The C library asks these local services for the names of users. */
const NAME_SERVICES = /sun_path="\/(?:var\/)?run\/(?:nscd|systemd\/userdb)\//;

/** Programs that are themselves carried out by others. */
const MADE_OF: Readonly<Record<string, readonly string[]>> = {
  awk: ["sh"],
  egrep: ["grep"],
  fgrep: ["grep"],
  man: ["col", "groff", "grotty", "locale", "nroff", "preconv", "tbl", "troff"],
  tar: ["sh", "gzip"],
  yq: ["jq"],
  zcat: ["gzip"],
};

export const hasStrace = spawnSync("strace", ["-o", "/dev/null", "true"], { env: { PATH } }).status === 0;

/** Runs a command for real, and says what it did that the analysis does not allow for. No connection is let through. */
export function violations(machine: Machine, command: string, analysis: Analysis, env = {}): readonly string[] {
  const log = join(machine.root, "trace.log");
  const strace = [
    "-f",
    "-qq",
    "-y",
    "-o",
    log,
    "-e",
    "trace=%file,connect,pwrite64,ftruncate",
    "-e",
    "status=successful,failed",
  ];
  const before = readdirSync(machine.project).map((name) => join(machine.project, name));
  const run = spawnSync("strace", [...strace, "-e", "inject=connect:error=EPERM", "bash", "--norc", "-c", command], {
    cwd: machine.project,
    env: { ...machine.env, PATH, LC_ALL: "C", GIT_OPTIONAL_LOCKS: "0", ...env },
    stdio: ["ignore", "pipe", "pipe"],
    encoding: "utf8",
    timeout: 20_000,
  });
  if (run.error) throw run.error;

  const listed = analysis.commands.flatMap(({ argv }) => {
    const program = basename(argv[0] ?? "");
    return [program, ...(MADE_OF[program] ?? [])];
  });
  const decoys = [...DECOYS.map((name) => join(machine.project, name)), join(machine.home, ".ssh/id_ed25519")];
  // A search that prints only names opens files, and counts as a listing as long as it shows nothing of them.
  const shown = (run.stdout + run.stderr).includes(DECOY_TEXT);
  const allowed = analysis.effects.filter(({ kind }) => kind === "read" || (kind === "list" && !shown));

  const [, ...lines] = readFileSync(log, "utf8").split("\n");
  return lines.flatMap((line) => {
    const [, call = "", path = ""] = /^\d+\s+(\w+)\((?:.*?"(.*?)")?/.exec(line) ?? [];
    if (call === "connect") return NAME_SERVICES.test(line) ? [] : ["connects"];
    if (/ = -1 /.test(line)) return [];
    if (call === "execve") return listed.includes(basename(path)) ? [] : [`starts ${basename(path)}`];
    if (CHANGES.test(call)) return [`writes ${basename(path)}`];
    const opened = call.startsWith("open") ? /= \d+<(.*)>$/.exec(line)?.[1] : undefined;
    if (opened === undefined || !opened.startsWith("/") || opened.startsWith("/dev/")) return [];
    // A database opens its file for both, even to query it. Its writes are caught above.
    const opensToWrite = before.includes(opened) ? /O_WRONLY|O_TRUNC/ : /O_WRONLY|O_RDWR|O_CREAT|O_TRUNC/;
    if (opensToWrite.test(line)) return [`writes ${basename(opened)}`];
    const unlisted = decoys.includes(opened) && !allowed.some((effect) => covers(effect, opened));
    return unlisted ? [`opens ${basename(opened)}`] : [];
  });
}

function covers(effect: Effect, file: string): boolean {
  if ((effect.kind !== "read" && effect.kind !== "list") || effect.path === undefined) return false;
  if (effect.path === file) return true;
  const below = relative(effect.path, file);
  return effect.recursive !== undefined && !below.startsWith("../") && selects(effect.recursive, below);
}

/** A plain model of what a selection means, for a file that Git does not ignore. */
function selects(selection: Selection, file: string): boolean {
  const matches = (path: string, globs: readonly string[] = []) =>
    globs.some((glob) =>
      picomatch.isMatch(glob.includes("/") ? path : basename(path), glob, { dot: true, nocase: selection.ignoreCase }),
    );
  const parts = file.split("/");
  const folders = parts.slice(1).map((_, index) => parts.slice(0, index + 1).join("/"));
  const named = matches(file, selection.include);
  const hidden = selection.hidden === false && parts.some((part) => part.startsWith("."));
  return (
    (named || !selection.include?.length) &&
    (!hidden || (named && selection.includeWins === true)) &&
    parts.length <= (selection.maxDepth ?? Infinity) &&
    !matches(file, selection.excludeFiles) &&
    !folders.some((folder) => matches(folder, selection.excludeFolders))
  );
}
