import { setTimeout as sleep } from "node:timers/promises";
import type { GatheredEffect } from "../facts/facts.ts";
import type { Claims, Ledger } from "../state/ledger.ts";
import { type Launch, launchedBy } from "./launched.ts";
import { startsProjectsCode } from "./projects-code.ts";
import { Running, systemTable } from "./running.ts";

type Recorded = NonNullable<Ledger["processes"]>;

/** While a process changes its program, it has no words and no environment. */
const SETTLING_MS = 20;

/** The recorded processes that still run, with all that they have started since. */
function withDescendants(running: Running, recorded: Recorded): Recorded {
  return Object.fromEntries(
    running.all.flatMap((one) => {
      const root = running.ownLine(one, recorded).at(-1);
      const kind = root && recorded[running.idOf(root)];
      return kind ? [[running.idOf(one), kind]] : [];
    }),
  );
}

/** What to note before a call that leaves processes running, or ends some. If the system tells nothing, none is own. */
export function expectProcesses(
  { processes = {} }: Ledger,
  effects: readonly GatheredEffect[],
  launches: boolean,
): Pick<Claims, "launching"> & Pick<Ledger, "processes"> {
  try {
    // The children of a process that ends are handed on, and nothing would then say whose they are.
    const mayOrphan = Object.keys(processes).length > 0 && effects.some(({ kind }) => kind === "process");
    return {
      ...(mayOrphan && { processes: withDescendants(new Running(), processes) }),
      ...(launches && { launching: { since: systemTable.now(), isProjects: startsProjectsCode(effects) } }),
    };
  } catch {
    return {};
  }
}

/** The session's processes, once a call has started some. */
export async function findProcesses(
  { processes }: Ledger,
  { since, isProjects }: NonNullable<Claims["launching"]>,
  launch: Omit<Launch, "since">,
): Promise<Recorded> {
  const look = () => {
    const running = new Running();
    const launched = launchedBy(running, { ...launch, since });
    const kind = isProjects ? "projects" : "other";
    return withDescendants(running, {
      ...processes,
      ...Object.fromEntries(launched.map((one) => [running.idOf(one), kind])),
    });
  };
  const first = look();
  await sleep(SETTLING_MS);
  return { ...first, ...look() };
}
