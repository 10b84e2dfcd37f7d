import type { ReviewRequest, UserMessage } from "@piexis/classifier";
import { type Config, describeGrant, isBroadGrant } from "@piexis/grants";
import { isWithin, shorten } from "@piexis/shared";
import { localFiles } from "@piexis/shared/disk";
import type { Command, Contents } from "@piexis/shell-analyzer";
import { consentOf, definedIn, textArgument, type ToolCall } from "../calls/call.ts";
import { describeChain } from "../decision/explain.ts";
import { ONLY_WHERE } from "../facts/lookup.ts";
import { isUnchanged } from "../facts/stamp.ts";
import { CONTENT_FIELD, NOT_SHOWN, shellText, withoutSecrets } from "../secrets/contents.ts";
import { type Intent, userMessages } from "../state/intent.ts";
import { hasSecret, redact } from "../secrets/redact.ts";
import type { JudgedCall } from "../gate/judge.ts";
import type { Agent } from "../gate/agent.ts";
import { branchFacts } from "./git-facts.ts";

const MAX_FINDINGS = 60;
const MAX_DESCRIPTION = 1000;
const MAX_SCRIPTS = 3;
/** For all of them together. */
const MAX_SCRIPT_BYTES = 32_000;
/** These carry a file's text too where the call names a file. Elsewhere they are a message or a query, which the review is about. */
const TEXT_FIELD = /text|body|data|code|source|lines|replace|repl$|search|needle/i;
const FILE_TOOLS = new Set(["read", "write", "edit", "ls", "find", "grep"]);

/** Of a proxy's call, the one inside it, if that is what was analysed. */
function shownCall({ call, analysis: { inner, text } }: JudgedCall): ToolCall {
  const isAnalysed = inner?.call.about?.kind === "mcp" || (inner?.call.tool === "bash" && text !== undefined);
  return isAnalysed ? inner.call : call;
}

/** The files and folders in the temp folder whose code the call runs, as a test runner does. */
const runInTemp = ({ effects }: JudgedCall): string[] =>
  effects.flatMap((effect) =>
    effect.kind === "run" && effect.facts.location?.place === "scratch" ? (effect.path ?? []) : [],
  );

/** Through a link, or where the workspace lies in the temp folder, a path in such a folder may be the project's file. */
const isRunInTemp = (judged: JudgedCall, file: string): boolean =>
  runInTemp(judged).some((place) => isWithin(file, place)) &&
  judged.lookup.disk.locate(file, ONLY_WHERE).place === "scratch" &&
  !judged.effects.some((effect) => effect.kind === "write" && effect.indirect);

/** What the call is, without file contents or edit text. */
function actionOf(judged: JudgedCall): ReviewRequest["action"] {
  const { lookup, analysis } = judged;
  const call = shownCall(judged);
  const base = { tool: call.tool, cwd: lookup.cwd, workspace: lookup.workspace };
  if (call.about?.kind === "declared") {
    // Its effects say it all, unless it runs a command that we cannot read. The rest of its input may be a patch.
    const isUnread = analysis.effects.some(({ kind }) => kind === "opaque");
    return { ...base, command: isUnread ? textArgument(call, "command") : undefined };
  }
  if (FILE_TOOLS.has(call.tool)) return { ...base, path: textArgument(call, "path") ?? "." };
  if (call.tool === "bash") {
    // A script that the call spells out and runs is not on the disk yet.
    const showsScripts = judged.facts.standing.config.reviewScripts !== false;
    const isRun = ({ isInterpreted, savedTo }: Contents) =>
      isInterpreted || savedTo.every((file) => file !== undefined && isRunInTemp(judged, file));
    return { ...base, command: shellText(analysis, (one) => one.saved && !(showsScripts && isRun(one))) };
  }
  const namesFile = analysis.effects.some(({ kind, command }) => !command && (kind === "read" || kind === "write"));
  // Code that a tool runs on the file is no text of the file's, and is just what the review is about.
  const isRun = (name: string) => name === "code" && /exec|eval|(?:^|_)run/i.test(call.tool.split("__").at(-1) ?? "");
  const isHidden = (name: string) =>
    CONTENT_FIELD.test(name) ||
    (namesFile && TEXT_FIELD.test(name) && !/path|file|^source$/i.test(name) && !isRun(name));
  return {
    ...base,
    input: JSON.stringify(call.input, (name, value: unknown) => (isHidden(name) ? NOT_SHOWN : value)),
  };
}

/** Whether the call holds a secret: in what the reviewer would see, or in what another tool would be handed. */
export function holdsSecret(judged: JudgedCall): Promise<boolean> {
  const { call, analysis } = judged;
  // A token that a spec would mask is still on its way out.
  const { command, path, input } = actionOf({ ...judged, analysis: { ...analysis, secrets: [] } });
  const printed = analysis.commands.filter(
    ({ traits, via }) => traits.includes("prints-arguments") && via.length === 0,
  );
  const text = command ?? path ?? (input === undefined ? "" : JSON.stringify(call.input));
  return hasSecret([text, ...printed.map(({ argv }) => argv.join(" "))].join("\n"));
}

async function redactedAction(judged: JudgedCall): Promise<ReviewRequest["action"]> {
  const { command, path, input, ...rest } = actionOf(judged);
  const masked = async (text: string | undefined) => text && withoutSecrets(text, judged.analysis);
  const { about } = shownCall(judged);
  const described = about && "description" in about ? await masked(about.description) : undefined;
  return {
    ...rest,
    command: await masked(command),
    path: await masked(path),
    input: await masked(input),
    description: described && shorten(described, MAX_DESCRIPTION),
  };
}

/** Our findings, those that need the review first. Of a script's commands only the names are given, never its text. */
function findingsOf({ call, decision }: JudgedCall): string[] {
  const consent = consentOf(call);
  if (consent) return [`consequential: the call ${consent.does}`];
  const lines = decision.effects
    .map((effect) => {
      const { command, finding, verdict } = effect;
      // A database's host may come from an environment file.
      const does = effect.kind === "send" && effect.database ? effect.note : finding.does;
      const inScript = command?.via.some(({ kind }) => kind === "script");
      const who = command?.argv.length ? describeChain(inScript ? withNamesOnly(command) : command) : undefined;
      return { open: verdict !== "allow", text: `${finding.level}: ${who ?? "the call"} ${does}` };
    })
    .toSorted((one, other) => Number(other.open) - Number(one.open));
  // Those that need the review are never dropped: too many of them put the request over its budget.
  const kept = lines.filter(({ open }, index) => open || index < MAX_FINDINGS).map(({ text }) => text);
  return [
    ...new Set(kept),
    ...(kept.length < lines.length ? [`and ${lines.length - kept.length} more ordinary effects`] : []),
  ];
}

function withNamesOnly(command: Command): Command {
  const via = command.via.filter(({ kind }) => kind === "script").slice(0, 1);
  // A computed name stands as it was written, and so is text of the script.
  return { ...command, argv: [/^[\w.:+ -]*$/.test(command.name) ? command.name : "…"], via };
}

/** The scripts that the agent wrote and now runs. Those that it only changed or copied hold others' text, and need the setting. */
function ownScripts(judged: JudgedCall, setting: boolean | undefined): { path: string; text: string }[] {
  if (setting === false) return [];
  const { analysis, lookup } = judged;
  const stamps = setting ? lookup.ledger.own : (lookup.ledger.authored ?? {});
  const files = [
    ...analysis.scripts.map(({ file }) => file),
    ...analysis.effects.flatMap((effect) => definedIn(effect) ?? []),
    ...runInTemp(judged),
  ];
  // What the disk holds now would pass for the text that runs.
  const isRewritten = (file: string) =>
    lookup.writes().some(({ path, from }) => (from === undefined ? path === file : isWithin(file, path)));
  let room = MAX_SCRIPT_BYTES;
  return [...new Set(files)]
    .map((file) => lookup.disk.locate(file))
    .filter(({ resolved, credential }) => !credential && isUnchanged(stamps, resolved) && !isRewritten(resolved))
    .slice(0, MAX_SCRIPTS)
    .map(({ resolved: path }) => {
      const text = localFiles.readText(path, room);
      room -= Buffer.byteLength(text ?? "");
      return { path, text: text ?? "[too large to show]" };
    });
}

/** The user's words, and the agent's that they answer. */
function messagesOf(intent: Intent, request: number, config: Config): Promise<UserMessage[]> {
  const standing = config.standingRequests.map((text, at) => ({
    id: `s${at + 1}`,
    text,
    current: false,
    standing: true,
  }));
  const masked = async (text: string | undefined) => text && redact(text);
  return Promise.all(
    [...standing, ...userMessages(intent, request)].map(async (message: UserMessage) => ({
      ...message,
      text: await redact(message.text),
      question: await masked(message.question),
      proposal: config.reviewProposals ? await masked(message.proposal) : undefined,
      template: await masked(message.template),
      plan: await masked(message.plan),
    })),
  );
}

/** All that the reviewer is sent. */
export async function reviewRequest({ child, where }: Agent, judged: JudgedCall): Promise<ReviewRequest> {
  const { state, decision, facts } = judged;
  const request = child?.request ?? state.intent.request;
  const { config } = facts.standing;
  const approvals = state.grants.filter((grant) => grant.request === request && !isBroadGrant(grant));
  return {
    messages: await messagesOf(state.intent, request, config),
    action: await redactedAction(judged),
    findings: {
      effects: await Promise.all(findingsOf(judged).map((line) => withoutSecrets(line, judged.analysis))),
      loss: decision.loss && (await redact(decision.loss.summary)),
      git: await branchFacts(judged),
      quarantine: state.quarantine && shorten(await redact(state.quarantine), 200),
    },
    approvals: await Promise.all(approvals.map((grant) => redact(describeGrant(grant, where)))),
    delegation: child && { brief: await redact(child.brief ?? ""), paths: child.ceiling.paths ?? [where.workspace] },
    scripts: await Promise.all(
      ownScripts(judged, config.reviewScripts).map(async ({ path, text }) => ({
        path,
        text: await withoutSecrets(text, judged.analysis),
      })),
    ),
  };
}
