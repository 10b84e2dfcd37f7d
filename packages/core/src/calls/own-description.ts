import { confirmationOf, type ToolEffect, type Unconfirmed } from "@piexis/grants";
import type { OwnDescription } from "./call.ts";

/** What the user must confirm for an extension's description of its own tool to count. */
export const confirmationOfTool = (tool: string, { by, effects }: OwnDescription): Unconfirmed =>
  confirmationOf({ by, tool, effects }, `The tool ${tool} of ${by} ${inWords(effects)}`);

function inWords(effects: readonly ToolEffect[]): string {
  if (effects.length === 0) return "has no effect";
  const each = effects.map(({ effect, ...fields }) =>
    [effect, ...Object.entries(fields).map(([what, field]) => `(${what} in "${field}")`)].join(" "),
  );
  return `has only these effects: ${each.join(", ")}`;
}
