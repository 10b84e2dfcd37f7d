import { existsSync, readFileSync } from "node:fs";
import { type Fields, fieldsOf, messageOf } from "@piexis/shared";
import { getNodeValue, type Node, type ParseError, parseTree, printParseErrorCode } from "jsonc-parser";

/** Parses a host's settings. A byte-order mark counts as a space, so that offsets still point into the text. */
export function settingsTree(text: string): Node {
  const errors: ParseError[] = [];
  const tree = parseTree(text.replace(/^\uFEFF/, " "), errors, { allowTrailingComma: true });
  const [error] = errors;
  if (error) {
    const cause = printParseErrorCode(error.error).replace(/\B[A-Z]/g, " $&");
    throw new Error(`line ${text.slice(0, error.offset).split("\n").length} is not valid JSON: ${cause.toLowerCase()}`);
  }
  if (tree?.type !== "object") throw new Error("it does not hold a JSON object");
  return tree;
}

export function readTree(file: string): Node {
  try {
    return settingsTree((existsSync(file) && readFileSync(file, "utf8").trimEnd()) || "{}");
  } catch (cause) {
    throw new Error(`${file} cannot be read: ${messageOf(cause)}.`, { cause });
  }
}

export const settingsIn = (file: string): Fields => fieldsOf(getNodeValue(readTree(file)));

/** The value that wins, and its file. Later files outrank earlier ones. */
export const winningSetting = (files: readonly string[], pick: (settings: Fields) => unknown) =>
  files.map((file) => ({ file, value: pick(settingsIn(file)) })).findLast(({ value }) => value !== undefined);
