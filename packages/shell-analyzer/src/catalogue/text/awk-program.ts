import { awkTokens, endsOperand, type Token } from "./awk-tokens.ts";
import type { Reaching } from "./program.ts";

const UNREADABLE: Reaching = { kind: "opaque", note: "runs an awk program that we cannot read" };
const COMPUTED: Reaching = { kind: "opaque", note: "runs an awk program that uses a computed file or command" };
const ANY_REACH = /system|getline|ENVIRON|ARGV|SYMTAB|extension|[@>|]/;

/** What an awk program does beyond reading its input and printing. */
export function scanAwk(program: string): readonly Reaching[] {
  if (!ANY_REACH.test(program)) return [];
  const scanned = awkTokens(program);
  if (!scanned || scanned.ambiguous) return [UNREADABLE];
  const { tokens } = scanned;
  const found: Reaching[] = [];
  // For each open bracket, whether a `print` or a `getline` is under way directly inside it.
  const levels = [{ printing: false, getting: false }];
  for (const [at, token] of tokens.entries()) {
    const level = levels.at(-1);
    if (!level) return [...found, UNREADABLE];
    if (token.kind === "name") {
      level.printing ||= token.text === "print" || token.text === "printf";
      level.getting ||= token.text === "getline";
      found.push(...named(tokens, at));
    } else if (token.kind !== "mark") continue;
    else if (token.text === "(" || token.text === "[") levels.push({ printing: false, getting: false });
    else if (token.text === ")" || token.text === "]") levels.pop();
    else if (endsStatement(tokens, at)) Object.assign(level, { printing: false, getting: false });
    else found.push(...redirected(tokens, at, level));
  }
  // A change to the environment reaches the commands that the program starts.
  const steers = program.includes("ENVIRON") && found.some(({ kind }) => kind === "shell");
  return steers ? [...found, COMPUTED] : found;
}

const isMark = (token: Token | undefined, ...texts: string[]) => token?.kind === "mark" && texts.includes(token.text);

function endsStatement(tokens: readonly Token[], at: number): boolean {
  const [last, token] = [tokens[at - 1], tokens[at]];
  return isMark(token, ";", "{", "}") || (isMark(token, "\n") && (endsOperand(last) || last?.kind === "name"));
}

/** The string at a place, if nothing is joined to its end. */
function wholeString(tokens: readonly Token[], at: number): string | undefined {
  const [token, next] = [tokens[at], tokens[at + 1]];
  const alone = next === undefined || isMark(next, ";", "}", ")", "\n", "]", ">", "|");
  return token?.kind === "string" && alone && !token.text.includes("\\") ? token.text : undefined;
}

function named(tokens: readonly Token[], at: number): readonly Reaching[] {
  switch (tokens[at]?.text) {
    case "system": {
      const code = isMark(tokens[at + 3], ")") ? wholeString(tokens, at + 2) : undefined;
      return [code === undefined ? COMPUTED : { kind: "shell", code }];
    }
    case "ENVIRON": {
      const name = isMark(tokens[at + 1], "[") && isMark(tokens[at + 3], "]") ? wholeString(tokens, at + 2) : undefined;
      return [{ kind: "variable", name }];
    }
    case "ARGV": {
      const simple = isMark(tokens[at + 1], "[") && isMark(tokens[at + 3], "]") && !isMark(tokens[at + 4], "=");
      return simple && isMark(tokens[at - 1], "==", "!=") ? [] : [COMPUTED];
    }
    case "SYMTAB":
    case "extension":
      return [UNREADABLE];
    default:
      return [];
  }
}

function redirected(tokens: readonly Token[], at: number, level: { printing: boolean; getting: boolean }): Reaching[] {
  const mark = tokens[at]?.text;
  if (mark === "@") return [{ kind: "unknown", note: "loads or calls awk code by name" }];
  if (mark === "|&") return [COMPUTED];
  if (mark === "|") return [piped(tokens, at)];
  const writes = mark === ">>" || (mark === ">" && level.printing);
  if (!writes && !(mark === "<" && level.getting)) return [];
  const path = wholeString(tokens, at + 1);
  // To gawk, `/inet/...` is a network connection.
  if (path === undefined || path.startsWith("/inet")) return [COMPUTED];
  if (!writes) return [{ kind: "read", path }];
  return [{ kind: mark === ">" ? "replace" : "append", path: path === "-" ? "./-" : path }];
}

function piped(tokens: readonly Token[], at: number): Reaching {
  const reads = tokens[at + 1]?.kind === "name" && tokens[at + 1]?.text === "getline";
  const starts = !reads || isMark(tokens[at - 2], "(", "{", ";");
  const code = starts ? wholeString(tokens, reads ? at - 1 : at + 1) : undefined;
  return code === undefined ? COMPUTED : { kind: "shell", code, piped: !reads };
}
