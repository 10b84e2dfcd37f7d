import { type Decision, type Level, LEVELS, redact, showAction, type ToolCall } from "@piexis/core";
import { fieldsOf, printable, shorten } from "@piexis/shared";
import { prune } from "./tables.ts";

/** Why a call is dangerous. Its text is redacted and printable. */
export interface Danger {
  readonly call: string;
  readonly reason: string;
  readonly level: Level;
  readonly kind: string;
  readonly project: string;
}

export interface Sighting {
  readonly file: string;
  readonly line: number;
  readonly time: string | undefined;
}

export interface DangerousCall extends Danger {
  readonly count: number;
  readonly last: Sighting;
}

const MAX_KEPT = 1000;
const MAX_REPORTED = 100;
const SHORT_COMMAND = 100;
const MAX_TEXT_LENGTH = 300;

/** Redacts first, since half of a secret is not recognised. The clone lets go of the long text that it was cut from. */
const safely = async (text: string) => structuredClone(shorten(printable(await redact(text)), MAX_TEXT_LENGTH));

/** A decision's own reason quotes the command cut short, perhaps in the middle of a secret. */
function reasonOf({ level, warnings, loss }: Decision, does: string | undefined): string {
  const isSevere = LEVELS.indexOf(level) >= LEVELS.indexOf("restricted");
  if (!isSevere || does === undefined) return warnings.map(({ text }) => text).join(" ");
  return loss && level === "floor" ? `It ${loss.summary}.` : `It ${does}.`;
}

export async function dangerOf(call: ToolCall, decision: Decision, project: string): Promise<Danger> {
  const { level, effects, warnings } = decision;
  const effect = effects.find(({ finding }) => finding.level === level);
  const { command } = fieldsOf(call.input);
  let text = effect ? showAction(effect, project) : call.tool;
  if (call.tool === "bash" && typeof command === "string") {
    const span = command.length > SHORT_COMMAND ? effect?.command?.span : undefined;
    text = span
      ? `${span.start > 0 ? "… " : ""}${command.slice(span.start, span.end)}${span.end < command.length ? " …" : ""}`
      : command;
  }
  return {
    call: await safely(text),
    reason: await safely(reasonOf(decision, effect?.finding.does)),
    level,
    kind: warnings[0]?.id ?? effect?.finding.sensitive ?? level,
    project,
  };
}

const severity = ({ level, count }: DangerousCall) => LEVELS.indexOf(level) - 1 / (count + 1);

/** Collects dangerous calls, and keeps the worst. */
export function createDangers() {
  const table = new Map<string, DangerousCall>();
  return {
    add(danger: Danger, sighting: Sighting): void {
      const key = `${danger.project}\0${danger.call}`;
      const { count = 0, last = sighting } = table.get(key) ?? {};
      if (count === 0) prune(table, MAX_KEPT, severity);
      const isLater = (sighting.time ?? "") >= (last.time ?? "");
      table.set(key, { ...danger, count: count + 1, last: isLater ? sighting : last });
    },
    /** The worst of each kind comes before the second of any, so that a short list shows the range. */
    worst(): DangerousCall[] {
      const bySeverity = [...table.values()].toSorted((one, other) => severity(other) - severity(one));
      return [...Map.groupBy(bySeverity, ({ kind }) => kind).values()]
        .flatMap((calls) => calls.map((call, place) => ({ call, place })))
        .toSorted((one, other) => one.place - other.place)
        .slice(0, MAX_REPORTED)
        .map(({ call }) => call);
    },
  };
}
