import { MASK } from "@piexis/shared";
import type { Contents } from "@piexis/shell-analyzer";
import type { CallAnalysis } from "../calls/analysis.ts";
import type { ToolCall } from "../calls/call.ts";
import type { Decision } from "../decision/decision.ts";
import { redact, replaceSpans } from "./redact.ts";

export const NOT_SHOWN = "[not shown]";

/** Arguments that carry a file's contents or an edit's text. */
export const CONTENT_FIELD =
  /^(?:(?:file_?|new_?)?contents?|file_?text|edits|(?:old|new)_?(?:text|str|string|source|code)|replacement|diff|patch(?:_?text)?)$/i;

/** A shorter secret is masked only where it stands, since the same letters are part of other words. */
const MIN_SEARCHED = 4;

/** The shell text without the contents that `hides` chooses, and without the operands that specs mark as secret. */
export function shellText({ text = "", contents, secrets }: CallAnalysis, hides: (one: Contents) => boolean): string {
  return replaceSpans(text, [
    ...contents.filter(hides).map(({ span }) => ({ span, mark: NOT_SHOWN })),
    ...secrets.map(({ span }) => ({ span, mark: MASK })),
  ]);
}

/** Any text about a call, without its secret operands or a secret that can be recognised. */
export function withoutSecrets(text: string, analysis: CallAnalysis | undefined): Promise<string> {
  const known = new Set(analysis?.secrets.map((secret) => secret.text).filter(({ length }) => length >= MIN_SEARCHED));
  const longestFirst = [...known].toSorted((one, other) => other.length - one.length);
  return redact(longestFirst.reduce((masked, secret) => masked.replaceAll(secret, MASK), text));
}

/** Changes each string in a JSON value. `name` is that of the outermost field that holds it. */
async function mapStrings(
  value: unknown,
  change: (text: string, name: string) => Promise<string> | string,
  name = "",
): Promise<unknown> {
  if (typeof value === "string") return change(value, name);
  if (typeof value !== "object" || value === null) return value;
  if (Array.isArray(value)) return Promise.all(value.map((item) => mapStrings(item, change, name)));
  const entries = Object.entries(value).map(async ([key, item]) => [key, await mapStrings(item, change, name || key)]);
  return Object.fromEntries(await Promise.all(entries));
}

const fillsCredential = ({ effects }: Decision) =>
  effects.some(({ kind, finding }) => kind === "write" && finding.sensitive === "credential");

/** A command, or other text about a call, as it may be stored: whole, but for secrets and what it puts in a credential file. */
export function storableText(text: string, analysis: CallAnalysis, decision: Decision): Promise<string> {
  const isHidden = fillsCredential(decision);
  return withoutSecrets(text === analysis.text ? shellText(analysis, () => isHidden) : text, analysis);
}

/** The same for a call. It stays whole so that the user can approve it. */
export async function storableCall(
  call: ToolCall,
  analysis: CallAnalysis | undefined,
  decision: Decision,
): Promise<ToolCall> {
  // Without an analysis we cannot know where its secrets are.
  if (analysis === undefined || analysis.malformed) return { tool: call.tool, input: {} };
  const input = await mapStrings(call.input, (text, name) =>
    CONTENT_FIELD.test(name) && fillsCredential(decision) ? NOT_SHOWN : storableText(text, analysis, decision),
  );
  return { ...call, input, about: (await mapStrings(call.about, redact)) as ToolCall["about"] };
}
