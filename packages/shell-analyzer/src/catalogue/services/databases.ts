import { changes, each } from "../shared.ts";
import { type Behaviour, type Call, defineCommand, type Spec, type Word } from "../../specs/spec.ts";
import { onlyPlainCalls, onlyQueries } from "./sql.ts";

const CHANGES_DATA = "may change or delete the data in a database";
const MIGRATES = changes("changes a database's schema or data");
const ASKS: Behaviour = { does: "query-service", operands: "text" };

function runSql(call: Call, scripts: readonly Word[], fromFile: boolean): void {
  const isQuery = (sql: string) =>
    /^\\(d[a-zA-Z]*|l|conninfo)\+?( [\w.*]+)?$/.test(sql) || (onlyQueries(sql) && onlyPlainCalls(sql));
  const texts = scripts.map((word) => (word.literal ? word.text : undefined));
  if (texts.length === 0) texts.push(call.stdin.kind === "text" ? call.stdin.text : undefined);
  for (const text of texts) {
    for (const [, command = ""] of text?.matchAll(/\\! *(.+)/g) ?? []) call.shell(command);
  }
  if (!fromFile && texts.every((text) => text !== undefined && isQuery(text))) call.does("query-service");
  else call.does("remote", CHANGES_DATA);
}

const REDIS_QUERY =
  /^(ping|info|dbsize|get|mget|exists|type|p?ttl|keys|scan|strlen|hget|hmget|hgetall|hkeys|hlen|lrange|llen|smembers|scard|zrange|zcard|xlen|xrange)$/i;

export const databases: readonly Spec[] = [
  defineCommand({
    names: "psql pgcli",
    traits: ["interpreter"],
    otherOptions: "checked",
    environment: "PGHOST PGPORT PGUSER PGDATABASE PGPASSWORD PGSSLMODE",
    options: `-c|--command= -f|--file=read -o|--output=replace -L|--log-file=append -l|--list -h|--host= -p|--port=
      -U|--username= -d|--dbname= -v|--set= -F= -P=`,
    effects(call) {
      if (call.has("--list")) call.does("query-service");
      if (!call.has("--list") || call.has("-c", "-f")) runSql(call, call.values("-c"), call.has("-f"));
    },
    examples: {
      "psql -h db.example -c 'select count(*) from orders'": ["fetch:service"],
      "psql -c '\\dt'": ["fetch:service"],
      "psql -c 'select pg_terminate_backend(1)'": ["remote"],
      "psql -c 'DROP TABLE orders'": ["remote"],
      "psql -f fix.sql": ["remote", "read fix.sql"],
    },
  }),
  defineCommand({
    names: "mysql mariadb",
    traits: ["interpreter"],
    otherOptions: "checked",
    options:
      "-e|--execute= -h|--host= -P|--port= -u|--user= -p|--password[=] -D|--database= --tee=append --pager[=]! --init-command=!",
    effects: (call) => runSql(call, call.values("-e"), false),
    examples: { "mysql -u root -e 'show tables' shop": ["fetch:service"], "mysql -e 'truncate orders'": ["remote"] },
  }),
  defineCommand({
    names: "redis-cli valkey-cli",
    traits: ["interpreter"],
    stopsAtOperand: true,
    options: "-h= -p= -n= -u= -a= --user= --tls --raw --no-auth-warning -c --scan --pattern= --eval=read!",
    effects(call) {
      const [command] = call.operands;
      if (command ? REDIS_QUERY.test(command.text) : call.has("--scan")) call.does("query-service");
      else call.does("remote", CHANGES_DATA);
    },
    examples: { "redis-cli -n 1 get a": ["fetch:service"], "redis-cli -h cache.example FLUSHALL": ["remote"] },
  }),
  defineCommand({
    names: "pg_dump pg_dumpall mysqldump mariadb-dump mongodump mongoexport pg_isready",
    otherOptions: "checked",
    options: "--file|--result-file=replace --out=replace -f= -h|--host= -U= -d=",
    ...ASKS,
    effects(call) {
      const file = call.value("-f");
      if (file && call.program.startsWith("pg_")) call.write(file, "replace");
    },
    examples: { "pg_dump -f shop.sql shop": ["fetch:service", "write:replace shop.sql"] },
  }),
  defineCommand({
    names: `mongosh mongo mongorestore mongoimport pg_restore pg_ctl createdb dropdb createuser dropuser mysqladmin sqlcmd
      cqlsh clickhouse-client cockroach turso`,
    traits: ["interpreter"],
    otherOptions: "checked",
    ...changes(CHANGES_DATA),
    examples: { "dropdb shop": ["remote"], "mongosh --eval 'db.dropDatabase()'": ["remote"] },
  }),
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

/** A tool whose subcommands change a database, but for those that work on files alone or only ask. */
function migrator(names: string, offline: string, asking: string, examples: NonNullable<Spec["examples"]>): Spec {
  return defineCommand({
    names,
    otherOptions: "checked",
    options: "-c|--config|--knexfile=code -m|--message= --name=",
    ...MIGRATES,
    subcommands: { ...each(offline, "run"), ...(asking === "" ? {} : each(asking, ASKS)) },
    examples,
  });
}
