import type { GateState } from "@piexis/core";
import { type Delta, ENTRY, isList, LEDGER_PARTS, type Saved, savedIn } from "../session/entries.ts";
import type { Session } from "../session/session.ts";

type Table<T> = Readonly<Record<string, T>>;

function newIn<T>(now: Table<T>, before: Table<T>): Table<T> | undefined {
  const news = now === before ? [] : Object.entries(now).filter(([path, value]) => before[path] !== value);
  return news.length > 0 ? Object.fromEntries(news) : undefined;
}

const ifChanged = <T>(now: T, before: T) => (now === before ? undefined : now);

/** The new entries of each of the ledger's lists and tables. */
function ledgerNews(now: Saved["ledger"], before: Saved["ledger"]): Delta {
  const newsIn = (name: keyof Saved["ledger"]) => {
    const [part, old] = [now[name], before[name]];
    if (part === old || part === undefined) return undefined;
    if (!isList(part)) return newIn<unknown>(part, isList(old) ? {} : (old ?? {}));
    const known = new Set(isList(old) ? old : []);
    const added = part.filter((item) => !known.has(item));
    return added.length > 0 ? added : undefined;
  };
  return Object.fromEntries(LEDGER_PARTS.map((name) => [name, newsIn(name)]));
}

function deltaOf(now: Saved, before: Saved): Delta {
  return {
    mode: ifChanged(now.mode, before.mode),
    profile: ifChanged(now.profile, before.profile),
    grantCount: ifChanged(now.grantCount, before.grantCount),
    roots: now.roots.length === before.roots.length ? undefined : now.roots,
    quarantine: ifChanged(now.quarantine ?? null, before.quarantine ?? null),
    hasReadUntrusted: ifChanged(now.hasReadUntrusted, before.hasReadUntrusted),
    ...ledgerNews(now.ledger, before.ledger),
  };
}

/** Returns a function that appends to the session whatever is new in a state, if anything. */
export function createSaver({ pi, ctx }: Session): (state: GateState) => void {
  let saved = savedIn(ctx.sessionManager.getEntries());
  return (state) => {
    const now = { ...state, grantCount: state.grants.length };
    const changes = Object.entries(deltaOf(now, saved)).filter(([, value]) => value !== undefined);
    if (changes.length > 0) pi.appendEntry(ENTRY.state, Object.fromEntries(changes));
    saved = now;
  };
}
