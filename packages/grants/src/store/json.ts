import { getNodeValue, type Node, type ParseError, parseTree, printParseErrorCode } from "jsonc-parser";

export interface Json {
  readonly tree: Node | undefined;
  /** As much as could be made out. */
  readonly value: unknown;
  readonly faults: readonly { offset: number; cause: string }[];
}

export const VERSION = 1;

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

/** JSON with comments and trailing commas. Never throws. */
export function parseJson(text: string): Json {
  try {
    const errors: ParseError[] = [];
    const tree = parseTree(text, errors, { allowTrailingComma: true, allowEmptyContent: true });
    const faults = [
      ...errors.map((error) => ({ offset: error.offset, cause: syntaxCause(error) })),
      ...repeatedKeys(tree).map(({ offset, value }) => ({ offset, cause: `"${value}" is given twice.` })),
    ];
    return { tree, value: tree && getNodeValue(tree), faults };
  } catch {
    return { tree: undefined, value: undefined, faults: [{ offset: 0, cause: "It is nested too deeply." }] };
  }
}

/** Why a file that states this version cannot be used, if it cannot. */
export function versionFault(version: unknown): string | undefined {
  if (version === undefined || version === VERSION) return undefined;
  return typeof version === "number" && version > VERSION
    ? `It is version ${version}, and this Piexis reads version ${VERSION}. Upgrade Piexis.`
    : `"version" must be the number ${VERSION}.`;
}
