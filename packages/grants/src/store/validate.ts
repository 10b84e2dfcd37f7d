import { printable } from "@piexis/shared";
import type * as z from "zod/mini";

export interface Fault {
  readonly path: readonly (string | number)[];
  readonly cause: string;
}

const TYPE_WORDS: Readonly<Record<string, string>> = {
  string: "text",
  number: "a number",
  int: "a whole number",
  boolean: "true or false",
  array: "a list",
};

function complaint(issue: z.core.$ZodIssue): string {
  switch (issue.code) {
    case "invalid_type":
      return `must be ${TYPE_WORDS[issue.expected] ?? "an object"}`;
    case "invalid_value":
      return `must be one of ${issue.values.map(String).join(", ")}`;
    case "too_small":
      return issue.origin === "string" ? "must not be empty" : "is too small";
    case "too_big":
      return issue.origin === "string"
        ? `is longer than ${issue.maximum} characters`
        : `must be at most ${issue.maximum}`;
    default:
      return issue.message;
  }
}

function faultsOf(issue: z.core.$ZodIssue, parent: Fault["path"] = []): Fault[] {
  const path = [...parent, ...issue.path.filter((key) => typeof key !== "symbol")];
  const fault = (at: Fault["path"], words: string) => ({
    path: at,
    cause: printable(`${at.length > 0 ? `"${at.join(".").slice(0, 80)}"` : "It"} ${words}.`),
  });
  if (issue.code === "unrecognized_keys") return issue.keys.map((key) => fault([...path, key], "is not a known key"));
  // Of a union's choices, the one that got furthest into the value is the one that was meant.
  const meant =
    issue.code === "invalid_union" && issue.errors.find((choice) => choice.some((each) => each.path.length > 0));
  return meant ? meant.flatMap((each) => faultsOf(each, path)) : [fault(path, complaint(issue))];
}

/** The value if it is valid, and otherwise each fault in plain words. No fault repeats a value, which may be a secret. */
export function validate<Value>(schema: z.ZodMiniType<Value>, value: unknown): { data?: Value; faults: Fault[] } {
  const result = schema.safeParse(value);
  return result.success
    ? { data: result.data, faults: [] }
    : { faults: result.error.issues.flatMap((issue) => faultsOf(issue)) };
}
