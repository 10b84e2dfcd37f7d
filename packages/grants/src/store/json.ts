// The name gives bundlers the ES build: they cannot follow the UMD one.
import { getNodeValue, type Node, type ParseError, parseTree, printParseErrorCode } from "#jsonc";

export interface Json {
  /** What was parsed: the text that was given, or that text mended. Its lines are the same. */
  readonly text: string;
  readonly tree: Node | undefined;
  /** As much as could be made out. */
  readonly value: unknown;
  readonly faults: readonly { offset: number; cause: string }[];
  /** Whether `value` has all that the text says: at most a comma or a closing bracket is missing. */
  readonly isWhole: boolean;
}

export const VERSION = 1;

/** The source of a pattern for a string: as JSON has it, or else in whichever quotes an editor has put. */
export const STRING = String.raw`(?<!\\)"(?:\\[^\r\n]|[^"\\\r\n])*"(?=\s*(?:[,:}\]/#]|$))|["“”„«][^"“”»\r\n]*["“”»]?|['‘’][^'‘’\r\n]*['‘’]?`;
export const LINE_COMMENT = String.raw`(?://|#)[^\r\n]*`;

const TOKEN = String.raw`(?<comment>${LINE_COMMENT}|/\*[^]*?(?:\*/|$))|(?<string>${STRING})|(?<word>\w+)(?<colon>\s*:)?|(?![\r\n])[\s\p{Cf}]`;

/** Puts JSON's own quotes, blanks and escapes in the place of those that people type. It adds and drops no word. */
const mend = (text: string): string => text.replace(new RegExp(TOKEN, "gu"), mendToken);

function mendToken(token: string, comment?: string, string?: string, word?: string, colon?: string): string {
  if (comment) return comment.replace(/^#/, "//");
  if (word) return colon ? `"${word}"${mend(colon)}` : word;
  if (!string) return " ";
  const escape = (found: string) => (found.length > 1 ? found : JSON.stringify(found).slice(1, -1));
  const body = /^.(.*)["“”»'‘’]$/s.exec(string)?.[1];
  return body === undefined ? token : `"${body.replace(/\\(?:["\\/bfnrt]|u[\da-fA-F]{4})|[\\"\t]/g, escape)}"`;
}

/** JSON lets the last of two equal keys win, which could turn a deny into an allow unseen. */
function repeatedKeys(node: Node | undefined): Node[] {
  const children = node?.children ?? [];
  const keys = node?.type === "object" ? children.flatMap((property) => property.children?.[0] ?? []) : [];
  const repeated = [...Map.groupBy(keys, (key): unknown => key.value).values()].flatMap((same) => same.slice(1));
  return [...repeated, ...children.flatMap(repeatedKeys)];
}

function syntaxCause({ error }: ParseError): string {
  const words = printParseErrorCode(error).replace(/\B[A-Z]/g, " $&");
  return `It is not valid JSON: ${words.toLowerCase()}.`;
}

function parseExactly(text: string): Json {
  const errors: ParseError[] = [];
  const tree = parseTree(text, errors, { allowTrailingComma: true, allowEmptyContent: true });
  const repeated = repeatedKeys(tree);
  const faults = [
    ...errors.map((error) => ({ offset: error.offset, cause: syntaxCause(error) })),
    ...repeated.map(({ offset, value }) => ({ offset, cause: `"${value}" is given twice.` })),
  ];
  const isWhole =
    repeated.length === 0 && errors.every(({ error }) => /^(?:Comma|Close)/.test(printParseErrorCode(error)));
  return { text, tree, value: tree && getNodeValue(tree), faults, isWhole };
}

/** JSON with comments and trailing commas, mended if that makes it sound. Never throws. */
export function parseJson(text: string): Json {
  try {
    const exact = parseExactly(text);
    if (exact.faults.length === 0) return exact;
    const mended = parseExactly(mend(text));
    return mended.isWhole ? mended : exact;
  } catch {
    const faults = [{ offset: 0, cause: "It is nested too deeply." }];
    return { text, tree: undefined, value: undefined, faults, isWhole: false };
  }
}

/** Why a file that states this version cannot be used, if it cannot. */
export function versionFault(version: unknown): string | undefined {
  if (version === undefined || version === VERSION) return undefined;
  return typeof version === "number" && version > VERSION
    ? `It is version ${version}, and this Piexis reads version ${VERSION}. Upgrade Piexis.`
    : `"version" must be the number ${VERSION}.`;
}
