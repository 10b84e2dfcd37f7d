import type { Command } from "@piexis/shell-analyzer";

/** A pipe at the end of a line. Heredocs and comments may stand between it and the command that it feeds. */
const OPEN_PIPE = /(?<!\|)\|&?[ \t]*(?:\\?\n|#)/;
const AFTER_PIPE = /(?<=(?<!\|)\|&?[ \t]*)/y;
/** A group, a loop, a function and `exec` hand their input on to other commands. */
const PASSED_ON =
  /(?<!\|)\|&?\s*(?:[{(]|(?:while|until|for|if|case)\b)|(?:[})]|\b(?:done|fi|esac|exec)\b)[^\n;|]{0,200}<|>\(|\(\s*\)\s*[{(]|\bfunction\b/;

/** Tells whether a pipe, heredoc or file may supply a command's input. It goes by the text, and errs towards yes. */
export function inputTest(text = ""): (command: Command) => boolean {
  let allFedFrom: number | undefined;
  return ({ span, via }) => {
    allFedFrom ??= /[<|]|>\(/.test(text) && PASSED_ON.test(text) ? 0 : (OPEN_PIPE.exec(text)?.index ?? Infinity);
    const own = text.slice(span.start, span.end);
    // What a wrapper such as `bash -c` is given in quotes may be shell text too.
    const syntax = via.length > 0 ? own : own.replace(/\\.|'[^']*'|"(?:[^"\\]|\\.)*"/gs, "");
    AFTER_PIPE.lastIndex = span.start;
    return span.start >= allFedFrom || AFTER_PIPE.test(text) || /[<|]/.test(syntax);
  };
}
