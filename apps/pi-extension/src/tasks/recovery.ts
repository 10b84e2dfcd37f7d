// An apply that was cut short is the user's to settle. The agent only hears of it.
import { printable } from "@piexis/shared";
import { type ChooseRecovery, describeUnfinished } from "@piexis/worker-broker";
import { tell } from "../commands/command.ts";
import { choose } from "../dialog/choose.ts";
import { NO, type Option } from "../dialog/sheet.ts";
import { requirePermitted, type TaskContext, tellAgent } from "./context.ts";

const PLACES: Option<Awaited<ReturnType<ChooseRecovery>>>[] = [
  { label: "Finish the apply", value: "finish" },
  { label: "Roll back", value: "roll-back" },
  { label: "Decide later", value: undefined },
];

const applying = (id: string) => ({ tool: "task_apply", input: { id } });

async function offer({ session, gate, broker }: TaskContext, id: string): Promise<string> {
  await requirePermitted(gate, applying(id));
  if (!session.ctx.hasUI)
    throw new Error("Finishing or rolling back needs your choice, and a headless run cannot ask.");
  const text = await broker.recover(id, async (body) => {
    const title = `An apply of task ${id} was cut short. Finish it, or roll it back?`;
    const choice = (await choose(session, { title, body, places: PLACES, start: NO, isExpected: true }))?.value;
    // The mode may have changed while the dialog was open.
    if (choice) await requirePermitted(gate, applying(id));
    return choice;
  });
  if (text === undefined) return `Nothing was changed. To decide later: /task apply ${id}`;
  tellAgent(
    session,
    `The user has settled an apply, so read its files again before you rely on them. ${printable(text)}`,
  );
  return printable(text);
}

/** Gives what came of it, or nothing if the offer was open already. */
export async function offerRecovery(context: TaskContext, id: string): Promise<string> {
  const { offers } = context;
  const open = offers.get(id);
  if (open) return open.then(() => "");
  const made = offer(context, id).finally(() => offers.delete(id));
  offers.set(id, made);
  return made;
}

/** Does not wait for the answers. */
export async function reportUnfinished(context: TaskContext): Promise<void> {
  const { session, gate, broker } = context;
  for (const task of await broker.unfinished()) {
    const text = printable(describeUnfinished(task) ?? "");
    session.notify(text, "warning");
    if (task.unfinishedApply !== "not begun") tellAgent(session, `The user has been told: ${text}`);
    if (task.unfinishedApply !== "cut short" || !session.ctx.hasUI) continue;
    if ((await gate.decide(applying(task.id))).verdict !== "deny")
      void tell(session, () => offerRecovery(context, task.id));
  }
}
