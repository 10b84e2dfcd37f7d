import * as rules from "@piexis/commands/rules";
import { EXIT } from "@piexis/commands/usage";
import { terminal } from "../frontend.ts";
import { importRules, USAGE as IMPORT_USAGE } from "./import-rules.ts";

export const USAGE = `${rules.usage(terminal)}
${IMPORT_USAGE}
Exit codes: ${EXIT.ok} done, ${EXIT.failed} failed or problems found, ${EXIT.usage} bad usage.
`;

export const run = (args: string[]) => (args[0] === "import" ? importRules(args.slice(1)) : rules.run(args, terminal));
