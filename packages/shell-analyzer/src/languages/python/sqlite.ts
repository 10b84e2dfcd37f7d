/** Python's `sqlite3`. A query is judged as the program of that name, given the same. */
import { physical, start, write } from "../files.ts";
import { FACT, parameters, type Table } from "../library.ts";
import type { Handler } from "../machine.ts";
import { DATA, known, onlyText, text, textsOf } from "../values.ts";

const IN_MEMORY = ":memory:";
const LOOKS = /^\s*(?:select|pragma|with|explain)\b/i;
/** Like other changes it is outside the subset, but it is recognised in an edit of the project's code. */
const WIPES = /^\s*(?:drop\b|delete\s+from\s+\S+\s*;?\s*$)/i;
/** These name a file, perhaps by a parameter. */
const LEAVES_MEMORY = /\b(?:attach|vacuum)\b/i;

const connects: Handler = (machine, use) => {
  const { database = DATA } = parameters(machine, use, "database * uri timeout");
  const name = onlyText(database)?.replace(/^file:([\w./-]+)\?mode=ro$/, "$1");
  if (!name || name.startsWith("file:")) return machine.unknown("opens a database that is computed", database);
  if (name === IN_MEMORY) return known("database", database);
  const file = physical(machine, name);
  if (!machine.around.disk.kind(file)) write(machine, text(file), "create");
  return known("database", text(file));
};

const executes: Handler = (machine, use) => {
  const { sql = DATA, values = [] } = parameters(machine, use, "sql values");
  const isInMemory = onlyText(use.self) === IN_MEMORY;
  const isFollowed = textsOf(sql)?.every((one) => (isInMemory ? !LEAVES_MEMORY.test(one) : LOOKS.test(one)));
  machine.show(values);
  if (!isFollowed) machine.unknown("may change a database", use.self);
  if (!isInMemory && (isFollowed || textsOf(sql)?.some((one) => WIPES.test(one))))
    start(machine, { words: [text("sqlite3"), use.self, sql] });
  return known("database", use.self);
};

export const SQLITE: Table = {
  "": { database: { asData: () => DATA } },
  sqlite3: { connect: connects, "sqlite_version Error OperationalError": FACT },
  // A connection or a cursor.
  database: {
    execute: executes,
    cursor: (_, { self }) => known("database", self),
    "fetchall fetchone fetchmany commit close": () => DATA,
    "description rowcount": FACT,
  },
};
