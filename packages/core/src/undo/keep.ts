import { isOutputName } from "@piexis/path-policy";
import { below, count, isWithin, parentOf, shorten } from "@piexis/shared";
import { causeOf, hasEntry, stampOf } from "@piexis/shared/disk";
import { callKey, type ToolCall } from "../calls/call.ts";
import type { JudgedEffect } from "../decision/decision.ts";
import { isUnchanged } from "../facts/stamp.ts";
import type { Agent } from "../gate/agent.ts";
import type { JudgedCall } from "../gate/judge.ts";
import type { Question } from "../gate/types.ts";
import { shellText, withoutSecrets } from "../secrets/contents.ts";
import { MAX_CARRIED_FILES } from "../state/carried.ts";
import type { Made, Order } from "./before.ts";
import type { Look } from "./checkpoint.ts";
import { newId, type OpenFile, storeIn, tagOf } from "./folders.ts";
import { mayChangeFiles, type Reach, reachOf, type Scope } from "./reach.ts";

// Reads need none of it, so it stays off the start-up path.
export const loadStore = () => import("./store.ts");

const MAX_CAUSE = 120;
const MAX_REQUEST = 60;
const MAX_CARRIED_FOLDERS = 4;

/** Whether an effect destroys something of which no copy of files can be made: history, or what lies elsewhere. */
function goesBeyondCopies(effect: JudgedEffect, workspace: string): boolean {
  const { taken, location, problem } = effect.facts;
  const { danger, activities } = effect.finding;
  if (effect.kind === "read" || effect.kind === "list" || effect.kind === "load") return false;
  // A clone goes into the copy with the folder that holds it.
  const isCopied = (gitFolder: string) =>
    effect.kind === "delete" && gitFolder !== location?.resolved && !isWithin(workspace, parentOf(gitFolder));
  if (problem || taken?.repositories.some((gitFolder) => !isCopied(gitFolder))) return true;
  if (danger) return taken === undefined || activities.includes("outside-write") || location?.vital !== undefined;
  const destroys = effect.kind === "delete" ? !effect.movedTo : effect.kind === "write" && effect.mode === "replace";
  const holdsNothing = location?.kind === "missing" || location?.kind === "directory" || location?.place === "scratch";
  return destroys && taken === undefined && !holdsNothing;
}

/** The same for a call and for its result. */
export const keyOf = ({ where }: Agent, call: ToolCall): string => tagOf([where.workspace, callKey(call)]);

const oneLine = (text: string, length: number) => shorten(text.trim().replace(/\s+/g, " "), length);

/** How lists and reports name a call, and the request that it serves. */
async function wordsFor({ child }: Agent, { call, analysis, state }: JudgedCall) {
  // Cut only after redaction, since half a token is not recognised.
  const clean = async (text: string, length: number) =>
    oneLine(await withoutSecrets(text.slice(0, 100 * length), analysis), length);
  const command = analysis.text === undefined ? undefined : shellText(analysis, () => true);
  const number = child?.request ?? state.intent.request;
  const said = state.intent.statements.find(({ request }) => request === number)?.text ?? "";
  return {
    cause: command === undefined ? `the ${call.tool} tool` : `\`${await clean(command, MAX_CAUSE)}\``,
    request: { number, text: await clean(said, MAX_REQUEST) },
  };
}

/** Work that was moved out of sight is watched with the workspace. */
function carriedWork({ state, lookup }: JudgedCall, { anywhereIn }: Reach) {
  const places = anywhereIn.length > 0 ? state.ledger.carried.slice(-MAX_CARRIED_FILES) : [];
  const { folders = [], files = [] } = Object.groupBy(places, (place) =>
    stampOf(place) === undefined && hasEntry(place) ? "folders" : "files",
  );
  const { workspace, disk } = lookup;
  const mayPassForOutput = (folder: string) =>
    below(workspace, folder).split("/").some(isOutputName) || disk.isIgnored(folder);
  const scopes = folders.flatMap((folder): Scope | [] => {
    if (!isWithin(folder, workspace)) return { folder };
    return mayPassForOutput(folder) ? { folder, isWork: true } : [];
  });
  return { files, scopes: scopes.slice(-MAX_CARRIED_FOLDERS) };
}

/** The files that a call names and the carried ones, each with whether it is saved. */
async function namedFiles({ lookup }: JudgedCall, reach: Reach, carried: readonly string[]) {
  const named = new Map(carried.map((path) => [path, false]));
  for (const location of reach.named) {
    const saveState = location.kind === "missing" ? "missing" : await lookup.disk.saveState(location);
    if (saveState !== "regenerable" && saveState !== "scratch") named.set(location.resolved, saveState === "saved");
  }
  return named;
}

/**
 * `promise` is before an answer, and covers only what the call is known to take. `hand-over` is before a prompt of
 * the host's. `start` is before the call runs, and `early` the same if it will be checked again first.
 */
export type Moment = "promise" | "hand-over" | "early" | "start";

/** The checkpoint of one call, on its way through the gate. */
export class UndoCopy {
  /** Set if it holds copies of files that the call is known to take. */
  id: string | undefined;
  /** Why those could not all be made. */
  failure: string | undefined;
  /** Whether the call is known to take something here that has no copy. */
  isPartial = false;
  /** What a dialog says of it. */
  note: Question["undo"];
  /** What it found when it was last made. */
  look: Look | undefined;
  readonly #agent: Agent;
  #file: OpenFile | undefined;
  #made: Made | undefined;
  readonly #contents: string[] = [];

  /** `file` is a checkpoint that an earlier process made for the same call, and that this one takes the place of. */
  constructor(agent: Agent, file?: OpenFile) {
    this.#agent = agent;
    this.#file = file;
  }

  /** Makes the checkpoint, or brings it up to date. It never rejects. */
  async make(judged: JudgedCall, moment: Moment): Promise<void> {
    const isBeyond = judged.decision.effects.some((effect) => goesBeyondCopies(effect, judged.lookup.workspace));
    this.id = this.failure = this.look = undefined;
    this.isPartial = false;
    this.note = isBeyond ? { possible: false, text: "This cannot be undone." } : undefined;
    if (!mayChangeFiles(judged)) return;
    const isFinal = moment === "start" || moment === "hand-over";
    let takes = false;
    try {
      const all = reachOf(judged);
      const reach = isFinal ? all : { ...all, anywhereIn: [] };
      takes = reach.taken.length > 0 || reach.scopes.some(({ whole }) => whole);
      if (isFinal ? !takes && reach.named.length + reach.scopes.length + reach.anywhereIn.length === 0 : !takes) return;
      this.#describe(await this.#write(judged, reach, moment), isBeyond);
    } catch (error) {
      if (takes) this.#fail(causeOf(error));
      else this.#warn(causeOf(error));
    }
  }

  async #write(judged: JudgedCall, reach: Reach, moment: Moment): Promise<Made> {
    const agent = this.#agent;
    const { shared, where, env } = agent;
    const { standing } = judged.facts;
    const kind = moment === "start" ? "started" : "asked";
    const id = this.#file?.id ?? newId();
    const file: OpenFile = { id, session: tagOf(shared.undo.session), key: keyOf(agent, judged.call), kind };
    const carried = carriedWork(judged, reach);
    const [store, named, words] = await Promise.all([
      loadStore(),
      namedFiles(judged, reach, carried.files),
      wordsFor(agent, judged),
    ]);
    const order: Order = {
      ...words,
      workspace: where.workspace,
      file,
      reach: { ...reach, scopes: [...reach.scopes, ...carried.scopes] },
      named,
      isOwn: (path) => isUnchanged(agent.state().ledger.own, path),
      maxBytes: standing.config.undo.maxMegabytes * store.MEGABYTE,
      isLastLook: moment === "hand-over",
      earlier: this.#made?.files,
    };
    const site = store.siteOf(shared.piexisHome, env, agent.paths(standing, judged.state));
    return shared.undo.inTurn(async () => {
      this.#file = file;
      const made = (this.#made = await store.makeCheckpoint(site, order));
      this.#contents.push(...made.contents);
      this.look = made.look;
      if (moment === "promise" || moment === "early") return made;
      const warning = await store.makeRoom(site, file, standing.config.undo, this.#contents.length > 0).catch(() => {});
      if (warning) shared.notify("warning", warning);
      return made;
    });
  }

  #describe({ kept, failure, trouble, isPartial }: Made, isBeyond: boolean): void {
    if (failure) return this.#fail(failure);
    if (trouble) this.#warn(trouble);
    this.isPartial = isPartial;
    if (isPartial) this.note = { possible: false, text: "This cannot be undone." };
    if (kept === 0) return;
    this.id = this.#file?.id;
    const text = `Undo keeps a copy of ${count(kept, "uncommitted file")}.`;
    const possible = !isPartial && !isBeyond;
    this.note = { possible, text: possible ? text : `${text} The rest cannot be undone.` };
  }

  #fail(why: string): void {
    this.failure = why;
    this.isPartial = true;
    this.note = { possible: false, text: `This cannot be undone: no copy can be made, as ${why}.` };
  }

  #warn(why: string): void {
    const { undo, notify } = this.#agent.shared;
    if (!undo.hasWarned) notify("warning", `Undo cannot copy all of your unsaved files before calls run, as ${why}.`);
    undo.hasWarned = true;
  }

  /** For a call that will not run. */
  async discard(): Promise<void> {
    const [file, { shared }] = [this.#file, this.#agent];
    this.id = this.failure = this.note = this.#file = this.#made = undefined;
    if (file === undefined) return;
    const { removeCheckpoint, dropUnnamed } = await loadStore();
    const store = storeIn(shared.piexisHome);
    removeCheckpoint(store, file);
    try {
      dropUnnamed(store, this.#contents.splice(0));
    } catch {
      // The next tidying finds them.
    }
  }
}
