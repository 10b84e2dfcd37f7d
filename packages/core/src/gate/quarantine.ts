import { isLoopback, printable, shorten } from "@piexis/shared";
import { isMcp, looksLikeWebTool } from "../calls/other-tools.ts";
import type { StateEvent } from "../state/state.ts";
import type { JudgedCall } from "./judge.ts";

function untrustedSource({ call: outer, analysis, effects }: JudgedCall): string | undefined {
  const call = analysis.inner?.call ?? outer;
  if (analysis.untrusted || isMcp(call)) return `a result of ${call.tool}`;
  for (const effect of effects) {
    const isWeb =
      (effect.kind === "fetch" && effect.source === "web") ||
      (effect.kind === "send" && !effect.push && !effect.database);
    if (isWeb && !isLoopback(effect.host)) return `a reply from ${effect.host ?? "the web"}`;
    if (effect.kind === "unknown" && !effect.command && looksLikeWebTool(call)) return `a result of ${call.tool}`;
  }
  return undefined;
}

/** The quarantine that a call arms by running. It does not wait for the result, which some hosts never report. */
export function quarantineBy(judged: JudgedCall): StateEvent | undefined {
  const { facts, state, effects } = judged;
  const untrustedRead =
    !facts.projectTrusted &&
    !state.hasReadUntrusted &&
    effects.some((effect) => effect.kind === "read" && effect.facts.location?.place === "workspace");
  const source = untrustedRead
    ? "a read in an untrusted project"
    : state.quarantine
      ? undefined
      : untrustedSource(judged);
  return source === undefined
    ? undefined
    : { type: "quarantine", source: printable(shorten(source, 80)), untrustedRead };
}
