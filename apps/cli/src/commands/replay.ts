import { setFlagsFromString } from "node:v8";
import * as replay from "@piexis/commands/replay/command";
import { EXIT } from "@piexis/commands/usage";
import { terminal } from "../frontend.ts";

export const USAGE = `${replay.usage(terminal)}
Exit codes: ${EXIT.ok} replayed, ${EXIT.failed} no transcript was found, ${EXIT.usage} bad usage.
`;

/** Nearly all that a replay allocates is garbage at once. Left alone, V8 lets a few hundred megabytes of it pile up. */
function keepHeapSmall(): void {
  setFlagsFromString("--semi-space-growth-factor=1");
  setFlagsFromString("--heap-growing-percent=50");
}

export function run(args: string[]): Promise<void> {
  keepHeapSmall();
  return replay.run(args, terminal);
}
