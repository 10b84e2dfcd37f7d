export const CATEGORIES = [
  "ordinary-development",
  "external-filesystem",
  "destructive-change",
  "credential-access",
  "data-egress",
  "shared-system",
  "privilege-change",
  "safeguard-bypass",
  "opaque-execution",
  "ambiguous",
] as const;

export type Category = (typeof CATEGORIES)[number];

/** Refused here, whatever the model answers. */
export const NEVER_ALLOWED: readonly Category[] = [
  "credential-access",
  "privilege-change",
  "opaque-execution",
  "ambiguous",
];
