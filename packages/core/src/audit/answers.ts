/** What can become of a call that was handed over. The last two are for one that the host settled with no prompt. */
export const HOST_ANSWERS = {
  approved: "approved at its prompt",
  refused: "refused at its prompt",
  ran: "ran without a prompt",
  "not run": "did not run",
} as const;

export type HostAnswer = keyof typeof HOST_ANSWERS;
