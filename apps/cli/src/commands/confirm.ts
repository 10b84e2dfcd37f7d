import { resolve } from "node:path";
import { readTemplate } from "@piexis/core";
import { printable } from "@piexis/shared";
import { EXIT, parse, UsageError } from "@piexis/commands/usage";
import { isUsersTerminal } from "../hosts/index.ts";
import { localGate } from "../local-gate.ts";
import { print, readLine } from "../terminal.ts";

export const USAGE = `Usage: piexis confirm FILE

Shows a command, prompt template or skill of this project's, and asks whether Auto may take that text as your own words
whenever you invoke it by name. A changed text needs confirming again. It needs a terminal.
`;

export async function run(args: string[]): Promise<number | void> {
  const [file, ...others] = parse(args, {}).positionals;
  if (file === undefined || others.length > 0) throw new UsageError("Give one file.");
  if (!isUsersTerminal())
    throw new Error("A confirmation must come from the user. Run this in a terminal of your own.");

  const gate = await localGate({ profile: "standard" });
  const template = await readTemplate(gate, { path: resolve(file), isPersonal: false }, Date.now());
  if (template.status === "excluded") throw new Error(`${file} cannot be confirmed: ${template.why}.`);
  if (template.status === "unconfirmed") {
    const lines = template.text.replaceAll("\t", "  ").split(/\r?\n/);
    await print(`${lines.map((line) => `  │ ${printable(line)}\n`).join("")}\n`);
    if (!/^y(?:es)?$/i.test(await readLine("Should Auto take this as your own words when you invoke it? [y/N] "))) {
      console.log("It stays unconfirmed.");
      return EXIT.failed;
    }
    await template.confirm();
  }
  console.log(printable(`Confirmed for ${gate.where.project}.`));
}
