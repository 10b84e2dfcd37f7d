import type { Config } from "@piexis/grants";
import { count, messageOf } from "@piexis/shared";
import { stampOf } from "@piexis/shared/disk";
import type { JudgedEffect } from "../decision/decision.ts";
import { describeChain } from "../decision/explain.ts";
import type { Agent } from "../gate/agent.ts";
import type { JudgedCall } from "../gate/judge.ts";
import type { Question } from "../gate/types.ts";
import { redact } from "../secrets/redact.ts";

// Most calls lose nothing, so this stays off the start-up path.
const copies = () => import("./copies.ts");

/** Whether an effect destroys something of which no copy of files can be made: history, or what lies elsewhere. */
function goesBeyondCopies(effect: JudgedEffect): boolean {
  const { taken, location, problem } = effect.facts;
  const { danger, activities } = effect.finding;
  if (effect.kind === "read" || effect.kind === "list") return false;
  if (problem || taken?.repositories.length) return true;
  if (danger) return taken === undefined || activities.includes("outside-write") || location?.vital !== undefined;
  const destroys = effect.kind === "delete" ? !effect.movedTo : effect.kind === "write" && effect.mode === "replace";
  const holdsNothing = location?.kind === "missing" || location?.kind === "directory" || location?.place === "scratch";
  return destroys && taken === undefined && !holdsNothing;
}

/** The copy of the uncommitted files that one call would take. */
export class UndoCopy {
  /** Set once it has been made. */
  id: string | undefined;
  /** Why it could not be made. */
  failure: string | undefined;
  /** What a dialog says of it. */
  note: Question["undo"];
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
    const taking = effects.filter(({ facts }) => facts.taken);
    const paths = [
      ...new Set(taking.flatMap(({ facts: { taken } }) => (taken ? [...taken.unsaved, ...taken.expendable] : []))),
    ];
    const stamps = paths.map((path) => `${path}\0${stampOf(path)}`).join("\0");
    if (stamps === this.#stamps) return;
    await this.discard();
    this.#stamps = stamps;
    const isPartial = effects.some(goesBeyondCopies);
    if (isPartial) this.note = { possible: false, text: "This cannot be undone." };
    if (paths.length === 0) return;

    const folders = taking.flatMap(({ kind, facts: { location } }) =>
      kind === "delete" && location?.kind === "directory" ? location.resolved : [],
    );
    const command = taking[0]?.command;
    const cause = command ? await redact(describeChain(command)) : `the ${call.tool} tool`;
    try {
      const { saveCopy } = await copies();
      const { maxMegabytes } = facts.standing.config.undo;
      this.id = (await saveCopy(this.#home, { workspace: this.#workspace, cause, paths, folders }, maxMegabytes)).id;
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
    this.id = this.failure = this.note = this.#stamps = undefined;
    if (id !== undefined) await (await copies()).removeCopy(this.#home, id);
  }
}
