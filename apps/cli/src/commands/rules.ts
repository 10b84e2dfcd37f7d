import * as rules from "@piexis/commands/rules";
import { EXIT } from "@piexis/commands/usage";
import { terminal } from "../frontend.ts";

export const USAGE = `${rules.usage(terminal)}
Exit codes: ${EXIT.ok} done, ${EXIT.failed} failed or problems found, ${EXIT.usage} bad usage.
`;

export const run = (args: string[]) => rules.run(args, terminal);
