import type { GateState } from "@piexis/core";
import { type Delta, ENTRY, type Saved, savedIn } from "../session/entries.ts";
import type { Session } from "../session/session.ts";

type Table<T> = Readonly<Record<string, T>>;

function newIn<T>(now: Table<T>, before: Table<T>): Table<T> | undefined {
  const news = now === before ? [] : Object.entries(now).filter(([path, value]) => before[path] !== value);
  return news.length > 0 ? Object.fromEntries(news) : undefined;
}

const ifChanged = <T>(now: T, before: T) => (now === before ? undefined : now);

function deltaOf(now: Saved, before: Saved): Delta {
  const carried = now.ledger.carried.filter((path) => !before.ledger.carried.includes(path));
  return {
    mode: ifChanged(now.mode, before.mode),
    profile: ifChanged(now.profile, before.profile),
    roots: now.roots.length === before.roots.length ? undefined : now.roots,
    quarantine: ifChanged(now.quarantine ?? null, before.quarantine ?? null),
    hasReadUntrusted: ifChanged(now.hasReadUntrusted, before.hasReadUntrusted),
    changed: newIn(now.ledger.changed, before.ledger.changed),
    own: newIn(now.ledger.own, before.ledger.own),
    seen: newIn(now.ledger.seen, before.ledger.seen),
    carried: carried.length > 0 ? carried : undefined,
  };
}

/** Returns a function that appends to the session whatever is new in a state, if anything. */
export function createSaver({ pi, ctx }: Session): (state: GateState) => void {
  let saved = savedIn(ctx.sessionManager.getEntries());
  return (state) => {
    const changes = Object.entries(deltaOf(state, saved)).filter(([, value]) => value !== undefined);
    if (changes.length > 0) pi.appendEntry(ENTRY.state, Object.fromEntries(changes));
    saved = state;
  };
}
