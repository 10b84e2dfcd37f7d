const QUOTED = /'[^']*'|"[^"]*"|`[^`]*`|\[[\w ]*\]|--[^\n]*|\/\*.*?(?:\*\/|$)/gs;
const WRITES =
  /\b(insert|update|delete|drop|alter|create|truncate|merge|grant|attach|detach|vacuum|reindex|copy|into|call)\b/i;
const SHOWN_PRAGMA =
  /^pragma\s+(\w+\.)?((table_x?info|table_list|index_(list|x?info)|foreign_key_(list|check)|(integrity|quick)_check)\s*(\([\w\s]*\))?|database_list|user_version|schema_version|journal_mode|page_(count|size)|freelist_count|foreign_keys|encoding|compile_options)$/i;

/** SQL without its strings, quoted names and comments. */
export const bareSql = (sql: string): string => sql.replace(QUOTED, " ");

/** Whether every statement is plainly a query. Anything that dialects would split differently is not. */
export function onlyQueries(sql: string): boolean {
  const bare = bareSql(sql);
  if (/['"`[$@#\\]|:\w+\(|^[^\S\n]*(go|\/)[^\S\n]*$/im.test(bare) || WRITES.test(bare)) return false;
  return bare
    .split(";")
    .map((statement) => statement.trim())
    .every(
      (statement) =>
        /^$|^(explain\s+(query\s+plan\s+)?)?(select|with|values)\b|^(show|describe)\b/i.test(statement) ||
        SHOWN_PRAGMA.test(statement),
    );
}

const PLAIN_CALL =
  /^(count|sum|avg|min|max|round|length|lower|upper|coalesce|nullif|cast|now|version|date_trunc|row_number|string_agg|array_agg|select|from|join|where|and|or|not|in|as|on|using|over|filter|exists|values)$/i;

/** Whether the only functions called are known to compute and nothing more. */
export const onlyPlainCalls = (sql: string): boolean =>
  !/\\|\/\*|["`]\s*\(|--/.test(sql) &&
  [...bareSql(sql).matchAll(/\b(\w+)\s*\(/g)].every(([, name = ""]) => PLAIN_CALL.test(name));
