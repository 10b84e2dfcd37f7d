import * as log from "@piexis/commands/log";
import { terminal } from "../frontend.ts";

export const USAGE = log.usage(terminal);

export const run = (args: string[]) => log.run(args, terminal);
