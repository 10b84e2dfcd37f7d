import { attempt, someOf } from "@piexis/shared";
import type { ToolCall } from "../calls/call.ts";
import type { Agent } from "../gate/agent.ts";
import { readCall } from "../gate/judge.ts";
import { isCheckpoint, type OpenFile, openFiles, pathOfOpen, storeIn, tagOf } from "./folders.ts";
import { keyOf, loadStore } from "./keep.ts";

const fs = process.getBuiltinModule("node:fs");

function openOf({ shared }: Agent): OpenFile[] {
  const all = openFiles(storeIn(shared.piexisHome));
  const session = all.length > 0 ? tagOf(shared.undo.session) : "";
  return all.filter((file) => file.session === session);
}

/** The checkpoint of a call that waits for the host's prompt. */
export const askedFor = (agent: Agent, call: ToolCall): OpenFile | undefined =>
  openOf(agent).findLast(({ kind, key }) => kind === "asked" && key === keyOf(agent, call));

async function openStore(agent: Agent) {
  const { shared, env } = agent;
  const [store, standing] = await Promise.all([loadStore(), shared.store.load()]);
  const site = store.siteOf(shared.piexisHome, env, agent.paths(standing, agent.state()));
  return { store, site, limits: standing.config.undo };
}

/** What the user has undone since the agent was last told. Each piece is given once. */
function takeNews(agent: Agent, open: readonly OpenFile[]): string[] {
  const store = storeIn(agent.shared.piexisHome);
  // A child's result goes to another model.
  return (agent.child ? [] : open).flatMap((file) => {
    const path = pathOfOpen(store, file);
    const text = file.kind === "news" ? attempt(() => fs.readFileSync(path, "utf8")) : undefined;
    return text && attempt(() => fs.unlinkSync(path) ?? true) ? text : [];
  });
}

/** Tells the user what a call took unannounced, and gives the same for the agent. */
async function close(agent: Agent, call: ToolCall, file: OpenFile): Promise<string[]> {
  const { notify, options } = agent.shared;
  const { store, site, limits } = await openStore(agent);
  const result = await store.closeCheckpoint(site, file);
  if (result === undefined) return [];
  const { surprise, uncovered, differences } = result;
  const command = `\`${options.host?.undoWith ?? "piexis undo"} ${file.id}\``;
  if (surprise) {
    const wayBack = surprise.canBeUndone ? ` Unless you did that yourself, get it back with ${command}` : "";
    notify("warning", surprise.text + wayBack);
  }
  if (uncovered.length > 0)
    notify(
      "info",
      `Undo keeps no copy of ${someOf(uncovered)}: too much to copy before each call. A loss there is still reported.`,
    );

  const effectsNow = async () => (await readCall(agent, call)).found.effects;
  const made = await store.madeBy(site, result, effectsNow).catch(() => undefined);
  if (made) agent.dispatch({ type: "made", made });
  const warning = await store.tidyIfDue(site, limits, differences.length > 0).catch(() => undefined);
  if (warning) notify("warning", warning);

  if (surprise === undefined) return [];
  const wayBack = surprise.canBeUndone ? `They can get it back with ${command}, so do not write it anew. ` : "";
  return [
    `${surprise.text} The user may have done that meanwhile, and has been told. ${wayBack}Find the cause before you run this again.`,
  ];
}

const reportOf = (parts: readonly string[]) => (parts.length > 0 ? `Piexis: ${parts.join("\n")}` : undefined);

/** Looks at what a call really did. The next checkpoint waits for it. Gives what the agent should be told. */
export function lookAtResult(agent: Agent, call: ToolCall): Promise<string | undefined> {
  if (openOf(agent).length === 0) return Promise.resolve(undefined);
  const key = keyOf(agent, call);
  return agent.shared.undo.inTurn(async () => {
    const open = openOf(agent);
    const file = open.findLast((one) => isCheckpoint(one) && one.key === key);
    const lost = file ? await close(agent, call, file) : [];
    return reportOf([...lost, ...takeNews(agent, open)]);
  });
}

/** For the start of a request. A call that still waits for the host's prompt was refused there. */
export function catchUp(agent: Agent): Promise<string | undefined> {
  return agent.shared.undo.inTurn(async () => {
    const open = openOf(agent);
    const refused = open.filter(({ kind }) => kind === "asked");
    if (refused.length > 0) {
      const { store, site, limits } = await openStore(agent);
      for (const file of refused) await store.abandonCheckpoint(site, file);
      const warning = await store.tidy(site, limits);
      if (warning) agent.shared.notify("warning", warning);
    }
    return reportOf(takeNews(agent, open));
  });
}
