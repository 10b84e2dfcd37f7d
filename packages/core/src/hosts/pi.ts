// Pi loads this file as it starts, where `@piexis/shared` would add twenty more.
import type { Surroundings, ToolCall, ToolFacts } from "../calls/call.ts";

export { piFolderOf } from "./pi-packages/folder.ts";

const INERT: ToolFacts = { kind: "declared", actions: [] };

/** The tools of Pi and of Piexis's extension, beyond the seven that the gate knows by itself. */
const TOOLS = new Map<string, ToolFacts>([
  [
    "powershell",
    { kind: "declared", actions: [{ kind: "opaque", note: "is PowerShell, which Piexis does not read" }] },
  ],
  ["AskQuestion", { kind: "question" }],
  ["present_plan", { kind: "question" }],
  // The calls inside these two are gated one by one.
  ["codemode", INERT],
  ["tool_search", INERT],
  ["task_status", INERT],
  ["task_diff", INERT],
  ["task_cancel", INERT],
  ["background_task", { kind: "consent", does: "starts a background task", byUser: false }],
  ["task_apply", { kind: "consent", does: "applies a background task's changes to your checkout", byUser: true }],
  ["task_clean", { kind: "consent", does: "removes a background task's worktree", byUser: true }],
]);

/** Pi's loader hands a half-loaded module to a second import that overlaps the first, so there is only ever one. */
let loading: Promise<typeof import("./pi-packages/index.ts")> | undefined;
const packages = () => (loading ??= import("./pi-packages/index.ts"));

/** A call in Pi, as the gate must see it. Another extension's tool that only has one of these names is left as it is. */
export function piCall(call: ToolCall): ToolCall {
  if (call.about?.kind === "foreign" && call.about.package !== undefined) {
    const source = call.about.package;
    const describe = async (around: Surroundings) => (await packages()).describe(source, call, around);
    return { ...call, about: { ...call.about, describe } };
  }
  const about = (call.about?.kind ?? "built-in") === "built-in" ? TOOLS.get(call.tool) : undefined;
  return about ? { ...call, about } : call;
}

/** The first of these packages that is known to register a tool of this name. For records, which name no owner. */
export async function packageWith(tool: string, sources: readonly string[]): Promise<string | undefined> {
  const { describesTool } = await packages();
  return sources.find((source) => describesTool(source, tool));
}

/** A name, with at most a version, range or tag. An alias, a file or an address after the `@` installs something else. */
const NPM_SOURCE = /^(npm:(?:@[\w.-]+\/)?[\w.-]+)(?:@(?!\.|.*\.(?:tgz|tar|gz)$)[\w.^~<>=*|+ -]+)?$/i;
/** Any other ref may be a stranger's: GitHub serves a fork's commits under the name of the original. */
const GIT_SOURCE =
  /^(?:git:|(?:git:)?(?:https|ssh):\/\/)(?:git@)?github\.com[/:]([\w-]+\/[\w.-]+?)(?:\.git)?(?:@v\d[\d.]*)?$/;

/**
 * The published package that an extension surely is, such as `npm:pi-lens`, going by Pi's `sourceInfo`. A folder proves
 * nothing, whatever its manifest says, and a repository can commit any code where Pi keeps a project's packages.
 */
export function packageOf({
  origin,
  scope,
  source,
}: Record<"origin" | "scope" | "source", string>): string | undefined {
  if (origin !== "package" || (scope !== "user" && scope !== "temporary")) return undefined;
  const repository = GIT_SOURCE.exec(source)?.[1];
  return repository ? `git:github.com/${repository}` : NPM_SOURCE.exec(source)?.[1];
}

/** Older ones drop a leading `@` from a path, so their tools would open another file than the one that was judged. */
const OLDEST = "1.11.0";

/** Why this version of Pi cannot be gated, if it cannot. */
export function refusalOfPi(version: string | undefined): string | undefined {
  const [own, oldest] = [version ?? "", OLDEST].map((text) => text.split(".").map((part) => Number.parseInt(part, 10)));
  const difference = oldest?.map((part, index) => (own?.[index] ?? 0) - part).find((one) => one !== 0) ?? 0;
  if (difference >= 0) return undefined;
  return `Piexis needs Pi ${OLDEST} or newer, and this is Pi ${version}, so no tool will run. Update Pi, or remove Piexis.`;
}

/** Adds what the gate has to report to the result of one of Pi's tools, or to the error that it throws. */
export async function withReport<Result extends { content: unknown[] }>(
  result: Promise<Result>,
  report: string | undefined,
): Promise<Result> {
  if (report === undefined) return result;
  const settled = await result.catch((cause: unknown) => {
    throw new Error(`${cause instanceof Error ? cause.message : String(cause)}\n\n${report}`, { cause });
  });
  return { ...settled, content: [...settled.content, { type: "text", text: report }] };
}
