import { parseEnv } from "node:util";
import { fieldsOf, isFields, memoise, nameOf } from "@piexis/shared";
import { parseYaml } from "../catalogue/tasks/documents.ts";

/** What one file sets. A value may refer to variables, as `${NAME}` or `${NAME:-default}`. */
export interface Settings {
  readonly values: Readonly<Record<string, string | undefined>>;
  /** Set if it takes the place of the environment's values, and does not only fill in for them. */
  readonly forced?: true;
  /** Set if `DATABASE_URL` is laid over the connection that it describes. */
  readonly yields?: true;
}

/** The name under which a file that describes the whole connection gives its address. */
export const CONNECTION = "DATABASE_CONNECTION_HOST";

const MAX_KEPT_FILES = 4;

const withoutComments = (text: string) => text.replace(/<!--[^]*?-->|^[ \t]*(?:#|\/\/|;).*/gm, "");

function phpunit(text: string): Settings[] {
  const tags = [...text.matchAll(/<(?:env|server)\s[^>]*>/g)].map(([tag]) => {
    const attribute = (name: string) => new RegExp(`\\b${name}=(["'])(.*?)\\1`).exec(tag)?.[2];
    return { entry: [attribute("name") ?? "", attribute("value")] as const, forced: attribute("force") === "true" };
  });
  const valuesOf = (some: typeof tags) => Object.fromEntries(some.map(({ entry }) => entry));
  return [{ values: valuesOf(tags.filter(({ forced }) => forced)), forced: true }, { values: valuesOf(tags) }];
}

/** `NAME=value` in a list, or a string that is given to `NAME` in a table or in set-up code. */
const ASSIGNMENT =
  /\b([A-Z][A-Z\d_]+)(?:=(?!["'])([^\s"',]+)| = (\S+:\/\/\S*)$|["']?\]?\s*(?:[=:]|\?\?=|\|\|=)\s*(?:\{ *value *= *)?["'`]([^"'`\n]*))|\bset(?:default|env)\(\s*["'](\w+)["'],\s*["']([^"'\n]*)/gm;

function assignments(text: string): Settings[] {
  const pairs = [...text.matchAll(ASSIGNMENT)].map(([, ...groups]) => groups.filter((one) => one !== undefined));
  return [
    { values: Object.fromEntries(pairs.map(([name, value = ""]) => [name, value.replace(/^["']|["'],?$/g, "")])) },
  ];
}

const testSections = (text: string): string =>
  text
    .split(/^(?=\[[\w.:]+\]\s*$)/m)
    .filter((section) => /^\[[^\]]*(?:pytest|testenv)/.test(section))
    .join("\n");

/** `ENV.fetch("A") { "b" }`, `ENV["A"] || "b"` and `System.get_env("A", "b")` as `${A:-b}`. */
const asReference = (code: string): string => {
  const [, name, fallback = ""] = /(?:ENV|_env!?)[^"']*["'](\w+)["'](?:[^"']*["']([^"']*))?/.exec(code) ?? [];
  return name === undefined ? (/^\s*"([^"]*)"/.exec(code)?.[1] ?? "") : `\${${name}:-${fallback}}`;
};

const connection = (address: unknown, yields?: true): Settings[] =>
  typeof address === "string" ? [{ values: { [CONNECTION]: address }, ...(yields && { yields }) }] : [];

function rails(text: string, environment: string): Settings[] {
  const section = fieldsOf(
    fieldsOf(parseYaml(text.replace(/<%=(.*?)%>|<%.*?%>/gs, (_, code = "") => asReference(code))))[environment],
  );
  const { url, host, adapter } = isFields(section["primary"]) ? section["primary"] : section;
  return url === undefined ? connection(host ?? (adapter && ""), true) : connection(url);
}

function ecto(text: string): Settings[] {
  const [, repo = ""] = /^config [^\n]*Repo,([^]*?)(?:\n\S|$(?![^]))/m.exec(text) ?? [];
  const code = /\burl:(.*)/.exec(repo)?.[1] ?? /\bhostname:(.*)/.exec(repo)?.[1];
  return connection(code && asReference(code));
}

const spring = (text: string): Settings[] =>
  connection(
    /^[ \t]*(?:[\w.%-]+\.)?(?:jdbc-?)?ur[li][ \t]*[=:][ \t]*["']?((?:jdbc|r2dbc|mongodb|\$\{\w*(?:DB|DATA|JDBC))[^\s"']*)/im.exec(
      text,
    )?.[1],
  );

const environmentFile = memoise((text): readonly Settings[] => [{ values: parseEnv(text) }], MAX_KEPT_FILES);

/** The settings of a test runner or an environment file, as far as they can be read without running them. */
export function readSettings(file: string, whole: string, environment: string): readonly Settings[] {
  const name = nameOf(file);
  if (name.startsWith(".env")) return environmentFile(whole);
  const text = withoutComments(whole);
  if (name.includes(".xml")) return phpunit(text);
  if (name === "database.yml") return rails(text, environment);
  if (name.startsWith("application")) return spring(text);
  if (name.endsWith(".exs")) return ecto(text);
  return assignments(/\.(?:ini|toml|cfg)$/.test(name) ? testSections(text) : text);
}
