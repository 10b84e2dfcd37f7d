import { nameOf } from "@piexis/shared";

/** The parts of a database's address that say where it is. Its user and password are never kept. */
export interface Address {
  /** None for a file, a socket, or a database that the tests start. */
  readonly hosts: readonly string[];
  readonly database: string;
}

const SETTING_NAME =
  /(?:^|_)(?:DATABASE|DB|DATASOURCE|POSTGRES(?:QL)?|PG|MYSQL|MARIADB|MSSQL|MONGO(?:DB)?|REDIS)_(?:\w+_)?(?:UR[LI]|DSN|HOST(?:NAME)?|SERVER|CONNECTION_?STRING)(?:_TEST)?$|^(?:PG|MYSQL)HOST$|^CONNECTIONSTRINGS__/i;
const SCHEME =
  /^(?:postgres(?:ql)?|mysql2?|mariadb|mssql|sqlserver|mongodb|rediss?|libsql|cockroachdb|jdbc|r2dbc)(?:\+\w+)?:(?:\/\/|\w+:)/;

/** Whether a variable says where a database is. */
export const isDatabaseSetting = (name: string, value: string): boolean =>
  SETTING_NAME.test(name) || SCHEME.test(value);

const NO_SERVER =
  /^(?:data source *=[^;]*\.(?:db|sqlite3?)(?:$|;)|(?:jdbc|r2dbc):(?:h2:(?!tcp)|hsqldb|derby|tc:|sqlite)|sqlite|file:|duckdb|unix:|[./:])|@unix\(/i;
const HOST_FIELD = /(?:^|[\s;:?&])(?:host|hostaddr|server|data source) *= *(?:tcp:)?([^\s;&]*)/i;
const DATABASE_FIELD = /(?:^|[\s;:?&])(?:dbname|database(?:name)?|initial catalog) *= *([^\s;&]*)/i;

/** Reads a variable's value: a URL, a JDBC or Go address, `host=a dbname=b`, or a bare host. */
export function parseAddress(name: string, text: string): Address {
  if (NO_SERVER.test(text)) return { hosts: [], database: nameOf(text) };
  const [head = ""] = text.split(/(?:^|[\s;?]|(?<=^\w+):)\w+ *=/);
  // A password may hold any character, so only what follows the last `@` is looked at.
  const [lead = ""] = /^.*@(?:tcp\(|\/\/)?|^[\w+:-]+:\/\//s.exec(head) ?? [];
  const [, authority = "", path = ""] = /^([^/?)]*)\)?\/?([^?]*)/.exec(head.slice(lead.length)) ?? [];
  const rest = text.slice(lead.length);
  // Anything else that stands alone may be a secret.
  const isHost =
    lead !== "" || (head === text && (/HOST|SERVER/i.test(name) || /^[\w.-]+\.\w+:\d+(?:$|\/)/.test(text)));
  const named = HOST_FIELD.exec(rest)?.[1] ?? (isHost ? authority : "");
  const hosts = named
    .split(",")
    .map((host) => host.replace(/(?<=^[^:]*|\]):[^\]]*$|\\.*$|\.$/, "").toLowerCase())
    .filter((host) => !/^(?:\d*$|\/|%2f|\((?:local|localdb)\)$)/.test(host));
  return { hosts, database: DATABASE_FIELD.exec(rest)?.[1] ?? path };
}

/** `<host>`, `${HOST}`, `your-host`: what a template has in the place of one. */
export const isPlaceholder = (host: string): boolean =>
  !/^(?:[\w.-]+|\[[\da-f:]+\])$/.test(host) ||
  /^(?:db[_-]?)?host(?:name)?$|^todo$|(?:^|[._-])(?:your|x{3,}|change[_-]?me|placeholder|replace[_-]?me)(?:$|[._-])/.test(
    host,
  );
