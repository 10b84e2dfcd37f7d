import type { Config } from "@piexis/grants";
import { count, isGarbled, messageOf } from "@piexis/shared";
import { stampOf } from "@piexis/shared/disk";
import type { JudgedEffect } from "../decision/decision.ts";
import { describeChain } from "../decision/explain.ts";
import type { Agent } from "../gate/agent.ts";
import type { JudgedCall } from "../gate/judge.ts";
import type { Question } from "../gate/types.ts";
import { redact } from "../secrets/redact.ts";
import type { Claims } from "../state/ledger.ts";

// Most calls lose nothing, so this stays off the start-up path.
const copies = () => import("./copies.ts");

/** Whether an effect destroys something of which no copy of files can be made: history, or what lies elsewhere. */
function goesBeyondCopies(effect: JudgedEffect): boolean {
  const { taken, location, problem } = effect.facts;
  const { danger, activities } = effect.finding;
  if (effect.kind === "read" || effect.kind === "list" || effect.kind === "load") return false;
  if (problem || taken?.repositories.length) return true;
  if (danger) return taken === undefined || activities.includes("outside-write") || location?.vital !== undefined;
  const destroys = effect.kind === "delete" ? !effect.movedTo : effect.kind === "write" && effect.mode === "replace";
  const holdsNothing = location?.kind === "missing" || location?.kind === "directory" || location?.place === "scratch";
  return destroys && taken === undefined && !holdsNothing;
}

/** Removes a copy that was made just in case, if the call has left all its files as they were. */
export async function dropIfNeedless(piexisHome: string, { id, stamps }: NonNullable<Claims["spareCopy"]>) {
  if (Object.entries(stamps).every(([path, stamp]) => stampOf(path) === stamp))
    await (await copies()).removeCopy(piexisHome, id);
}

/** The copy of the uncommitted files that one call would take. */
export class UndoCopy {
  /** Set once it has been made. */
  id: string | undefined;
  /** Why it could not be made. */
  failure: string | undefined;
  /** What a dialog says of it. */
  note: Question["undo"];
  /** Set if it holds only files that the call is not known to take. */
  spare: Claims["spareCopy"];
  /** The versions of the files that it was made from. */
  #stamps: string | undefined;
  readonly #home: string;
  readonly #workspace: string;

  constructor({ shared, where }: Agent) {
    this.#home = shared.piexisHome;
    this.#workspace = where.project;
  }

  /** Makes the copy, or makes it afresh if the files have changed since. */
  async make({ call, decision: { effects }, facts }: JudgedCall): Promise<void> {
    const taking = effects.filter(({ facts }) => facts.taken ?? facts.exposed?.length);
    const taken = [
      ...new Set(taking.flatMap(({ facts: { taken } }) => (taken ? [...taken.unsaved, ...taken.expendable] : []))),
    ];
    // What is only staged or stashed cannot be copied.
    const paths = taken.filter((path) => isGarbled(path) || stampOf(path) !== undefined);
    const exposed = taking.flatMap(({ facts }) => facts.exposed ?? []);
    const stamps = [...taken, ...exposed].map((path) => `${path}\0${stampOf(path)}`).join("\0");
    if (stamps === this.#stamps) return;
    await this.discard();
    this.#stamps = stamps;
    const isPartial = paths.length < taken.length || effects.some(goesBeyondCopies);
    if (isPartial) this.note = { possible: false, text: "This cannot be undone." };
    if (paths.length + exposed.length === 0) return;

    const folders = taking.flatMap(({ kind, facts: { location } }) =>
      kind === "delete" && location?.kind === "directory" ? location.resolved : [],
    );
    const command = taking[0]?.command;
    const cause = command ? await redact(describeChain(command)) : `the ${call.tool} tool`;
    const save = async (files: readonly string[]) => {
      const what = { workspace: this.#workspace, cause, paths: [...new Set(files)], folders };
      return (await (await copies()).saveCopy(this.#home, what, facts.standing.config.undo.maxMegabytes)).id;
    };
    // A copy that is made just in case must not cost the one that is needed, and nothing is promised of it.
    if (exposed.length > 0) this.id = await save([...paths, ...exposed]).catch(() => undefined);
    if (paths.length === 0) {
      if (this.id)
        this.spare = { id: this.id, stamps: Object.fromEntries(exposed.map((path) => [path, stampOf(path)])) };
      return;
    }
    try {
      this.id ??= await save(paths);
      const kept = `Undo keeps a copy of ${count(paths.length, "uncommitted file")}.`;
      this.note = { possible: !isPartial, text: isPartial ? `${kept} The rest cannot be undone.` : kept };
    } catch (error) {
      this.failure = messageOf(error);
      this.note = { possible: false, text: `This cannot be undone: no copy can be made, as ${this.failure}.` };
    }
  }

  /** For a call that does run: drops the oldest copies if this one has put the store over its bounds. */
  async makeRoom(bounds: Config["undo"]): Promise<void> {
    if (this.id !== undefined) await (await copies()).pruneCopies(this.#home, bounds);
  }

  /** For a call that will not run. */
  async discard(): Promise<void> {
    const { id } = this;
    this.id = this.failure = this.note = this.spare = this.#stamps = undefined;
    if (id !== undefined) await (await copies()).removeCopy(this.#home, id);
  }
}
