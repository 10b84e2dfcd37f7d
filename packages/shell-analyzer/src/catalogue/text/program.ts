import { type Call, valueOf, type Word } from "../../specs/spec.ts";
import { contentsOf } from "../files/operands.ts";

/** Something that a `sed` or `awk` program does beyond filtering its input. */
export type Reaching =
  | { readonly kind: "read" | "replace" | "append"; readonly path: string }
  /** `piped` if the program feeds the command text of its own. */
  | { readonly kind: "shell"; readonly code: string; readonly piped?: boolean }
  /** With no name, all of them. */
  | { readonly kind: "variable"; readonly name: string | undefined }
  | { readonly kind: "unknown" | "opaque"; readonly note: string };

/** The text of a program, with a number for each computed token. `undefined` if anything else is computed. */
export function programText(word: Word): string | undefined {
  if (word.literal) return word.text;
  const pieces = valueOf(word);
  if (pieces.some(({ content }) => content && content.kind !== "token")) return undefined;
  return pieces.map(({ text, content }) => (content ? "1" : text)).join("");
}

/** Gives the effects of the program that `-e` and `-f` spell, or else the first operand. Returns the other operands. */
export function followProgram(
  call: Call,
  operands: readonly Word[],
  scan: (program: string) => readonly Reaching[],
): readonly Word[] {
  const given = call.options.filter(({ name }) => name === "-e" || name === "-f");
  const parts = given.length > 0 ? given : [{ name: "-e", values: operands.slice(0, 1) }];
  const sources = parts.flatMap(({ name, values }) => values.map((word) => ({ word, isFile: name === "-f" })));
  const texts = sources.map(({ word, isFile }) => (isFile ? contentsOf(call, word) : programText(word)));
  const at = sources[0]?.word;
  const found = texts.includes(undefined) ? undefined : scan(texts.join("\n"));
  if (!found || (found.length > 0 && sources.some(({ word }) => !word.literal))) {
    call.opaque(`runs a ${call.program} program that we cannot read`, at);
  }
  for (const reaching of found ?? []) report(call, reaching, at);
  return given.length > 0 ? operands : operands.slice(1);
}

function report(call: Call, reaching: Reaching, at: Word | undefined): void {
  switch (reaching.kind) {
    case "read":
    case "replace":
    case "append":
      return call.use(reaching.path, reaching.kind);
    case "shell":
      call.unknown(`starts a command from its ${call.program} program`, at);
      call.shell(reaching.code, reaching.piped ? { stdin: { kind: "unknown" } } : undefined);
      return call.prints({ kind: "unknown" });
    case "variable":
      if (reaching.name !== undefined && !call.isSecretVariable(reaching.name)) return;
      return call.emit({ kind: "secret", note: `reads ${reaching.name ?? "the whole environment"}` }, at);
    case "unknown":
      return call.unknown(reaching.note, at);
    case "opaque":
      return call.opaque(reaching.note, at);
  }
}
