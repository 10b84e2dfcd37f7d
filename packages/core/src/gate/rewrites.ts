// What a shell call would do once the files that unfinished calls are writing have their new text.
import { lazy, memoise } from "@piexis/shared";
import { localFiles, realPath } from "@piexis/shared/disk";
import { type Files, showAction } from "@piexis/shell-analyzer";
import { onlyLooks } from "../calls/call.ts";
import { filesDefining } from "../facts/digests.ts";
import { textsOf } from "../facts/texts.ts";
import { reduce } from "../state/state.ts";
import type { Agent } from "./agent.ts";
import { judge, type JudgedCall, stillHolds } from "./judge.ts";
import type { Upsets } from "./unfinished.ts";

/** Files by their real paths. One whose text is not known is `undefined`, and cannot be read. */
type Texts = ReadonlyMap<string, string | undefined>;

/** The disk with these texts in place. `asked` gathers the paths that are looked at. */
function filesWith(texts: Texts, asked = new Set<string>()): Files {
  function real(path: string): string {
    const resolved = realPath(path);
    asked.add(resolved);
    return resolved;
  }
  return {
    kind: (path) => (texts.has(real(path)) ? "file" : localFiles.kind(path)),
    readText: (path, maxBytes) => (texts.has(real(path)) ? texts.get(real(path)) : localFiles.readText(path, maxBytes)),
    realPath: (path) => (texts.has(real(path)) ? real(path) : localFiles.realPath(path)),
    list: localFiles.list,
  };
}

const unreadBy = ({ effects }: JudgedCall) => filesDefining(effects).map((file) => realPath(file));

/** Whether the answer to `before`, and the undo copy that was made for it, will do for `after`. */
function covers(before: JudgedCall, after: JudgedCall, texts: Texts): boolean {
  if (unreadBy(after).some((file) => texts.has(file))) return false;
  if (after.decision.verdict !== "allow") return stillHolds(before, after);
  const foreseen = new Set(before.effects.map((effect) => showAction(effect)));
  return onlyLooks(after.effects.filter((effect) => !foreseen.has(showAction(effect))));
}

export function upsetsOf(agent: Agent, judged: JudgedCall): Upsets {
  const consulted = lazy(async () => {
    const asked = new Set(unreadBy(judged));
    await judge(agent, judged.call, judged.state, filesWith(new Map(), asked));
    return asked;
  });

  return async (rewriters) => {
    if (rewriters.length === 0 || judged.analysis.text === undefined) return [];
    const files = [...new Set(rewriters.flatMap((one) => one.files))];
    const asked = await consulted();
    const suspects = files.filter((file) => asked.has(file));
    if (suspects.length === 0) return [];

    const writes = rewriters.flatMap((one) => one.writes);
    const versionsOf = memoise((file): readonly (string | undefined)[] => textsOf(writes, file) ?? [undefined]);
    // A file that the session has changed is trusted less.
    const state = rewriters.reduce(
      (now, { key, changes }) => reduce(now, { type: "started", key, changes }),
      judged.state,
    );
    const holdsWith = async (texts: Texts) =>
      covers(judged, await judge(agent, judged.call, state, filesWith(texts)), texts);

    // The writes may land in any order, or fail: each text is tried alone, and then all files as they should end up.
    const upsetting = new Set<string>();
    for (const file of suspects)
      for (const text of versionsOf(file)) if (!(await holdsWith(new Map([[file, text]])))) upsetting.add(file);
    if (upsetting.size > 0 || files.length === 1) return [...upsetting];
    return (await holdsWith(new Map(files.map((file) => [file, versionsOf(file).at(-1)])))) ? [] : suspects;
  };
}
