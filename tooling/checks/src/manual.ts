import { existsSync, readFileSync } from "node:fs";
import { dirname, resolve } from "node:path";
import Slugger from "github-slugger";
import { lexer, type MarkedToken, type Token, walkTokens } from "marked";

function tokensOf(file: string): MarkedToken[] {
  const all: Token[] = [];
  void walkTokens(lexer(readFileSync(file, "utf8")), (token) => void all.push(token));
  return all as MarkedToken[];
}

function anchorsOf(file: string): string[] {
  const slugger = new Slugger();
  return tokensOf(file).flatMap((token) => (token.type === "heading" ? slugger.slug(token.text) : []));
}

function faultOfLink(file: string, href: string): string | undefined {
  if (URL.canParse(href)) return undefined;
  const [path = "", anchor] = href.split("#");
  const target = path === "" ? file : resolve(dirname(file), decodeURI(path));
  if (!existsSync(target)) return `${href} leads to no file`;
  return anchor === undefined || anchorsOf(target).includes(anchor) ? undefined : `${href} leads to no heading`;
}

/** A bar splits a cell even inside code, and a renderer drops the cells that are too many. */
const cellsIn = (row: string) => row.trim().split(/(?<!\\)\|/).length;

/** The broken links and tables of a Markdown file. */
export function faultsOf(file: string): string[] {
  return tokensOf(file).flatMap((token) => {
    if (token.type === "link" || token.type === "image") return faultOfLink(file, token.href) ?? [];
    if (token.type !== "table" && token.type !== "paragraph") return [];
    const rows = token.raw.split("\n").filter((line) => line.trimStart().startsWith("|"));
    const broken = rows.filter((row) => token.type === "paragraph" || cellsIn(row) !== cellsIn(rows[0] ?? ""));
    return broken.map((row) => `a row does not fit its table: ${row.replace(/\s+/g, " ")}`);
  });
}
