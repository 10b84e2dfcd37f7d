import { VERSION } from "@earendil-works/pi-coding-agent";
import { messageOf } from "@piexis/shared";
import { describeReviewer } from "../gate/reviewer.ts";
import type { Command } from "./command.ts";
import { describeMode, itemsOf } from "./items.ts";

/** If this answers at all, the gate is open. What is left to say is what weakens it. */
export const doctor: Command = async ({ session, gate }) => {
  const { config } = await gate.store.load();
  const items = await itemsOf(session, gate);
  const problems = items.filter(({ kind }) => kind === "problem");
  function reviewer(): string {
    try {
      return describeReviewer(session, config);
    } catch (error) {
      return `none, so Auto denies what it would review. ${messageOf(error)}`;
    }
  }
  return [
    gate.state.mode === "bypassPermissions" ? "Pi is not gated: Bypass checks nothing." : `Pi ${VERSION} is gated.`,
    describeMode(gate),
    `Reviewer: ${reviewer()}`,
    `Your files, in ${gate.piexisHome} and this repository: ${problems.length === 0 ? "no faults." : ""}`.trimEnd(),
    ...problems.map(({ text }) => `  ${text}`),
    ...(items.some(({ kind }) => kind === "unconfirmed")
      ? ["Some settings are ignored until you run /permissions confirm"]
      : []),
  ];
};
