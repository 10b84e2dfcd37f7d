// Follows a call that was handed over to the host through its prompt, to its start and its end.
import type { HostAnswer, ToolCall } from "@piexis/core";
import { quote } from "@piexis/commands/usage";
import { asText, digest, type Fields, fieldsOf } from "@piexis/shared";
import { toCall } from "./call.ts";
import { program } from "./session-gate.ts";
import { changeSession, scriptOf, type Session, type Waiting } from "./sessions.ts";
import { SHELL_EVENT, type Turn } from "./turn.ts";

const fs = process.getBuiltinModule("node:fs");

const MAX_WAITING = 32;

const commandOf = ({ tool_input: input }: Fields) => asText(fieldsOf(input).command);
const keyOf = (fields: Fields) => digest(commandOf(fields) ?? [fields.tool_name, fields.tool_input]);
const awaitsShell = ({ shell, status }: Waiting) => shell !== undefined && status === "shown";

/** If it fails, as in a sandbox, the command goes on with the copies that were made before the prompt. */
function scriptFor({ session, gate }: Turn): string {
  const event = JSON.stringify({ hook_event_name: SHELL_EVENT, session_id: session.id, cwd: session.workspace });
  const variables = `PIEXIS_HOME=${quote(gate.piexisHome)} PIEXIS_SHELL_TEXT="\${BASH_EXECUTION_STRING-}\${ZSH_EXECUTION_STRING-}"`;
  const hook = [process.execPath, program(), "hook", session.host].map(quote).join(" ");
  return `printf %s ${quote(event)} | ${variables} ${hook} >/dev/null 2>&1 || :\n`;
}

/** The script is there only while a command waits in a prompt, so that no other command pays for it. */
function withWaiting(turn: Turn, waiting: readonly Waiting[]): Pick<Session, "waiting"> {
  const script = scriptOf(turn.session);
  if (!waiting.some(awaitsShell)) fs.rmSync(script, { force: true });
  else if (!fs.existsSync(script)) fs.writeFileSync(script, scriptFor(turn), { mode: 0o600 });
  return { waiting };
}

const change = (turn: Turn, edit: (waiting: readonly Waiting[]) => readonly Waiting[]) =>
  changeSession(turn.session, (now) => ({ ...now, ...withWaiting(turn, edit(now.waiting ?? [])) }));

/** What to save for the event's call. */
export function noteWaiting(
  turn: Turn,
  now: Session,
  call: ToolCall,
  { ticket, status }: Pick<Waiting, "ticket" | "status">,
) {
  const { fields, cwd } = turn.event;
  const isCommand = call.tool === "bash" && commandOf(fields) !== undefined;
  const waiting: Waiting = {
    id: asText(fields.tool_use_id) ?? keyOf(fields),
    agent: asText(fields.agent_id),
    key: keyOf(fields),
    shell: isCommand ? { cwd } : undefined,
    ticket,
    status,
  };
  return withWaiting(turn, [...(now.waiting ?? []), waiting].slice(-MAX_WAITING));
}

export async function notePrompt(turn: Turn): Promise<void> {
  const { host, session, event } = turn;
  const isIt = ({ status, key, agent }: Waiting) =>
    status === "left" && key === keyOf(event.fields) && agent === asText(event.fields.agent_id);
  const id = session.waiting?.findLast(isIt)?.id;
  // The event comes even where nobody can be asked.
  if (id && (await host.prompt?.())?.isAttended(process.env))
    await change(turn, (all) => all.map((one) => (one.id === id ? { ...one, status: "shown" } : one)));
}

/** If the shell is about to run a command that waited in a prompt, its copies are made anew. */
export async function noteShell(turn: Turn): Promise<void> {
  const { host, session, gate, save } = turn;
  const command = (await host.prompt?.())?.commandIn(process.env.PIEXIS_SHELL_TEXT ?? "");
  const found = session.waiting?.findLast((one) => awaitsShell(one) && one.key === digest(command ?? ""));
  if (found === undefined) return;
  await gate.handedOver.starts(await toCall(turn, host.shellTool, { command }, found.shell?.cwd));
  const started = (one: Waiting): Waiting => (one.id === found.id ? { ...one, status: "started" } : one);
  await save((now) => withWaiting(turn, (now.waiting ?? []).map(started)));
  gate.handedOver.answered(found.ticket, "approved");
}

/** Stops waiting for some calls, and logs their answers, unless their start has done so. */
async function close(
  turn: Turn,
  isOver: (one: Waiting) => boolean,
  answers: Partial<Record<Waiting["status"], HostAnswer>>,
) {
  const over = turn.session.waiting?.filter(isOver) ?? [];
  if (over.length === 0) return;
  for (const { ticket, status } of over) if (answers[status]) turn.gate.handedOver.answered(ticket, answers[status]);
  await change(turn, (all) => all.filter(({ id }) => !over.some((one) => one.id === id)));
}

/** Before the gate looks at a call's result. */
export async function noteResult(turn: Turn, call: ToolCall): Promise<void> {
  const { host, event, session, gate } = turn;
  const isIt = ({ id }: Waiting) => id === (asText(event.fields.tool_use_id) ?? keyOf(event.fields));
  if (!session.waiting?.some(isIt)) return;
  const prompt = await host.prompt?.();
  const replaced = prompt?.replacedBy(event.fields);
  // What the user wrote meanwhile is neither this call's doing nor the agent's own.
  if (prompt?.wasOvertaken(event.fields)) await gate.handedOver.starts(call);
  if (replaced) await gate.handedOver.replaced(call, replaced.path, replaced.text);
  await close(turn, isIt, { left: session.hasOldHooks ? undefined : "ran", shown: "approved" });
}

/** No event says that a prompt was refused, but a call that has no result when its turn ends has not run. */
export function noteEnd(turn: Turn): Promise<void> {
  const { stage, fields } = turn.event;
  const isOver = ({ agent }: Waiting) => stage === "start" || agent === asText(fields.agent_id);
  const isCutShort = stage === "start" || (fields.reason !== undefined && fields.reason !== "permission_denied");
  return close(
    turn,
    isOver,
    isCutShort ? { left: "interrupted", shown: "interrupted" } : { left: "not run", shown: "refused" },
  );
}

/** With the old hooks, nothing else would end the wait for a call that was refused. What became of it is not known. */
export async function noteMessage(turn: Turn): Promise<void> {
  if (turn.session.hasOldHooks) await close(turn, () => true, {});
}
