import { createQueue, lazy, type Write } from "@piexis/shared";
import { callKey, type ToolCall } from "../calls/call.ts";
import type { GatheredCall } from "../facts/digests.ts";
import type { Changes } from "../state/ledger.ts";
import { changeMarks, clashOf, type Mark, relianceMarks, stagedAndTaken, versionAt } from "./footprint.ts";

/** The agent that makes a call. */
type Caller = object;

/** A call that is about to give some files a new text. */
interface Rewriter {
  readonly key: string;
  readonly files: readonly string[];
  readonly writes: readonly Write[];
  readonly changes: Changes;
}

/** Those of their files whose new text would make one call do more than was judged. */
export type Upsets = (rewriters: readonly Rewriter[]) => Promise<string[]>;

interface Started {
  readonly caller: Caller;
  readonly request: number;
  readonly key: () => string;
  readonly marks: () => readonly Mark[];
  readonly writes: () => readonly Write[];
  readonly changes: Changes;
  readonly upsets: Upsets;
  /** The changes that the disk does not show yet. */
  ahead: readonly { readonly mark: Mark; readonly version: string | undefined }[];
  /** When each call that clashes with it was first put off. */
  readonly putOff: Map<string, number>;
}

/** The calls that start from some moment on. */
interface Trail {
  next?: { readonly call: Started; readonly rest: Trail };
}

/** An earlier call, with those of its marks that the verdict on a later one cannot have seen. */
interface Rival {
  readonly call: Started;
  readonly marks: readonly Mark[];
}

/** Notes that a call starts, unless it clashes with an unfinished one: then it gives the path in question. */
export type Admit = (call: GatheredCall, changes: Changes, upsets: Upsets) => Promise<string | undefined>;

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
  readonly #inTurn = createQueue();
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

    return (gathered, changes, upsets) =>
      this.#inTurn(async () => {
        const own = startedBy(caller, this.#request(), gathered, changes, upsets);
        const beside: Rival[] = [];
        for (let at = since.next; at; at = at.rest.next) beside.push({ call: at.call, marks: at.call.marks() });
        for await (const [rival, path] of clashesOf(own, [...before, ...beside], beside))
          if (mustWait(own, rival)) return path;
        this.#add(own);
        return undefined;
      });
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

function startedBy(caller: Caller, request: number, gathered: GatheredCall, changes: Changes, upsets: Upsets): Started {
  const changing = changeMarks(gathered, changes.carried);
  return {
    caller,
    request,
    key: lazy(() => callKey(gathered.call)),
    marks: lazy(() => [...changing, ...relianceMarks(gathered)]),
    writes: gathered.lookup.writes,
    changes,
    upsets,
    ahead: changing.flatMap((mark) => (mark.leavesNoTrace ? [] : { mark, version: versionAt(mark) })),
    putOff: new Map(),
  };
}

const filesOf = (marks: readonly Mark[]) => marks.flatMap(({ does, path }) => (does === "rewrites" ? path : []));

function rewritersAmong(rivals: readonly Rival[]): Rewriter[] {
  return rivals.flatMap(({ call: { key, writes, changes }, marks }) => {
    const files = filesOf(marks);
    return files.length === 0 ? [] : { key: key(), files, writes: writes(), changes };
  });
}

/** Each rival that a call clashes with, and where. Those `beside` it started while it was judged, and may run after it. */
async function* clashesOf(own: Started, rivals: readonly Rival[], beside: readonly Rival[]) {
  for (const { call, marks } of rivals) {
    const path =
      clashOf(marks, own.marks()) ??
      clashOf(own.marks(), marks) ??
      (await stagedAndTaken(marks, own.marks())) ??
      (await stagedAndTaken(own.marks(), marks));
    if (path !== undefined) yield [call, path] as const;
  }
  for (const path of await own.upsets(rewritersAmong(rivals)))
    for (const { call, marks } of rivals) if (filesOf(marks).includes(path)) yield [call, path] as const;
  for (const { call } of beside)
    for (const path of await call.upsets(rewritersAmong([{ call: own, marks: own.marks() }])))
      yield [call, path] as const;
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
