import { lazy } from "@piexis/shared";
import { callKey, type ToolCall } from "../calls/call.ts";
import type { GatheredCall } from "../facts/digests.ts";
import { changeMarks, clashOf, type Mark, relianceMarks, versionAt } from "./footprint.ts";

/** The agent that makes a call. */
type Caller = object;

interface Started {
  readonly caller: Caller;
  readonly request: number;
  readonly key: () => string;
  readonly marks: () => readonly Mark[];
  /** The changes that the disk does not show yet. */
  ahead: readonly { readonly mark: Mark; readonly version: string | undefined }[];
  /** When each call that clashes with it was first put off. */
  readonly putOff: Map<string, number>;
}

/** The calls that start from some moment on. */
interface Trail {
  next?: { readonly call: Started; readonly rest: Trail };
}

/**
 * Notes that a call starts, unless it clashes with an unfinished one: then it gives the path in question. `carried` is
 * where the call moves unsaved files to.
 */
export type Admit = (call: GatheredCall, carried: readonly string[]) => string | undefined;

const MAX_CALLS = 100;
/** The calls of one turn come faster than this, and a model's next turn does not. */
const MIN_TURN_MS = 1000;

/**
 * The calls that were allowed, and may still be about to change the disk. Some hosts report no results, so a change
 * also counts as made once the disk shows it, or a new request begins.
 */
export class Unfinished {
  #calls: Started[] = [];
  #trail: Trail = {};
  readonly #request: () => number;

  /** `request` gives the number of the user's current request. */
  constructor(request: () => number) {
    this.#request = request;
  }

  /** Call it before looking at the disk for a call. What happens from then on is not in its verdict. */
  watch(caller: Caller): Admit {
    for (const call of this.#calls) call.ahead = call.ahead.filter(({ mark, version }) => versionAt(mark) === version);
    this.#calls = this.#calls.filter((call) => call.ahead.length > 0 && call.request === this.#request());
    const before = this.#calls.map((call) => ({ call, marks: call.ahead.map(({ mark }) => mark) }));
    const since = this.#trail;

    return (gathered, carried) => {
      const own = startedBy(caller, this.#request(), gathered, carried);
      const rivals: { call: Started; marks: readonly Mark[] }[] = [...before];
      for (let at = since.next; at; at = at.rest.next) rivals.push({ call: at.call, marks: at.call.marks() });
      for (const { call, marks } of rivals) {
        const path = clashOf(marks, own.marks()) ?? clashOf(own.marks(), marks);
        if (path !== undefined && mustWait(own, call)) return path;
      }
      this.#add(own);
      return undefined;
    };
  }

  #add(call: Started): void {
    if (call.ahead.length > 0) this.#calls = [...this.#calls, call].slice(-MAX_CALLS);
    const rest = {};
    this.#trail.next = { call, rest };
    this.#trail = rest;
  }

  /** For a call that has ended, or will not run. */
  forget(caller: Caller, call: ToolCall): void {
    const key = lazy(() => callKey(call));
    const found = this.#calls.find((one) => one.caller === caller && one.key() === key());
    this.#calls = this.#calls.filter((one) => one !== found);
  }
}

function startedBy(caller: Caller, request: number, gathered: GatheredCall, carried: readonly string[]): Started {
  const changes = changeMarks(gathered, carried);
  return {
    caller,
    request,
    key: lazy(() => callKey(gathered.call)),
    marks: lazy(() => [...changes, ...relianceMarks(gathered)]),
    ahead: changes.flatMap((mark) => (mark.leavesNoTrace ? [] : { mark, version: versionAt(mark) })),
    putOff: new Map(),
  };
}

/** A model hears that a call was put off only when all the calls of its turn have ended, so its retry shows that they have. */
function mustWait(call: Started, earlier: Started): boolean {
  if (call.caller !== earlier.caller) return true;
  if (call.key() === earlier.key()) return false;
  const since = earlier.putOff.get(call.key()) ?? Date.now();
  earlier.putOff.set(call.key(), since);
  if (Date.now() - since < MIN_TURN_MS) return true;
  earlier.ahead = [];
  return false;
}
