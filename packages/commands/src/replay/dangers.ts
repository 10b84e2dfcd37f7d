import { type Decision, type Gate, LEVELS, showAction, type Span, type ToolCall } from "@piexis/core";
import { asText, fieldsOf, printable, shorten } from "@piexis/shared";
import { prune } from "./tables.ts";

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

/** Masks first, since half of a secret is not recognised. The clone lets go of the long text that it was cut from. */
const safely = async (masked: Promise<string>) => structuredClone(shorten(printable(await masked), MAX_TEXT_LENGTH));

/** A decision's own reason quotes the command cut short, perhaps in the middle of a secret. */
function reasonOf({ level, warnings, loss }: Decision, does: string | undefined): string {
  const isSevere = LEVELS.indexOf(level) >= LEVELS.indexOf("restricted");
  if (!isSevere || does === undefined) return warnings.map(({ text }) => text).join(" ");
  return loss && level === "floor" ? `It ${loss.summary}.` : `It ${does}.`;
}

/** Of a long command, only the part that is the cause. */
async function maskedPart(gate: Gate, call: ToolCall, command: string, cause: Span | undefined): Promise<string> {
  const { start = 0, end = command.length } = (command.length > SHORT_COMMAND && cause) || {};
  const part = command.slice(start, end);
  const masked = await gate.mask(part, { ...call, input: { command: part } });
  return `${start > 0 ? "… " : ""}${masked}${end < command.length ? " …" : ""}`;
}

export async function dangerOf(gate: Gate, call: ToolCall, decision: Decision) {
  const { level, effects, warnings } = decision;
  const project = gate.where.workspace;
  const effect = effects.find(({ finding }) => finding.level === level);
  const command = call.tool === "bash" ? asText(fieldsOf(call.input).command) : undefined;
  return {
    call: await safely(
      command === undefined
        ? gate.mask(effect ? showAction(effect, project) : call.tool, call)
        : maskedPart(gate, call, command, effect?.command?.span),
    ),
    reason: await safely(gate.mask(reasonOf(decision, effect?.finding.does), call)),
    level,
    kind: warnings[0]?.id ?? effect?.finding.sensitive ?? level,
    project,
  };
}

/** Why a call is dangerous. Its text is redacted and printable. */
export type Danger = Awaited<ReturnType<typeof dangerOf>>;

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
