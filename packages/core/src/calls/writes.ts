import { asList, fieldsOf, type Write } from "@piexis/shared";
import type { CallAnalysis } from "./analysis.ts";
import { argumentOf, textArgument, type ToolCall } from "./call.ts";

/** What the arguments of `write` and `edit` say, for any host that gives its tools those names. */
function textOfFileTool(call: ToolCall): Pick<Write, "text" | "edits"> {
  if (call.tool === "write") return { text: textArgument(call, "content") };
  if (call.tool !== "edit") return {};
  const given = [
    ...asList(argumentOf(call, "edits")),
    ...(argumentOf(call, "oldText") === undefined ? [] : [call.input]),
  ];
  const edits = given
    .map(fieldsOf)
    .flatMap(({ oldText, newText }) =>
      typeof oldText === "string" && typeof newText === "string" ? { oldText, newText } : [],
    );
  return edits.length > 0 && edits.length === given.length ? { edits } : {};
}

/** What a call would put into files. An effect that nothing describes may put anything there. */
export function writesOf(call: ToolCall, { effects, writes }: CallAnalysis): Write[] {
  const known = [...writes, ...(call.about?.kind === "declared" ? (call.about.writes?.() ?? []) : [])];
  const described = new Set(known.map(({ path }) => path));
  const others = effects.flatMap((effect): Write[] => {
    if (effect.kind !== "write" || effect.path === undefined) return [];
    const { path, mode, from, recursive } = effect;
    if (described.has(path) && (from === undefined || effect.command)) return [];
    if (mode === "permissions" || (mode === "create" && !recursive && from === undefined)) return [];
    return [{ path, from, unpacks: recursive && mode !== "edit" && from === undefined, ...textOfFileTool(call) }];
  });
  return [...known, ...others];
}
