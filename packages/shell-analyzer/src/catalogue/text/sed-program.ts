import type { Reaching } from "./program.ts";
import { Scanner } from "./scanner.ts";

const UNREADABLE: Reaching = { kind: "opaque", note: "runs a sed program that we cannot read" };
const RUNS_INPUT: Reaching = { kind: "opaque", note: "runs the text that it edits as a command" };

/** What a sed program does beyond editing its input. */
export function scanSed(program: string): readonly Reaching[] {
  const scanner = new Scanner(program);
  const found: Reaching[] = [];
  for (scanner.take(/[\s;]*/y); !scanner.done; scanner.take(/[\s;]*/y)) {
    if (!addresses(scanner) || !command(scanner, found)) return [...found, UNREADABLE];
  }
  return found;
}

function addresses(scanner: Scanner): boolean {
  if (!address(scanner)) return false;
  if (scanner.take(/[ \t]*,[ \t]*/y) && !address(scanner)) return false;
  scanner.take(/[ \t!]*/y);
  return true;
}

function address(scanner: Scanner): boolean {
  if (scanner.take(/\$|[+~]?\d+(?:~\d+)?/y)) return true;
  const opening = scanner.take(/\/|\\[^\n\\[]/y);
  if (!opening) return true;
  if (scanner.until(opening.slice(-1), "posix") === undefined) return false;
  scanner.take(/[IM]*/y);
  return true;
}

function command(scanner: Scanner, found: Reaching[]): boolean {
  const letter = scanner.next();
  if (/[{}=dDgGhHnNpPxzF]/.test(letter)) return true;
  switch (letter) {
    case "l":
    case "q":
    case "Q":
      return scanner.take(/[ \t]*\d*/y) !== undefined;
    case "#":
      return scanner.take(/[^\n]*/y) !== undefined;
    case ":":
    case "b":
    case "t":
    case "T":
      return label(scanner);
    case "a":
    case "i":
    case "c":
      skipText(scanner);
      return true;
    case "r":
    case "R":
      return file(scanner, "read", found);
    case "w":
    case "W":
      return file(scanner, "replace", found);
    case "e":
      return execute(scanner, found);
    case "s":
    case "y":
      return substitute(scanner, letter, found);
    default:
      return false;
  }
}

/** GNU ends a label at a semicolon and BSD at the end of the line. They agree again unless that line is continued. */
function label(scanner: Scanner): boolean {
  scanner.take(/[ \t]*[\w.-]*/y);
  if (!/^[\s;}]?$/.test(scanner.peek())) return false;
  return scanner.peek() === "\n" || !scanner.hasContinuedLine;
}

function skipText(scanner: Scanner): void {
  // GNU counts the first backslash too, so a text of nothing but pairs is not continued.
  if (scanner.take(/[ \t]*(?:\\\\)+\n/y)) return;
  scanner.take(/[ \t]*\\\n?/y);
  while (!scanner.done) {
    const character = scanner.next();
    if (character === "\n") return;
    if (character === "\\") scanner.next();
  }
}

function file(scanner: Scanner, kind: "read" | "replace", found: Reaching[]): boolean {
  scanner.take(/[ \t]*/y);
  const path = scanner.take(/[^\n]+/y);
  if (path) found.push({ kind, path: path === "-" ? "./-" : path });
  return path !== undefined;
}

function execute(scanner: Scanner, found: Reaching[]): boolean {
  const code = scanner.take(/[^\n]*/y)?.trim();
  found.push(code ? { kind: "shell", code } : RUNS_INPUT);
  return !code?.includes("\\");
}

function substitute(scanner: Scanner, letter: "s" | "y", found: Reaching[]): boolean {
  const end = scanner.next();
  if (/[\n\\[\]]/.test(end)) return false;
  if (scanner.until(end, letter === "s" ? "posix" : undefined) === undefined) return false;
  if (scanner.until(end) === undefined) return false;
  if (letter === "y") return true;
  if (scanner.take(/[gpiImMe\d \t]*/y)?.includes("e")) found.push(RUNS_INPUT);
  return scanner.take(/w/y) ? file(scanner, "replace", found) : true;
}
