import { planApproval } from "@piexis/core";
import { type Fields, fieldsOf } from "@piexis/shared";
import { promptIntent, textIn } from "../events.ts";
import type { Turn } from "../host.ts";
import { claude } from "./index.ts";

/** What the user did in the terminal, which starts no run. */
const LOCAL = /^\s*(?:<(?:command-name|local-command-\w+|bash-\w+)>|\[Request interrupted)/;

const tagIn = (text: string, tag: string) => new RegExp(`<${tag}>([^]*?)</${tag}>`).exec(text)?.[1];

function resultTurns({ toolUseResult: result }: Fields): Turn[] {
  const { answers, plan } = fieldsOf(result);
  if (typeof plan === "string") return [planApproval(plan)];
  return answers ? claude.intentOf("result", { tool_name: "AskUserQuestion", tool_response: result }, false) : [];
}

export function turnsOf(entry: Fields): Turn[] {
  const { type, message, attachment, isSidechain, isMeta, isCompactSummary, sourceToolUseID, toolUseResult } = entry;
  const text = textIn(fieldsOf(message).content);
  if (isSidechain || isCompactSummary) return [];
  if (type === "assistant") return text ? [{ type: "reply", text }] : [];
  const queued = fieldsOf(attachment).type === "queued_command" ? fieldsOf(attachment).prompt : undefined;
  if (queued) return promptIntent({ prompt: textIn(queued) }, false).filter((event) => event.type === "user-message");
  if (type !== "user" || LOCAL.test(text)) return [];
  if (toolUseResult !== undefined || text === "") return resultTurns(entry);
  const [notice] = claude.intentOf("prompt", { prompt: text }, false);
  if (notice?.type === "notice") return (notice.tasks ?? []).map((task) => ({ type: "task-ended", task }));
  // A skill that the agent chose has the id of its call.
  if (isMeta) return sourceToolUseID || text.startsWith("[Image") ? [] : [{ type: "template", text }];
  const command = tagIn(text, "command-name");
  const typed = text.startsWith("<command-message>") && `${command} ${tagIn(text, "command-args") ?? ""}`;
  return promptIntent({ prompt: typed || text }, false);
}
