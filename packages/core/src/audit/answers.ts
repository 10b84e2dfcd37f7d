/** What can become of a call that was handed over. */
export const HOST_ANSWERS = {
  approved: "approved at its prompt",
  refused: "refused at its prompt",
  ran: "ran without a prompt",
  "not run": "did not run",
  interrupted: "interrupted, before or as it ran",
} as const;

export type HostAnswer = keyof typeof HOST_ANSWERS;
