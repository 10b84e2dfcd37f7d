import { type Behaviour, type Call, defineCommand, type Spec, type Word } from "../../specs/spec.ts";
import { ASKS, changes, each, markSecrets } from "../shared.ts";
import { onlyPlainCalls, onlyQueries } from "./sql.ts";

const CHANGES_DATA = "may change or delete the data in a database";
const CHANGES: Behaviour = {
  traits: ["interpreter"],
  ...changes(CHANGES_DATA),
  operands: "checked",
  effects(call) {
    if (call.operands[0]?.text === "password") markSecrets(call, call.operands.slice(1, 2));
  },
};
const MIGRATES = changes("changes a database's schema or data");

/** What the client itself does on this machine, beside sending SQL. */
function useClientCommands(call: Call, text: string): void {
  for (const [, command = ""] of text.matchAll(/(?:\\!|^\s*system\b) *(.+)/gm)) call.shell(command);
  const reads = /(?:\\(?:ir?|include|\.)|^\s*source|\\copy .*\bfrom|\blocal infile) +'?([^\s';]+)/gim;
  const writes = /\\(?:o|out|g|w|copy .*\bto) +'?([^\s';|]+)/gi;
  for (const [, file = ""] of text.matchAll(reads)) if (!/^(p?stdin|program)$/i.test(file)) call.read(file);
  for (const [, file = ""] of text.matchAll(writes))
    if (!/^(p?stdout|program)$/i.test(file)) call.write(file, "replace");
}

function runSql(call: Call, scripts: readonly Word[], fromFile: boolean): void {
  const isQuery = (sql: string) =>
    /^\\(d[a-zA-Z]*|l|conninfo)\+?( [\w.*]+)?$/.test(sql) || (onlyQueries(sql) && onlyPlainCalls(sql));
  const texts = scripts.map((word) => (word.literal ? word.text : undefined));
  if (texts.length === 0) texts.push(call.stdin.kind === "text" ? call.stdin.text : undefined);
  for (const text of texts) if (text !== undefined) useClientCommands(call, text);
  if (!fromFile && texts.every((text) => text !== undefined && isQuery(text))) call.does("query-service");
  else call.does("remote", CHANGES_DATA);
}

const MYSQL_LOGIN = "-h|--host= -P|--port= -u|--user= -S|--socket= -p|--password[=secret]";
const MONGO_LOGIN = "-h|--host= -u|--username= -p|--password=secret --uri=";

const REDIS_QUERY =
  /^(ping|info|dbsize|get|mget|exists|type|p?ttl|keys|scan|strlen|hget|hmget|hgetall|hkeys|hlen|lrange|llen|smembers|scard|zrange|zcard|xlen|xrange)$/i;

export const databases: readonly Spec[] = [
  defineCommand({
    names: "psql pgcli",
    traits: ["interpreter"],
    otherOptions: "checked",
    environment: "PGHOST PGPORT PGUSER PGDATABASE PGPASSWORD PGSSLMODE",
    options: `-c|--command= -f|--file=read -o|--output=replace -L|--log-file=append -l|--list -h|--host= -p|--port=
      -U|--username= -d|--dbname= -v|--set= -F= -P= -W|--password`,
    effects(call) {
      if (call.has("--list")) call.does("query-service");
      if (!call.has("--list") || call.has("-c", "-f")) runSql(call, call.values("-c"), call.has("-f"));
    },
    examples: {
      "psql -h db.example -c 'select count(*) from orders'": ["fetch:service"],
      "psql -c '\\dt'": ["fetch:service"],
      "psql -c 'select pg_terminate_backend(1)'": ["remote"],
      "psql -c 'DROP TABLE orders'": ["remote"],
      "psql -c \"\\copy orders to 'a.csv' csv\"": ["remote", "write:replace a.csv"],
      "psql -c \"\\copy notes from '.env'\"": ["remote", "read .env"],
      "psql -c '\\copy orders to stdout'": ["remote"],
      "psql -f fix.sql": ["remote", "read fix.sql"],
    },
  }),
  defineCommand({
    names: "mysql mariadb",
    traits: ["interpreter"],
    otherOptions: "checked",
    options: `${MYSQL_LOGIN} -e|--execute= -D|--database= --tee=append --pager[=]! --init-command=!`,
    effects: (call) => runSql(call, call.values("-e"), false),
    examples: {
      "mysql -u root -e 'show tables' shop": ["fetch:service"],
      "mysql -e 'truncate orders'": ["remote"],
      "mysql -e 'system rm a'": ["remote", "delete a"],
    },
  }),
  defineCommand({
    names: "redis-cli valkey-cli",
    traits: ["interpreter"],
    stopsAtOperand: true,
    options:
      "-h= -p= -n= -u= -a|--pass=secret --user= --tls --raw --no-auth-warning -c --scan --pattern= --eval=read! --rdb=replace",
    effects(call) {
      const [command] = call.operands;
      const line = call.operands.map(({ text }) => text).join(" ");
      if (/^auth /i.test(line)) markSecrets(call, call.operands.slice(-1));
      if (/^acl /i.test(line)) markSecrets(call, call.operands, /^>(.+)/dgs);
      if (/^config get .*(pass|auth|\*$)/i.test(line)) call.does("secret", "prints the server's password");
      if (command ? REDIS_QUERY.test(command.text) : call.has("--scan")) call.does("query-service");
      else call.does("remote", CHANGES_DATA);
    },
    examples: {
      "redis-cli -n 1 get a": ["fetch:service"],
      "redis-cli -h cache.example FLUSHALL": ["remote"],
      "redis-cli config get requirepass": ["secret", "remote"],
    },
  }),
  client("pg_dump pg_dumpall pg_isready", ASKS, "-f|--file=replace -h|--host= -U= -d=", {
    "pg_dump -f shop.sql shop": ["fetch:service", "write:replace shop.sql"],
  }),
  client(
    "mysqldump mariadb-dump mysqlshow mariadb-show",
    ASKS,
    `${MYSQL_LOGIN} -r|--result-file=replace -T|--tab=edit --log-error=append --delete-master-logs|--delete-source-logs!`,
    { "mysqldump -u root -r shop.sql shop": ["fetch:service", "write:replace shop.sql"] },
  ),
  client("mongodump mongoexport", ASKS, `${MONGO_LOGIN} -o|--out=replace --archive[=replace]`, {
    "mongoexport -o a.json": ["fetch:service", "write:replace a.json"],
  }),
  client("pg_restore", CHANGES, "-f|--file=replace", { "pg_restore -f a.sql": ["remote", "write:replace a.sql"] }),
  client("pg_ctl createdb dropdb createuser dropuser cockroach turso", CHANGES, "", { "dropdb shop": ["remote"] }),
  client("mysqladmin mariadb-admin mysqlimport mariadb-import mysqlcheck mariadb-check mysqlsh", CHANGES, MYSQL_LOGIN, {
    "mysqladmin drop shop": ["remote"],
  }),
  client("mongosh mongo mongorestore mongoimport cqlsh", CHANGES, MONGO_LOGIN, {
    "mongosh --eval 'db.dropDatabase()'": ["remote"],
  }),
  client("sqlcmd", CHANGES, "-S= -U= -P|-z|-Z=secret -d= -Q|-q= -i=read -o=replace", {
    "sqlcmd -o a.txt": ["remote", "write:replace a.txt"],
  }),
  client("clickhouse-client", CHANGES, "-q|--query=", { "clickhouse-client -q 'drop table a'": ["remote"] }),
  defineCommand({
    names: "prisma",
    otherOptions: "checked",
    options: "--schema=code --config=code",
    subcommands: {
      version: "nothing",
      ...each("generate format validate", "run"),
      migrate: { ...MIGRATES, subcommands: { status: ASKS, reset: changes("deletes all the data in a database") } },
      ...each("db studio", MIGRATES),
    },
    examples: { "prisma generate": ["run"], "prisma migrate status": ["fetch:service"], "prisma db push": ["remote"] },
  }),
  migrator("drizzle-kit", "generate check", "", { "drizzle-kit generate": ["run"], "drizzle-kit push": ["remote"] }),
  migrator("knex", "migrate:make seed:make", "migrate:status migrate:list migrate:currentVersion", {
    "knex migrate:make users": ["run"],
    "knex migrate:rollback": ["remote"],
  }),
  migrator("typeorm", "migration:create entity:create", "migration:show migration:generate schema:log", {
    "typeorm schema:drop": ["remote"],
  }),
  migrator("sequelize sequelize-cli", "migration:generate migration:create seed:generate", "db:migrate:status", {
    "sequelize db:migrate:status": ["fetch:service"],
  }),
  migrator("alembic", "heads history branches show revision merge", "current check", {
    "alembic heads": ["run"],
    "alembic downgrade base": ["remote"],
  }),
  migrator("dbmate goose", "new", "status", { "dbmate new users": ["run"], "dbmate drop": ["remote"] }),
  defineCommand({
    names: "flyway liquibase",
    style: "single-dash",
    otherOptions: "checked",
    effects(call) {
      // Flyway runs every command that it is given.
      const asks = call.operands.every((word) => /^(info|status|validate|history)$/.test(word.text));
      if (asks) call.does("query-service");
      else call.does("remote", CHANGES_DATA);
    },
    examples: { "flyway info": ["fetch:service"], "flyway info clean": ["remote"] },
  }),
  defineCommand({
    names: "diesel sqlx atlas",
    otherOptions: "checked",
    ...MIGRATES,
    subcommands: {
      "migrate|migration": {
        ...MIGRATES,
        subcommands: { ...each("add generate new hash", "run"), ...each("info list status pending", ASKS) },
      },
      "print-schema": ASKS,
    },
    examples: { "sqlx migrate add users": ["run"], "diesel database reset": ["remote"] },
  }),
];

function client(names: string, behaviour: Behaviour, options: string, examples: NonNullable<Spec["examples"]>): Spec {
  return defineCommand({ names, otherOptions: "checked", options, ...behaviour, examples });
}

/** A tool whose subcommands change a database, but for those that work on files alone or only ask. */
function migrator(names: string, offline: string, asking: string, examples: NonNullable<Spec["examples"]>): Spec {
  const subcommands = { ...each(offline, "run"), ...(asking === "" ? {} : each(asking, ASKS)) };
  return client(names, { ...MIGRATES, subcommands }, "-c|--config|--knexfile=code -m|--message= --name=", examples);
}
