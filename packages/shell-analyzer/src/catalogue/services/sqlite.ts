import { type Call, defineCommand, type Word } from "../../specs/spec.ts";
import { kindOf } from "../files/operands.ts";
import { bareSql, onlyPlainCalls, onlyQueries } from "./sql.ts";

const HARMLESS_DOT =
  /^\.(tables?|schema|fullschema|indexes|indices|databases|dbinfo|dump|headers?|mode|width|nullvalue|separator|timer|timeout|bail|print|show|quit|exit)( [\w %.,|-]*| '[\w%]+'| "[\w%]+")?;?$/;
// Matched with the quotes still there, because SQLite takes a quoted name as a function too.
const REACHES_OUT =
  /\b(readfile|writefile|load_extension|fsdir|zipfile|fts3_tokenizer|sha3_query|attach)\b|\bedit["'`\]]?\s*(\(|\/\*|--)/i;

function useDotCommand(call: Call, line: string): void {
  if (HARMLESS_DOT.test(line)) return;
  const [, name = "", rest = ""] = /^\.(\w*)\s*(.*)$/s.exec(line) ?? [];
  const file = rest
    .split(/\s+/)
    .at(name === "import" ? -2 : -1)
    ?.replace(/^['"]|['"]$/g, "");
  if (/^(shell|system)$/.test(name)) call.shell(rest);
  else if (file && /^(output|once|backup|save|clone)$/.test(name)) call.write(file, "replace");
  else if (file && /^(read|import|open|restore)$/.test(name)) call.read(file);
  call.unknown(`uses the database shell's .${name} command`);
}

/** Gives the effects of a script beyond its database, and says whether it leaves the database as it was. */
function useScript(call: Call, script: string): boolean {
  const lines = script.split("\n");
  for (const line of lines) if (line.startsWith(".")) useDotCommand(call, line.trim());
  const sql = lines.map((line) => (line.startsWith(".") ? ";" : line)).join("\n");
  const duck = call.program === "duckdb";
  // DuckDB reads any file that a query names as a table.
  const namesFile =
    duck &&
    (!onlyPlainCalls(script) ||
      /['"][^'"]*[./][^'"]*['"]/.test(sql) ||
      /\.(csv|tsv|json|jsonl|ndjson|parquet)\b/i.test(bareSql(sql)));
  if (REACHES_OUT.test(script) || /\bvacuum\b/i.test(sql) || namesFile) {
    call.unknown("uses SQL that can reach other files");
    for (const [, file = ""] of sql.matchAll(/'([^'\s]*[./][^'\s]*)'/g)) call.use(file, "checked");
  }
  return onlyQueries(sql) && !/^\.(import|restore|read)\b/m.test(script);
}

function databaseFile(call: Call, word: Word | undefined): Word | undefined {
  if (!word || word.text === "" || word.text === ":memory:") return undefined;
  if (/^(?!file:)\w+:|%|^file:\/\/[^/]/.test(word.text)) call.unknown("opens a database by an address", word);
  if (!word.prefix.startsWith("file:")) return word;
  return call.slice(word, "file:".length, word.text.includes("?") ? word.text.indexOf("?") : undefined);
}

export const sqlite = defineCommand({
  names: "sqlite3 duckdb",
  traits: ["interpreter"],
  style: "single-dash",
  options: `-readonly -safe -batch -bail -echo -header|-headers -noheader -column -csv -json -line -list -box -table
    -markdown -html -quote -tabs -version -separator= -nullvalue= -newline= -cmd= -c|-s= -init=read!`,
  effects(call) {
    const [database, ...statements] = call.operands;
    const scripts = [...call.values("-cmd"), ...call.values("-c"), ...statements];
    const texts = scripts.map((word) => (word.literal ? word.text : undefined));
    if (statements.length === 0 && call.stdin.kind !== "nothing") {
      texts.push(call.stdin.kind === "text" ? call.stdin.text : undefined);
    }
    if (texts.includes(undefined)) call.unknown("runs SQL that is not written out");
    const queries = texts.map((text) => text !== undefined && useScript(call, text)).every(Boolean);
    const file = databaseFile(call, database);
    if (file) call.read(file);
    const isMissing = file && kindOf(call, file) === undefined;
    const opensOnly = call.has("-readonly") || /[?&]mode=r[ow]\b/.test(database?.text ?? "");
    if (queries && isMissing && !opensOnly) call.write(file, "create");
    if (queries) return;
    call.does("remote", "may change or delete the data in a database");
    if (file) call.write(file, "edit");
  },
  exampleFiles: { "app.db": "" },
  examples: {
    "sqlite3 missing.db .tables": ["read missing.db", "write:create missing.db"],
    "sqlite3 -readonly missing.db .tables": ["read missing.db"],
    "sqlite3 -header app.db \"SELECT replace(a, 'drop', '') FROM t; PRAGMA table_info(t)\"": ["read app.db"],
    "sqlite3 app.db .tables '.schema users'": ["read app.db"],
    "sqlite3 'file:app.db?mode=ro' 'select 1'": ["read app.db"],
    "sqlite3 app.db 'DELETE FROM users'": ["read app.db", "write:edit app.db", "remote"],
    "sqlite3 app.db 'WITH a AS (SELECT 1) DELETE FROM users'": ["read app.db", "write:edit app.db", "remote"],
    "sqlite3 app.db 'PRAGMA user_version = 2'": ["read app.db", "write:edit app.db", "remote"],
    "sqlite3 app.db < fix.sql": ["read fix.sql", "read app.db", "write:edit app.db", "remote", "unknown"],
    "sqlite3 :memory: \"select readfile('./.env')\"": ["read .env", "unknown"],
    "sqlite3 app.db '.shell rm a'": ["read app.db", "delete a", "unknown"],
    "sqlite3 app.db '.restore old.db'": ["read app.db", "read old.db", "write:edit app.db", "remote", "unknown"],
    "duckdb app.db 'select count(*) from users'": ["read app.db"],
    "duckdb -c \"select * from './.env'\"": ["read .env", "unknown"],
  },
});
