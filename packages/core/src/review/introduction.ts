import { join } from "node:path";
import { WHAT_IS_SENT } from "@piexis/classifier";
import { updateFile } from "@piexis/grants";
import { digest, printable } from "@piexis/shared";
import { readSettings } from "@piexis/shared/disk";

/** The notice of what is sent, unless this user has had it, in its present words, for `recipient`. Records that they now have. */
export async function introduction(piexisHome: string, recipient: string): Promise<string | undefined> {
  const file = join(piexisHome, "reviewers-seen");
  const line = `${recipient} ${digest(WHAT_IS_SENT).slice(0, 8)}`;
  if (readSettings(file).split("\n").includes(line)) return undefined;
  // If the record cannot be kept, the notice is given again.
  await updateFile(file, (text = "") => `${text}${line}\n`).catch(() => undefined);
  return `Auto sends held calls to ${printable(recipient)} for review. ${WHAT_IS_SENT}`;
}
