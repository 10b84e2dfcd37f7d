import { isLoopback, nameOf, perObject } from "@piexis/shared";
import type { Call } from "../specs/spec.ts";
import { type Address, isDatabaseSetting, isPlaceholder, parseAddress } from "./addresses.ts";
import { filesIn, foldersUp } from "./folders.ts";
import type { TestRunner } from "./test-runners.ts";
import { CONNECTION, readSettings, type Settings } from "./test-settings.ts";

type Values = Settings["values"];
type Variable = readonly [name: string, value: string];
/** Where a program runs. */
export type Site = Pick<Call, "disk" | "cwd" | "home">;

/** The variables that tests start with. One that is computed is empty. */
export interface Environment {
  /** By the command's own text. */
  readonly chosen: Values;
  readonly inherited: Values;
  /** Those of the inherited ones that the command has loaded from a file. */
  readonly loaded: Values;
}

const LIVE_DATA = /(?:^|[^a-z])(dev|development|local|prod|production|staging)(?:$|[^a-z])/i;
export const FOR_TESTS = /(?<![a-z])test|test(?![a-z])/i;
/** Kept for the tools that a developer runs by hand. */
export const FOR_ELSEWHERE = /(?:^|_)(?:PROD|PRODUCTION|STAGING|LIVE|REMOTE|OLD|BACKUP)_|_(?:PROD|PRODUCTION|STAGING)$/;
const DATABASE_NAME = /^(?:PGDATABASE|(?:DB|DATABASE|POSTGRES|MYSQL|MONGO(?:DB)?)_(?:NAME|DATABASE|DB))$/;
const STAGE_NAME = /(?:^|_)ENV(?:IRONMENT)?$/;
/** Its other names, and those that a database's container usually has. */
const THIS_MACHINE =
  /\.localhost$|^host\.(?:docker|containers)\.internal$|^(?:test[_-]?)?(?:db|database|postgres(?:ql)?|pg|pgsql|mysql|mariadb|mongo(?:db)?|redis|mssql|sqlserver)(?:[_-]?test)?$/;
const ENVIRONMENT_FILES = [".env.%.local", ".env.%", ".env.local", ".env"];
const DATABASE_CONFIGS = ["knexfile.*", "ormconfig.*", ".sequelizerc"];
const COMPOSE_FILES = ["*compose*.{yml,yaml}", ".devcontainer/*compose*.{yml,yaml}"];
const MAX_REFERENCE_DEPTH = 3;
const MAX_ADDRESS_LENGTH = 1000;

/** The files that lie in the working directory or above it, nearest first. */
export const find = ({ disk, cwd, home }: Site, patterns: readonly string[]): string[] =>
  (cwd === undefined ? [] : foldersUp(disk, cwd, home)).flatMap((folder) => filesIn(disk, folder, patterns));

const mentions = (call: Site, patterns: readonly string[], text: RegExp): boolean =>
  find(call, patterns).some((file) => text.test(call.disk.readText(file) ?? ""));

/** Adds what tests would do to a database that is not theirs. Of any file, only a host's name is passed on. */
export function checkDatabases(call: Call, runner: TestRunner, environment: Environment): void {
  const { chosen, inherited } = environment;
  const isLive = (value = "") => /^\w+$/.test(value) && LIVE_DATA.test(value) && !FOR_TESTS.test(value);
  const ownStage = runner.selectors?.map((name) => chosen[name] ?? inherited[name]).find(isLive);
  const stage = ownStage ?? Object.entries(chosen).find(([name, value]) => STAGE_NAME.test(name) && isLive(value))?.[1];
  const addresses = addressesFor(call, runner, environment, stage);
  for (const host of new Set(addresses.flatMap(({ hosts }) => hosts)))
    if (isElsewhere(call, host))
      call.emit({ kind: "send", host, database: true, note: "runs tests against a database on another machine" });

  // `NODE_ENV=development` selects data only in a project that has some.
  const selectsData = stage && (ownStage ?? (addresses.length > 0 || find(call, DATABASE_CONFIGS).length > 0));
  const selected = { ...environment.loaded, ...chosen };
  if (!selectsData && Object.keys(selected).length === 0) return;
  const hasOwn = Object.keys(selected).some((name) => FOR_TESTS.test(name) && /DB|DATABASE/.test(name));
  const data = LIVE_DATA.exec((selectsData ? stage : chosenDatabase(hasOwn ? chosen : selected)) ?? "")?.[1];
  if (data !== undefined) call.does("remote", `runs tests on the ${data} data, which tests may empty`);
}

export function isElsewhere(call: Site, host: string): boolean {
  if (isLoopback(host) || THIS_MACHINE.test(host) || isPlaceholder(host)) return false;
  if (/[.:]/.test(host)) return true;
  return !mentions(
    call,
    COMPOSE_FILES,
    new RegExp(`^ +(?:${host}:|(?:container_name|hostname): *["']?${host}\\b)`, "m"),
  );
}

function filesFor({ builds, settings }: TestRunner, stages: readonly string[]): string[] {
  const patterns = builds ? settings : [...settings, ...ENVIRONMENT_FILES];
  return patterns.flatMap((one) => (one.includes("%") ? stages.map((name) => one.replace("%", name)) : one));
}

const filesForTests = perObject((runner: TestRunner) => filesFor(runner, ["test", "testing"]));

/** Looks where the runner would: in the environment, then in its settings, then in the environment files. */
function addressesFor(call: Call, runner: TestRunner, { chosen, inherited }: Environment, stage?: string): Address[] {
  const found = find(call, stage === undefined ? filesForTests(runner) : filesFor(runner, [stage]));
  const isEnvironmentFile = (file: string) => nameOf(file).startsWith(".env");
  const read = (file: string) => readSettings(file, call.disk.readText(file) ?? "", stage ?? "test");

  const given = call.value("--configuration") ?? call.value("--config") ?? call.value("-c");
  // A `.dist` file only stands in for the user's own.
  const isSpare = (file: string) => nameOf(file).includes(".dist") && found.some((one) => one.endsWith("/phpunit.xml"));
  const usual = found.filter((file) => !isEnvironmentFile(file) && !isSpare(file));
  const named = given && call.resolve(given);
  const settings = (named === undefined ? usual : [named, ...usual]).flatMap(read);
  const files = found.filter(isEnvironmentFile).flatMap(read);
  const above = [...settings.filter(({ forced }) => forced), { values: chosen }, { values: inherited }, ...settings];
  if (![...above, ...files].some(namesDatabase)) return [];
  const variables = merge([...above, ...files]);
  // Settings that describe the whole connection take from those files only what they refer to.
  const whole = settings.find(({ values }) => CONNECTION in values);
  const usesFiles = !whole || (whole.yields && mentions(call, ["Gemfile"], /dotenv/));
  return inUse(usesFiles ? variables : merge(above), chosen).map(([name, value]) =>
    parseAddress(name, expand(value, { ...variables, [name]: undefined })),
  );
}

const namesDatabase = ({ values }: Settings): boolean =>
  Object.keys(values).some((name) => isDatabaseSetting(name, values[name] ?? ""));

/** The first layer that sets a variable wins. */
function merge(layers: readonly Settings[]): Values {
  const merged = new Map<string, string | undefined>();
  for (const { values } of layers) for (const name in values) merged.set(name, merged.get(name) ?? values[name]);
  return Object.fromEntries(merged);
}

/** Puts values in the place of `${A}`, `${A:-b}`, `${A:b}` and `$A`. */
export function expand(written: string, variables: Values): string {
  const fill = (_: string, braced?: string, fallback = "", bare = "") => variables[braced ?? bare] || fallback;
  let value = written;
  for (let depth = 0; depth < MAX_REFERENCE_DEPTH && value.length <= MAX_ADDRESS_LENGTH; depth++)
    value = value.replace(/\$\{(\w+)(?::-?|-)?([^{}]*)\}|\$([A-Z_]\w*)/g, fill);
  return value;
}

const kindOf = ([name, value]: Variable) => /redis|mongo/i.exec(`${name} ${value.slice(0, 8)}`)?.[0].toLowerCase();

/** The addresses that tests would take. One that is named for tests takes the place of the others of its kind. */
function inUse(variables: Values, chosen: Values): Variable[] {
  const all = Object.keys(variables)
    .filter((name) => isDatabaseSetting(name, variables[name] ?? ""))
    .map((name): Variable => [name, variables[name] ?? ""]);
  const kindsForTests = new Set(all.filter(([name, value]) => FOR_TESTS.test(name) && value !== "").map(kindOf));
  return all.filter(([name, value]) => {
    if (name === "DB_HOST" && variables["DB_CONNECTION"]?.includes("sqlite")) return false;
    if (name === CONNECTION) return !(variables["SPRING_DATASOURCE_URL"] ?? chosen["DATABASE_URL"]);
    if (name in chosen || FOR_TESTS.test(name)) return true;
    return !FOR_ELSEWHERE.test(name) && !kindsForTests.has(kindOf([name, value]));
  });
}

/** A database that the command names, if it is named for anything but tests. */
function chosenDatabase(chosen: Values): string | undefined {
  const databases = Object.entries(chosen).flatMap(([name, value = ""]) => {
    if (DATABASE_NAME.test(name)) return nameOf(value);
    return isDatabaseSetting(name, value) ? parseAddress(name, value).database : [];
  });
  return databases.find((database) => LIVE_DATA.test(database) && !FOR_TESTS.test(database) && !/local/.test(database));
}
