import * as check from "@piexis/commands/check";
import { EXIT } from "@piexis/commands/usage";
import { terminal } from "../frontend.ts";

export const USAGE = `${check.usage(terminal)}
Exit codes: ${EXIT.ok} judged, whatever the verdict, ${EXIT.failed} failed, ${EXIT.usage} bad usage.
`;

export const run = (args: string[]) => check.run(args, terminal);
