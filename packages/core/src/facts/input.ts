import type { Command } from "@piexis/shell-analyzer";

/** A pipe just before the command, with at most heredocs or comments between them. */
const PIPED = /(?<!\|)\|&?[ \t]*(?:[#\\]?\n|#|$)/;
/** A group, a loop, a function and `exec` hand their input on to other commands. */
const PASSED_ON =
  /(?<!\|)\|&?\s*(?:[{(]|(?:while|until|for|if|case)\b)|(?:[})]|\b(?:done|fi|esac|exec)\b)[^\n;|]{0,200}<|>\(|\(\s*\)\s*[{(]|\bfunction\b/;

/** Whether a pipe, heredoc or file may supply a command's input. It goes by the text, and errs towards yes. */
export function mayBeFed(text: string, { span, via }: Command): boolean {
  if (!/[<|]|>\(/.test(text)) return false;
  const own = text.slice(span.start, span.end);
  // What a wrapper such as `bash -c` is given in quotes may be shell text too.
  const syntax = via.length > 0 ? own : own.replace(/\\.|'[^']*'|"(?:[^"\\]|\\.)*"/gs, "");
  return /[<|]/.test(syntax) || PIPED.test(text.slice(0, span.start)) || PASSED_ON.test(text);
}
