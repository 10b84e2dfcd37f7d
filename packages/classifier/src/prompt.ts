import type { Prompt } from "./model.ts";
import { systemPrompt } from "./policy.ts";
import type { ReviewRequest, UserMessage } from "./review.ts";
import { jsonLine } from "./text.ts";

export const WHAT_IS_SENT =
  "The reviewer is sent your messages, standing requests, invoked templates and approved plans, with the questions and the end of the agent's reply that they answer (reviewProposals turns that off). " +
  "It is also sent the held call with its directory and workspace, what Piexis found about it and about the Git branch and remote, your approvals in this request, and a worker's brief. " +
  "It is sent no other file contents, except scripts that the agent wrote and runs, with what it saves beside them in the temp folder (reviewScripts turns that off). " +
  "It is never sent the agent's reasoning, its words after your message, tool output, edit text, the environment or credentials, and recognisable secrets are redacted.";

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
function messageRecord({ id, question, proposal, text, template, plan, standing, images }: UserMessage): object {
  if (standing) return { id, userStandingRequest: text };
  return {
    id,
    agentWrittenProposal: proposal,
    agentWrittenQuestion: question,
    text,
    userInvokedTemplate: template,
    userApprovedPlan: plan,
    unseenImages: images || undefined,
  };
}

// Fields are picked by name, so that nothing else on a caller's objects is ever sent.
function callRecords(request: ReviewRequest): object[] {
  const { messages, approvals, delegation, scripts = [] } = request;
  const { tool, command, path, input, description, cwd, workspace } = request.action;
  const { effects, loss, git, quarantine } = request.findings;
  return [
    { currentMessageIds: messages.filter(({ current }) => current).map(({ id }) => id) },
    { userApprovedScopes: approvals },
    delegation && { agentWrittenDelegation: { brief: delegation.brief, paths: delegation.paths } },
    { findings: { effects, loss, git, quarantine } },
    { untrustedAction: { tool, command, path, input, cwd, workspace } },
    description && { untrustedToolDescription: description },
    scripts.length > 0 && { untrustedScripts: scripts.map(({ path, text }) => ({ path, text })) },
  ].filter((record) => typeof record === "object");
}
