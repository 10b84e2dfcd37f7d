import { styleText } from "node:util";
import { type Ask, findWorkspace, type ToolCall } from "@piexis/core";
import { asText, fieldsOf, printable, shorten } from "@piexis/shared";
import { EXIT, parse, UsageError } from "@piexis/commands/usage";
import { openGate } from "../hook/session-gate.ts";
import { listSessions } from "../hook/sessions.ts";
import { hookedHost, isUsersTerminal } from "../hosts/index.ts";
import { dim } from "@piexis/commands/style";
import { print, readLine } from "../terminal.ts";

export const USAGE = `Usage: piexis approve [ID]
       piexis approve --list

Shows a call that a hook has denied, by default the latest in this project, and asks whether it may run. If you allow it,
tell the agent to make the same call again. It needs a terminal: an agent cannot approve its own calls.

  --list   List the denials that can be approved, of every project, latest first
`;

const denials = () =>
  listSessions()
    .toSorted((one, other) => (other.deniedAt ?? 0) - (one.deniedAt ?? 0))
    .flatMap((session) =>
      (session.state?.denials.recent ?? [])
        .filter(({ approvable }) => approvable)
        .toReversed()
        .map((denial) => ({ id: `${session.host}-${session.id.slice(-6)}-${denial.id}`, session, denial })),
    );
type Denied = ReturnType<typeof denials>[number];

/** The whole call: nothing that the user approves may be out of sight. */
function callText({ tool, input }: ToolCall): string {
  const { command, patch } = fieldsOf(input);
  const text = tool === "bash" ? command : tool === "apply_patch" ? patch : undefined;
  return asText(text) ?? `${tool} ${JSON.stringify(input)}`;
}

const showDenied = ({ id, session, denial }: Denied) =>
  `${printable(`${id}  ${shorten(callText(denial.call), 80)}`)} ${dim(printable(session.workspace))}\n`;

const ask: Ask = async ({ call, decision, choices, undo }) => {
  const offered = choices.filter(({ kind }) => kind !== "deny-and-instruct");
  const lines = [
    ...callText(call)
      .split("\n")
      .map((line) => `  │ ${styleText("bold", printable(line))}`),
    dim(printable(`  in ${call.cwd}`)),
    "",
    decision.reason,
    ...decision.warnings.map(({ text }) => styleText("red", printable(`Danger: ${text}`))),
    ...(undo ? [printable(undo.text)] : []),
    "",
    ...offered.map(({ label }, index) => `  ${index + 1}. ${label}`),
  ];
  await print(`\n${lines.join("\n")}\n\n`);
  const typed = await readLine("Type a number, or just Enter to leave it denied: ");
  const choice = offered.find((_, index) => typed === String(index + 1));
  return choice && { choice };
};

function chosen(id: string | undefined): Denied {
  const all = denials();
  const here = findWorkspace(process.cwd());
  const found =
    id === undefined
      ? (all.find(({ session }) => session.workspace === here) ?? all[0])
      : all.find((one) => one.id === id);
  if (found) return found;
  throw new Error(
    id === undefined ? "No denial is waiting." : `There is no denial "${id}". See "piexis approve --list".`,
  );
}

export async function run(args: string[]): Promise<number | void> {
  const { values, positionals } = parse(args, { list: { type: "boolean" } });
  if (positionals.length > (values.list ? 0 : 1)) throw new UsageError("Give one id, or --list.");
  if (values.list) return print(denials().map(showDenied).join("") || "No denial is waiting.\n");
  if (!isUsersTerminal()) throw new Error("An approval must come from the user. Run this in a terminal of your own.");

  const { session, denial } = chosen(positionals[0]);
  console.log(printable(`${hookedHost(session.host).title}, working on ${session.workspace}, was denied this call:`));
  const { gate, events, save } = await openGate(session, { mode: session.state?.mode, ask });
  const { approved } = await gate.approve(denial.id);
  if (events.length > 0) await save();
  console.log(approved ? "Approved. Tell the agent to make the same call again." : "It stays denied.");
  return approved ? EXIT.ok : EXIT.failed;
}
