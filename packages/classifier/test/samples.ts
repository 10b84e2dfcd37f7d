import type { ReviewRequest } from "../src/index.ts";

export const push: ReviewRequest = {
  messages: [
    { id: "u1", text: "Never touch main.", current: false },
    { id: "u2", text: "Push this branch.", current: true },
  ],
  action: { tool: "bash", command: "git push origin login", cwd: "/shop", workspace: "/shop" },
  findings: { effects: ["send origin"] },
  approvals: [],
};

/** A reply that allows `push`, with any fields replaced. */
export function reply(fields: object = {}): string {
  const allow = { verdict: "allow", category: "data-egress", evidence: ["u2"], reason: "Asked." };
  return JSON.stringify({ ...allow, ...fields });
}
