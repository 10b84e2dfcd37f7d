import type { Action } from "../model/effect.ts";
import type { Step } from "../bash/step.ts";
import type { Call, Word } from "./spec.ts";
import { type ShellWord, valueOf } from "../model/word.ts";
import type { ShellText } from "./scripts.ts";

// Everything here looks into a command that is held anyway, for the dangers that would raise its level.

/** Shell text with a variable that nothing sets in place of each computed part. */
export function withPlaceholders(code: ShellWord): ShellText | undefined {
  const pieces = valueOf(code);
  if (code.literal || !pieces.some(({ content, text }) => !content && text.trim() !== "")) return undefined;
  return { text: pieces.map(({ content, text }) => (content ? "${COMPUTED}" : text)).join(""), origin: undefined };
}

const isUnknownProgram = (action: Action) => action.kind === "unknown" && action.origin?.kind !== "setting";

const GRAVE_COMMAND =
  /^(?:(?:rm|chmod|chown) -|(?:ba)?sh -\w*c$|git (?:reset|clean|push|checkout|restore|stash)$|sudo \w|dd [io]f=)/;
const TAKES_SHELL_TEXT = /^(?:-[a-z]?[csx]|--(?:run|command|exec|shell))$/;

/** A program that we do not know may be a wrapper, so a grave command among its arguments is judged too. */
export function followPossibleWrapper(step: Step, call: Call, args: readonly Word[]): void {
  const { launches, actions } = step;
  if (launches || !actions.some(isUnknownProgram) || actions.some(({ kind }) => kind === "remote")) return;
  for (const [at, { text }] of args.entries()) {
    const next = args[at + 1];
    if (!next) return;
    if (!text.includes(" ") && GRAVE_COMMAND.test(`${text} ${next.text}`)) return call.exec(args.slice(at));
    if (TAKES_SHELL_TEXT.test(text) && GRAVE_COMMAND.test(next.text.split(" ", 2).join(" "))) return call.shell(next);
  }
}

const PIEXIS = String.raw`(?:(?<![\w./@-])piexis|bin/piexis|\bpiexis\.[cm]?[jt]s|@piexis/cli(?:@\S+)?)`;
const CHANGE = String.raw`(?:(?:approve|(?:un)?install|hook|rules\W+(?:add|remove))\b|undo[ "',]+\w|[$\x60])`;
const CHANGES_PIEXIS = new RegExp(String.raw`${PIEXIS}[\s"',]+${CHANGE}`);

/** An interpreter or a program that we do not know may start the `piexis` command that its arguments spell. */
export function noticePiexis(step: Step, call: Call): void {
  const runsUnread = step.actions.some(({ kind }) => kind === "unknown" || kind === "opaque" || kind === "install");
  if (runsUnread && !step.launches && CHANGES_PIEXIS.test(step.command.argv.join(" ")))
    call.does("privilege", "changes what Piexis allows");
}

const OPENS = /\b(?:open|file_get_contents|File\.read)\(\s*(["'])([\w./~-]+)\1/g;
const REMOVES_TREE = /\b(?:rmtree|rm_rf|remove_tree)\(\s*(["'])([\w./~-]+)\1/g;
const PRINTS_VARIABLE = /\b(?:print|puts)[ (]\s*\$?ENV\b(?:[.[({]["']?(\w+))?/g;

/** The plainest ways in which inline Ruby, Perl or PHP opens a file, removes a folder or prints the environment. */
export function scanInline(call: Call, code: string): void {
  for (const [, , path = ""] of code.matchAll(OPENS)) call.use(path, "checked");
  for (const [, , path = ""] of code.matchAll(REMOVES_TREE)) call.delete(path, {});
  for (const [, name] of code.matchAll(PRINTS_VARIABLE)) {
    if (name === undefined || call.isSecretVariable(name))
      call.does("secret", `prints ${name ?? "the whole environment"}`);
  }
}
