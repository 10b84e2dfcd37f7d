import { HOST_ANSWERS } from "../audit/answers.ts";
import type { ToolCall } from "../calls/call.ts";
import { changesOf } from "../state/changes.ts";
import { storeIn } from "../undo/folders.ts";
import { loadStore, UndoCopy } from "../undo/keep.ts";
import { askedFor } from "../undo/watch.ts";
import type { Agent } from "./agent.ts";
import { adapted, judge } from "./judge.ts";
import { noteStart } from "./start.ts";
import type { HandedOver } from "./types.ts";

/** The user may have worked while the prompt was open, so the copies and the claims are made anew. */
async function starts(agent: Agent, call: ToolCall): Promise<void> {
  const judged = await judge(agent, call);
  await new UndoCopy(agent, askedFor(agent, judged.call)).make(judged, "start");
  noteStart(agent, judged, await changesOf(judged));
}

export const handedOverTo = (agent: Agent): HandedOver => ({
  starts: (call) => starts(agent, call),
  async replaced(call, path, text) {
    const file = askedFor(agent, adapted(agent, call));
    if (file) await (await loadStore()).amendCheckpoint(storeIn(agent.shared.piexisHome), file, path, text);
  },
  answered: (ticket, answer) => agent.shared.log({ type: "answer", ticket, answer, change: HOST_ANSWERS[answer] }),
});
