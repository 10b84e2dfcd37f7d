import { basename } from "node:path";
import { localFiles } from "@piexis/shared/disk";
import { analyze, type Span } from "@piexis/shell-analyzer";
import { type CallAnalysis, mapCommands, plus, type Surroundings } from "./analysis.ts";
import { requireText, type ToolCall } from "./call.ts";

export async function analyseShell(text: string, around: Surroundings, openInput = false): Promise<CallAnalysis> {
  const { cwd, home, env, config } = around;
  return { ...(await analyze(text, { cwd, home, env, files: localFiles, specs: config.commands, openInput })), text };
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
  const { prefix, shell, openInput } = call.about?.kind === "built-in" ? call.about : {};
  const whole = await analyseShell(prefix ? `${prefix}\n${command}` : command, around, openInput);
  const analysis = prefix ? withoutPrefix(whole, prefix.length + 1) : whole;
  if (shell === undefined || /^bash(?:\.exe)?$/.test(basename(shell))) return analysis;
  return plus(analysis, [{ kind: "opaque", note: `would run in ${shell}, which is not Bash` }]);
}
