import type { ProcessSelection, Selection } from "./effect.ts";

/** What is known of some bytes: a command's input or output, or the value of a computed word. */
export type Content =
  /** No input is attached. */
  | { readonly kind: "nothing" }
  | { readonly kind: "text"; readonly text: string }
  /** The contents of a file. */
  | { readonly kind: "file"; readonly path: string }
  /** Names of files below `roots`, as `find`, `rg -l` and `git ls-files` print them. */
  | {
      readonly kind: "names";
      readonly roots: readonly string[];
      readonly selection: Selection;
      /** Set if a root was spelt with a blank. */
      readonly spaced?: boolean;
    }
  /** Names in a folder, as `ls dir` prints them, if none has a blank, a wildcard, or a leading dash or dot. */
  | { readonly kind: "entries" }
  /** At most one of those. */
  | { readonly kind: "entry" }
  /** Numbers, hashes or dates: never an option, and with no slash or leading dot. */
  | {
      readonly kind: "token";
      readonly digits?: true;
      /** Set if they are the ids of some of these processes, each whole. */
      readonly processes?: readonly ProcessSelection[];
    }
  /** Words that are never options but may hold slashes, such as branch names. */
  | { readonly kind: "label" }
  /** Lines that each begin with a number and a colon, as `grep -n` prints them. */
  | { readonly kind: "numbered" }
  /** The id of a process that the same call started. */
  | { readonly kind: "own-process" }
  | { readonly kind: "download" }
  | { readonly kind: "unknown" };

export const NOTHING: Content = { kind: "nothing" };
export const TOKEN: Content = { kind: "token" };
export const NUMBER: Content = { kind: "token", digits: true };
export const LABEL: Content = { kind: "label" };
export const ENTRIES: Content = { kind: "entries" };
export const ENTRY: Content = { kind: "entry" };
export const UNKNOWN: Content = { kind: "unknown" };

/** The `PATH` that the shell started with, whole. It is told from other unknown content by identity. */
export const INHERITED_PATH: Content = { kind: "unknown" };

export const textContent = (text: string): Content => ({ kind: "text", text });

/** What a program prints that lists the ids of processes. */
export const processIds = (processes: readonly ProcessSelection[] | undefined): Content =>
  processes ? { kind: "token", digits: true, processes } : NUMBER;

/** Ids that are cut, joined or mixed with others are only numbers. */
export const withoutIds = (content: Content): Content =>
  content.kind === "token" && content.processes ? NUMBER : content;

/** Whether `wider`, which covers `content`, says as much as that does. */
export const saysAsMuch = (wider: Content, content: Content): boolean =>
  wider.kind === content.kind && (wider === content || withoutIds(content) === content);

/** Whether no word in it can be taken for an option. */
export function neverOption({ kind }: Content): boolean {
  return kind === "token" || kind === "label" || kind === "names" || kind === "entry" || kind === "own-process";
}

/** What can still be said of some content when only a part of it is taken. */
export function blur(content: Content): Content {
  if (content.kind === "file" || content.kind === "numbered" || content === INHERITED_PATH) return UNKNOWN;
  if (content.kind === "entry") return ENTRIES;
  if (content.kind !== "text") return content;
  if (/^[\d\n]*$/.test(content.text)) return NUMBER;
  return /^[^-\s*?[][^\s*?[]*\n?$/.test(content.text) ? LABEL : UNKNOWN;
}

/** Content once it has been split at blanks, as `xargs` and an unquoted expansion split it. */
export function cutAtBlanks(content: Content): Content {
  if (content.kind !== "names" || content.selection.cutsNames) return content;
  return content.spaced ? UNKNOWN : { ...content, selection: { ...content.selection, cutsNames: true } };
}

/** Content that is one or the other. */
export function either(a: Content, b: Content): Content {
  if (a === b || (a.kind === "text" && b.kind === "text" && a.text === b.text)) return a;
  if (a.kind === "download") return a;
  if (b.kind === "download") return b;
  if (a.kind === "nothing") return blur(b);
  if (b.kind === "nothing") return blur(a);
  const [left, right] = [withoutIds(blur(a)), withoutIds(blur(b))];
  if (left.kind === "token" && right.kind === "token") return left.digits ? right : left;
  if (left.kind === right.kind && left.kind !== "names") return left;
  if (left.kind === "names" && right.kind === "names" && JSON.stringify(left) === JSON.stringify(right)) return left;
  return neverOption(left) && neverOption(right) ? LABEL : UNKNOWN;
}

/** One content followed by another. */
export function concat(a: Content, b: Content): Content {
  if (a.kind === "nothing") return b;
  if (b.kind === "nothing") return a;
  if (a.kind === "text" && b.kind === "text") return textContent(a.text + b.text);
  const both = withoutIds(blur(either(a, b)));
  // Two labels are two words, and the second could be any path.
  return both.kind === "label" ? UNKNOWN : both;
}

/** Content that something else has joined, or taken an unknown part of. */
export const spoilt = (content: Content): Content => (content.kind === "download" ? content : UNKNOWN);

/** An input of which an earlier command may have read a part. */
export function partlyRead(input: Content): Content {
  if (input.kind === "numbered") return UNKNOWN;
  return input.kind === "text" && blur(input).kind !== "token" ? UNKNOWN : input;
}
