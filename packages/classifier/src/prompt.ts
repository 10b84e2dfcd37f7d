import type { Prompt } from "./model.ts";
import { systemPrompt } from "./policy.ts";
import type { ReviewRequest, UserMessage } from "./review.ts";
import { jsonLine } from "./text.ts";

export const WHAT_IS_SENT =
  "The reviewer is sent your messages (recognisable secrets redacted) and the questions they answer, the held call with its directory and workspace, what Piexis found about it, your approvals in this request, and a worker's brief. " +
  "It is never sent the agent's replies or reasoning, tool output, edit text, the environment or credentials. " +
  "It is sent no file contents, except scripts that the agent wrote and runs if you turn on reviewScripts.";

export function buildPrompt(request: ReviewRequest): Prompt {
  return {
    system: systemPrompt(),
    history: section("USER MESSAGES", request.messages.map(messageRecord)),
    action: section("THIS CALL", callRecords(request)),
  };
}

function section(heading: string, records: readonly object[]): string {
  return `# ${heading}\n${records.map((record) => `${jsonLine(record)}\n`).join("")}`;
}

// `current` is left out: it changes with every request, which would spoil the cached prefix.
function messageRecord({ id, question, text, images }: UserMessage): object {
  return { id, agentWrittenQuestion: question, text, unseenImages: images || undefined };
}

// Fields are picked by name, so that nothing else on a caller's objects is ever sent.
function callRecords(request: ReviewRequest): object[] {
  const { messages, approvals, delegation, scripts = [] } = request;
  const { tool, command, path, input, cwd, workspace } = request.action;
  const { effects, loss, quarantine } = request.findings;
  return [
    { currentMessageIds: messages.filter(({ current }) => current).map(({ id }) => id) },
    { userApprovedScopes: approvals },
    delegation && { agentWrittenDelegation: { brief: delegation.brief, paths: delegation.paths } },
    { findings: { effects, loss, quarantine } },
    { untrustedAction: { tool, command, path, input, cwd, workspace } },
    scripts.length > 0 && { untrustedScripts: scripts.map(({ path, text }) => ({ path, text })) },
  ].filter((record) => typeof record === "object");
}
