import { count, messageOf } from "@piexis/shared";
import { describeChain } from "../decision/explain.ts";
import { stampOf } from "../facts/stamp.ts";
import { redact } from "../secrets/redact.ts";
import type { Examined } from "./examine.ts";
import type { Actor } from "./setting.ts";
import type { Question } from "./types.ts";

/** The undo copy for one call, or why there is none. */
export interface Safekeeping {
  readonly id?: string;
  readonly failure?: string;
  /** What the dialog says of it. */
  readonly note: Question["undo"];
  /** The versions of the files that were copied. */
  readonly stamps: string;
}

const NOTHING_TO_KEEP: Safekeeping = { note: undefined, stamps: "" };

// Most calls lose nothing, so this stays off the start-up path.
const copies = () => import("../undo/copies.ts");

const atRisk = ({ facts }: Examined) => [
  ...new Set(facts.each.flatMap(({ taken }) => (taken ? [...taken.unsaved, ...taken.expendable] : []))),
];

const stampsOf = (paths: readonly string[]) => paths.map((path) => `${path}\0${stampOf(path)}`).join("\0");

/** Whether the call destroys something of which no copy of files can be made: history, or what lies elsewhere. */
function goesBeyondCopies({ decision, facts }: Examined): boolean {
  return decision.findings.some(({ danger, activities }, index) => {
    const effect = decision.effects[index];
    const { taken, location, problem } = facts.each[index] ?? {};
    if (effect?.kind === "read" || effect?.kind === "list") return false;
    if (problem || taken?.repositories.length) return true;
    if (danger) return taken === undefined || activities.includes("outside-write") || location?.vital !== undefined;
    const destroys =
      effect?.kind === "delete" ? !effect.movedTo : effect?.kind === "write" && effect.mode === "replace";
    return (
      destroys &&
      location?.kind !== "missing" &&
      taken === undefined &&
      location?.place !== "scratch" &&
      location?.kind !== "directory"
    );
  });
}

/** Copies the uncommitted files that a call would take. An earlier copy is kept if they have not changed since. */
export async function keepSafe(
  { setting, where }: Actor,
  examined: Examined,
  earlier?: Safekeeping,
): Promise<Safekeeping> {
  const paths = atRisk(examined);
  const stamps = stampsOf(paths);
  if (earlier?.stamps === stamps) return earlier;
  await discard(setting.piexisHome, earlier);
  const beyond = goesBeyondCopies(examined);
  if (paths.length === 0)
    return beyond ? { note: { possible: false, text: "This cannot be undone." }, stamps } : NOTHING_TO_KEEP;

  const { decision, facts, call } = examined;
  const folders = facts.each.flatMap(({ location, taken }, index) =>
    taken && location?.kind === "directory" && decision.effects[index]?.kind === "delete" ? location.resolved : [],
  );
  const { undo: bounds } = facts.standing.config;
  const command = decision.effects.find((_, index) => facts.each[index]?.taken)?.command;
  const cause = command ? await redact(describeChain(command)) : `the ${call.tool} tool`;
  try {
    const { saveCopy } = await copies();
    const { id } = await saveCopy(
      setting.piexisHome,
      { workspace: where.project, cause, paths, folders },
      bounds.maxMegabytes,
    );
    const kept = `Undo keeps a copy of ${count(paths.length, "uncommitted file")}.`;
    return { id, stamps, note: { possible: !beyond, text: beyond ? `${kept} The rest cannot be undone.` : kept } };
  } catch (error) {
    const failure = messageOf(error);
    return {
      failure,
      stamps,
      note: { possible: false, text: `This cannot be undone: no copy can be made, as ${failure}.` },
    };
  }
}

/** Drops the copy for a call that will not run. */
export async function discard(piexisHome: string, kept: Safekeeping | undefined): Promise<void> {
  if (kept?.id !== undefined) await (await copies()).removeCopy(piexisHome, kept.id);
}

/** Makes room for the copy of a call that does run. */
export async function prune({ setting }: Actor, { facts }: Examined): Promise<void> {
  await (await copies()).pruneCopies(setting.piexisHome, facts.standing.config.undo);
}
