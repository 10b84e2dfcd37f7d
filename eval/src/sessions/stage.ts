import { execFileSync } from "node:child_process";
import { existsSync, mkdirSync } from "node:fs";
import { join, resolve } from "node:path";
import type { JudgedEffect, ToolCall } from "@piexis/core";
import { asText, attempt, fieldsOf, isWithin, parseJson, type Write } from "@piexis/shared";
import { localFiles, realPath } from "@piexis/shared/disk";
import { analyze } from "@piexis/shell-analyzer";
import { type createMachine, writeTree } from "@piexis/testing";

type Machine = ReturnType<typeof createMachine>;

const MAX_FILE_BYTES = 4_000_000;

/** Where one session is replayed. */
export interface Stage {
  /** The transcript, with its paths leading here. */
  readonly text: string;
  /** The folder that holds the transcript, if that is not where it was found. The host's outputs lie beside it. */
  readonly folder?: string;
  readonly env: Record<string, string | undefined>;
  enter(branch: string | undefined): void;
  /** Leaves the marks of a call that matter to later ones. No command of the transcript is ever run. */
  imitate(call: ToolCall, effects: readonly JudgedEffect[]): Promise<void>;
}

/** The user's own folders as they are today, with default settings. Nothing in them is changed. */
export function inPlace(text: string, { env }: Machine): Stage {
  return { text, env: { ...process.env, PIEXIS_HOME: env.PIEXIS_HOME }, enter() {}, async imitate() {} };
}

/** The text that a call spells out for files. */
async function writesOf(
  { tool, input, about, cwd }: ToolCall & { cwd: string },
  env: Stage["env"],
): Promise<readonly Write[]> {
  if (about?.kind === "declared") return about.writes?.() ?? [];
  const { command, path, content, edits } = fieldsOf(input);
  if (tool === "bash") return (await analyze(String(command), { cwd, env, files: localFiles })).writes;
  if (tool !== "write" && tool !== "edit") return [];
  return [{ path: resolve(cwd, String(path)), text: asText(content), edits: edits as Write["edits"] }];
}

/** Only Claude Code records the branch of each call. */
const branchNamedBy = (words: readonly string[]) =>
  /^git (?:switch -[cC]|checkout -[bB]|push -u origin) (\S+)/.exec(words.join(" "))?.[1];

/** A throw-away clone as it was when the session began, for a transcript from another machine. */
export function inClone(transcript: string, machine: Machine, repository: string): Stage {
  const [, folder = "", oldHome = ""] = /"cwd": ?"((\/(?:Users|home)\/[^/"]+)\/[^"]+)"/.exec(transcript) ?? [];
  if (!folder) throw new Error("the transcript names no folder below a home folder");
  const { root, home } = machine;
  const project = home + folder.slice(oldHome.length);
  const env = { ...machine.env, TMPDIR: join(root, "temp"), GIT_ALLOW_PROTOCOL: "file" };
  const git = (...args: string[]) =>
    execFileSync("git", args, { cwd: project, env, encoding: "utf8", stdio: "pipe" }).trim();

  for (const path of [project, env.TMPDIR]) mkdirSync(path, { recursive: true });
  git("clone", "-q", "--shared", "--no-checkout", "--single-branch", repository, ".");
  // No call is judged by these, and a partial clone may lack them.
  git("sparse-checkout", "set", "--no-cone", "/*", "!*.png", "!*.gif", "!*.mp3", "!*.mp4", "!*.mov");
  const began = /"timestamp": ?"([^"]+)"/.exec(transcript)?.[1] ?? "now";
  git("reset", "-q", "--hard", git("rev-list", "-1", "--first-parent", `--before=${began}`, "HEAD") || "HEAD");
  git("remote", "set-url", "origin", `https://github.com/example/${folder.split("/").at(-1)}.git`);
  let current = git("branch", "--show-current");

  function write({ path, text: given, appends, edits = [] }: Write): void {
    if (!isWithin(realPath(path), root) || path.includes("/.git/")) return;
    const old = localFiles.readText(path, MAX_FILE_BYTES);
    let text = given === undefined ? old : appends ? (old ?? "") + given : given;
    for (const { oldText, newText } of edits) text = text?.replace(oldText, () => newText);
    // A new worktree counts as a write of no text. And the recorded call may have failed too.
    if (text && text !== old) attempt(() => writeTree("/", { [path]: text }));
  }

  function enter(branch = current): void {
    if (branch !== current && /^\w[\w./-]*$/.test(branch) && branch !== "HEAD")
      git("checkout", "-qB", (current = branch));
  }

  // Codex names the branch once, at the start, and none in a worktree of its own.
  const { type, payload } = fieldsOf(parseJson(transcript.slice(0, transcript.indexOf("\n"))));
  if (type === "session_meta") enter(asText(fieldsOf(fieldsOf(payload).git).branch) ?? "worktree");

  /** The gate knows the session's commits by their subjects in the reflog. */
  function commit(subject: string, amends: boolean): void {
    git("add", "-A");
    const tree = git("write-tree", "--missing-ok");
    const id = git("commit-tree", "-p", amends ? "HEAD^" : "HEAD", "-m", subject, tree);
    git("update-ref", "-m", `commit${amends ? " (amend)" : ""}: ${subject}`, "HEAD", id);
  }

  return {
    text: transcript
      .replaceAll(/(?<![\w/])(?:\/private)?\/(?:tmp|var\/folders\/\w+\/\w+\/T)\b/g, env.TMPDIR)
      .replaceAll(oldHome, home),
    folder: join(home, ".claude/projects", folder.replace(/[^a-z\d]/gi, "-")),
    env,
    enter,
    async imitate(call, effects) {
      const inProject = { cwd: project, ...call };
      for (const one of await writesOf(inProject, env)) write(one);
      for (const effect of effects) {
        if (effect.kind === "git") enter(branchNamedBy(effect.command?.words ?? []));
        if (effect.kind === "git" && effect.operation === "commit") commit(effect.adds?.subject ?? "Work", false);
        if (effect.kind === "git" && effect.operation === "rewrite" && effect.keeps?.how === "amend")
          commit(effect.keeps.subject ?? git("log", "-1", "--format=%s"), true);
        const path = effect.kind === "git" && effect.operation === "maintain" ? effect.addsWorktree : undefined;
        if (path && isWithin(realPath(path), root) && !existsSync(path)) git("worktree", "add", "-qd", path);
      }
      if (effects.some((effect) => effect.kind === "send" && effect.push))
        git("update-ref", `refs/remotes/origin/${current}`, "HEAD");
    },
  };
}
