import * as z from "zod/mini";
import { readLines } from "./lines.ts";
import type { Problem } from "./standing.ts";
import { validate } from "./validate.ts";

const confirmationSchema = z.strictObject({ project: z.string(), id: z.string(), description: z.optional(z.string()) });

/** What the user has confirmed in this project. A lost confirmation only asks again, so no fault here hides a deny. */
export function readConfirmations(text: string, file: string, project: string) {
  const { entries, foreign } = readLines(text);
  const ids = new Map<string, string>();
  if (foreign) return { ids, problems: [{ file, ...foreign, mayHideDeny: false }] };
  const problems: Problem[] = [];
  for (const { line, value, fault } of entries) {
    const { data, faults } = validate(confirmationSchema, value);
    const cause = fault ?? faults[0]?.cause;
    if (cause !== undefined) problems.push({ file, line, cause, mayHideDeny: false });
    else if (data?.project === project) ids.set(data.id, data.description ?? "");
  }
  return { ids, problems };
}
