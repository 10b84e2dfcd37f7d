import { printable } from "@piexis/shared";
import { choose } from "../dialog/choose.ts";
import { NO, YES } from "../dialog/sheet.ts";
import { approve, revoke } from "./answers.ts";
import { type Command, type Context, requireIdle, tell } from "./command.ts";
import { runShared } from "./frontend.ts";
import { describeMode, type Item, itemsOf } from "./items.ts";
import { pickRow, type Row } from "./picker.ts";
import { explainDenial, list, why } from "./reports.ts";
import { confirmFiles, rearm } from "./settings.ts";
import { undo } from "./undo.ts";

interface Entry extends Row {
  /** Gives the lines to show. */
  readonly open: () => ReturnType<Command>;
}

const KINDS: Readonly<Record<Item["kind"], string>> = {
  denial: "Denied",
  grant: "Grant",
  rule: "Rule",
  learned: "Learned",
  confirmed: "Confirmed",
  unconfirmed: "Ignored",
  problem: "Problem",
};
const KIND_WIDTH = 10;

/** Shows all of something, and gives whether the user wants the action, if there is one. */
async function inspect({ session }: Context, title: string, body: readonly string[], action?: string, start = NO) {
  const places = [action ? { label: action, value: true } : "–", "–", { label: "Back", value: false }];
  return (await choose(session, { title, body, places, start, isExpected: true }))?.value === true;
}

async function openDenial(context: Context, id: string): Promise<readonly string[]> {
  const { lines, canApprove } = await explainDenial(context.gate, id);
  // Approving has a dialog of its own, so the cursor can start there.
  const isWanted = await (canApprove
    ? inspect(context, `Denial ${id}`, lines, "Approve it…", YES)
    : inspect(context, `Denial ${id}`, lines));
  return isWanted ? approve({ ...context, argument: id }) : [];
}

function entryOf(context: Context, { kind, id = "", text, note, canRevoke }: Item): Entry {
  const label = `${KINDS[kind].padEnd(KIND_WIDTH)}${id && `${id}  `}${text}`;
  const title = `${KINDS[kind]} ${id}`.trim();
  const body = note ? [text, note] : [text];
  const about = body.join(" ");
  if (kind === "denial")
    return { label, about: note ?? "", enter: "why, approve", open: () => openDenial(context, id) };
  if (kind === "unconfirmed") return { label, about, enter: "confirm", open: () => confirmFiles(context) };
  const open = async () =>
    (await inspect(context, title, body, canRevoke ? "Revoke it" : undefined))
      ? revoke({ ...context, argument: id, hasConsent: true })
      : [];
  return { label, about, enter: canRevoke ? "revoke" : "show", open };
}

const PATTERN = "Which command? A * stands for any words, as in: npm test *";

async function addRule(context: Context): Promise<readonly string[]> {
  requireIdle(context.session);
  const answer = await choose(context.session, {
    title: "Add a rule for this project",
    body: ["For paths, hosts, tools or every project, see /permissions rules --help"],
    places: [
      { label: "Allow a command", value: "allow", asks: PATTERN },
      { label: "Ask before a command", value: "ask", asks: PATTERN },
      { label: "Deny a command", value: "deny", asks: PATTERN },
    ],
    isExpected: true,
  });
  const pattern = answer?.text?.trim();
  return answer && pattern ? runShared(context, "rules", ["add", answer.value, `--command=${pattern}`]) : [];
}

async function entriesOf(context: Context): Promise<Entry[]> {
  const { session, gate } = context;
  const { quarantine } = gate.state;
  const action = (label: string, about: string, command: Command): Entry => ({
    label,
    about,
    enter: "open",
    open: () => command(context),
  });
  const showLast: Command = async () => inspect(context, "The last call", await why(context)).then(() => []);
  return [
    ...(await itemsOf(session, gate)).map((item) => entryOf(context, item)),
    ...(quarantine === undefined ? [] : [action("Lift the quarantine…", `It was armed by: ${quarantine}`, rearm)]),
    action("Add a rule…", "Allow, ask about or deny a command in this project.", addRule),
    ...(gate.last ? [action("Why: the last call…", gate.last.outcome.reason, showLast)] : []),
    action("Undo…", "Bring back what a call or a request took.", undo),
  ];
}

/** An RPC client may give one answer for ever. */
const MAX_REPEATS = 2;

/** `/permissions` by itself. The list comes back after each step, until the user closes it or the agent starts. */
export const browse: Command = async (context) => {
  const { session, gate } = context;
  const { ctx } = session;
  if (!ctx.hasUI) return list(context);
  // Not every client shows dialogs.
  if (ctx.mode === "rpc") await tell(session, async () => (await list(context)).map(printable).join("\n"));
  const wasIdle = ctx.isIdle();
  const picks: string[] = [];
  for (let start = 0; ;) {
    const rows = await entriesOf(context);
    const { approvals } = gate.state;
    const picked = await pickRow(session, { title: `Permissions. ${describeMode(gate)}`, rows, start });
    const entry = rows[picked ?? -1];
    if (!entry) return [];
    const pick = JSON.stringify([picked, rows.map(({ label }) => label)]);
    if (ctx.mode === "rpc" && picks.filter((earlier) => earlier === pick).length >= MAX_REPEATS) return [];
    picks.push(pick);
    await tell(session, async () => (await entry.open()).map(printable).join("\n"));
    if (gate.state.approvals !== approvals || (wasIdle && !ctx.isIdle())) return [];
    start = rows.indexOf(entry);
  }
};
