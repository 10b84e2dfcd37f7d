import { describeGrant, describeRule, type Gate, type ToolCall } from "@piexis/core";
import { asText, count, fieldsOf, shorten } from "@piexis/shared";
import { RETRY_MESSAGE } from "../session/entries.ts";
import type { HeldGrant, Session } from "../session/session.ts";
import { type Command, requireConsent, requireIdle } from "./command.ts";

function subjectOf({ input }: ToolCall): string {
  const { command, path } = fieldsOf(input);
  return asText(command) ?? asText(path) ?? JSON.stringify(input);
}

/** A call in one short line. */
export const showCall = (call: ToolCall, subject = subjectOf(call)): string => shorten(`${call.tool} ${subject}`, 160);

export const approve: Command = async ({ session, gate, argument }) => {
  if (!session.ctx.hasUI) throw new Error("Approving needs a dialog, and a headless run cannot show one.");
  const { approved, call } = await gate.approve(argument || undefined);
  if (!approved) return ["The call stays denied."];
  const shown = showCall(call, await gate.mask(subjectOf(call), call));
  const content = `The user has approved this call. Make it again, with exactly the same arguments as before: ${shown}`;
  const { stopped } = gate.state.denials;
  session.pi.sendMessage(
    { customType: RETRY_MESSAGE, content, display: false },
    stopped ? { deliverAs: "nextTurn" } : { triggerTurn: true, deliverAs: "steer" },
  );
  return [`Approved: ${shown}`, ...(stopped ? ["The run was stopped. Send a message to go on."] : [])];
};

export const grantsOf = (session: Session, gate: Gate): HeldGrant[] => [
  ...gate.state.grants.map((grant) => ({
    id: grant.id,
    text: describeGrant(grant, gate.where),
    revoke: () => gate.observe({ type: "revoke", id: grant.id }),
  })),
  ...session.taskGrants(),
];

export const revoke: Command = async ({ session, gate, argument: id, hasConsent }) => {
  if (!id) throw new Error("Name what to remove: /permissions revoke <id>");
  requireIdle(session);
  const grant = grantsOf(session, gate).find((given) => given.id === id);
  if (grant) {
    grant.revoke();
    return [`Revoked: ${grant.text}`];
  }
  const { rules, confirmed } = await gate.store.load();
  if (Object.hasOwn(confirmed, id)) {
    await gate.store.withdraw(id);
    return [`No longer confirmed: ${confirmed[id]}`];
  }
  const found = rules.find((standing) => standing.id === id);
  if (!found) throw new Error(`No grant or rule has the id "${id}". /permissions lists them.`);
  const { rule, source, file, line } = found;
  if (source !== "user" && source !== "learned") throw new Error(`Only editing ${file}:${line} can remove that rule.`);
  if (rule.action !== "allow" && !hasConsent) await requireConsent(session, "Remove this rule?", describeRule(rule));
  await gate.store.removeRule(id);
  return [`Removed: ${describeRule(rule)}`];
};

export const clear: Command = ({ session, gate }) => {
  requireIdle(session);
  const { length } = grantsOf(session, gate);
  gate.observe({ type: "clear-grants" });
  return [`Cleared ${count(length, "session grant")}. Saved rules are unchanged.`];
};

export const learned: Command = async ({ session, gate, argument }) => {
  if (argument && argument !== "clear") throw new Error("Use /permissions learned, or /permissions learned clear.");
  const rules = (await gate.store.load()).rules.filter(({ source }) => source === "learned");
  if (rules.length === 0) return ["There are no learned denials."];
  if (!argument) return rules.map(({ id, rule }) => `${id}  ${describeRule(rule)}`);
  await requireConsent(session, "Forget this project's learned denials?", "Those calls will be judged afresh.");
  return [`Forgot ${count(await gate.store.clearLearned(), "learned denial")}.`];
};
