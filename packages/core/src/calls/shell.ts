import { basename } from "node:path";
import { localFiles } from "@piexis/shared/disk";
import { analyze, type AnalyzeOptions, showAction, type Span } from "@piexis/shell-analyzer";
import { type CallAnalysis, mapCommands, plus } from "./analysis.ts";
import { requireText, type Surroundings, type ToolCall } from "./call.ts";

export async function analyseShell(
  text: string,
  around: Surroundings,
  how: Pick<AnalyzeOptions, "openInput" | "background" | "shell" | "grep"> = {},
): Promise<CallAnalysis> {
  const { cwd, home, env, config, reading, files = localFiles } = around;
  return {
    ...(await analyze(text, { cwd, home, env, reading, files, specs: config.commands, ...how })),
    text,
  };
}

/** Makes spans point into the command again. Those of the prefix become empty. */
function withoutPrefix(analysis: CallAnalysis, length: number): CallAnalysis {
  const moved = <T extends { readonly span?: Span }>(item: T): T =>
    item.span
      ? { ...item, span: { start: Math.max(0, item.span.start - length), end: Math.max(0, item.span.end - length) } }
      : item;
  const { effects, contents, secrets, text } = analysis;
  const spans = { effects: effects.map(moved), contents: contents.map(moved), secrets: secrets.map(moved) };
  return mapCommands({ ...analysis, ...spans, text: text?.slice(length) }, moved);
}

/** What the `bash` tool would do, in the shell that the host gives it. */
export async function bashEffects(call: ToolCall, around: Surroundings): Promise<CallAnalysis> {
  const command = requireText(call, "command");
  const { prefix, shell = "bash", openInput, background, grep } = call.about?.kind === "built-in" ? call.about : {};
  const shells = typeof shell === "string" ? [shell] : shell;
  const analyseFor = async (path = "bash") => {
    const how = { openInput, background, grep, shell: basename(path) === "zsh" ? "zsh" : "bash" } as const;
    const whole = await analyseShell(prefix ? `${prefix}\n${command}` : command, around, how);
    return prefix ? withoutPrefix(whole, prefix.length + 1) : whole;
  };
  const analysis = await analyseFor(shells[0]);
  const stranger = shells.find((path) => !/^(?:bash(?:\.exe)?|zsh)$/.test(basename(path)));
  if (stranger !== undefined)
    return plus(analysis, [{ kind: "opaque", note: `would run in ${stranger}, which is neither Bash nor zsh` }]);
  if (shells.length < 2) return analysis;
  const others = await Promise.all(shells.slice(1).map(analyseFor));
  const foreseen = new Set(analysis.effects.map((effect) => showAction(effect)));
  const differs = others.some(({ effects }) => effects.some((effect) => !foreseen.has(showAction(effect))));
  return differs
    ? plus(analysis, [{ kind: "opaque", note: `may run in ${shells.join(" or ")}, which read it differently` }])
    : analysis;
}
