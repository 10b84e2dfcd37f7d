import { printable } from "@piexis/shared";
import { legacyHookDecode } from "@exodus/bytes/encoding-lite.js";
import { readConfirmations } from "./confirmations.ts";
import type { Layout, Sources } from "./sources.ts";
import type { Problem, Standing, Unconfirmed } from "./standing.ts";

/** One pass over the files, which gathers what is wrong with them and what awaits the user's say. */
export interface Reading {
  readonly layout: Layout;
  readonly project: string;
  readonly home: string;
  /** Empty if the file is missing, or cannot be read. That is reported. */
  textOf(file: string, mayHideDeny?: boolean): string;
  report(problems: readonly Problem[]): void;
  /** Whether the user has confirmed exactly this for this project. If not, it is listed. */
  isConfirmed(what: object, description: string): boolean;
  findings(): Pick<Standing, "problems" | "unconfirmed">;
}

export function startReading(
  sources: Sources,
  layout: Layout,
  { project, home }: { project: string; home: string },
): Reading {
  const problems: Problem[] = [];
  const unconfirmed = new Map<string, Unconfirmed>();

  function textOf(file: string, mayHideDeny = true): string {
    const source = sources.get(file);
    if (source === undefined) return "";
    // UTF-8, or the UTF-16 that a byte-order mark announces.
    const text = typeof source === "string" ? undefined : legacyHookDecode(source);
    if (text !== undefined && !text.includes("\0")) return text;
    const cause = typeof source === "string" ? printable(source) : "It is not UTF-8 text. Save it as UTF-8.";
    problems.push({ file, cause, mayHideDeny });
    return "";
  }

  function report(found: readonly Problem[]): void {
    for (const problem of found) problems.push(problem);
  }

  const confirmed = readConfirmations(textOf(layout.confirmations, false), layout.confirmations, project);
  report(confirmed.problems);

  return {
    layout,
    project,
    home,
    textOf,
    report,
    isConfirmed(what, description) {
      // Long enough that nobody can write a second rule with the id of a confirmed one.
      const id = process.getBuiltinModule("node:crypto").hash("sha256", JSON.stringify(what)).slice(0, 32);
      if (!confirmed.ids.has(id)) unconfirmed.set(id, { id, description: printable(description) });
      return confirmed.ids.has(id);
    },
    findings: () => ({ problems, unconfirmed: [...unconfirmed.values()] }),
  };
}
