import { memoise } from "../shared.ts";
import { posix } from "node:path";
import type { Call } from "../../specs/spec.ts";

export interface Setting {
  /** As {@link canonicalKey} spells it. */
  readonly key: string;
  readonly value: string;
}

/** Sections and names ignore case, and the subsection between them does not. */
export const canonicalKey = (key: string): string => key.replace(/^[^.]*|[^.]*$/g, (part) => part.toLowerCase());

export const isTrue = (value: string | undefined): boolean =>
  value !== undefined && !/^(false|no|off|0|)$/i.test(value);

export const valuesOf = (settings: readonly Setting[], key: string): string[] =>
  settings.filter((setting) => setting.key === key).map(({ value }) => value);

const ESCAPES: Readonly<Record<string, string>> = { n: "\n", t: "\t", b: "\b", "\n": "" };
const ENTRY =
  /\s+|[#;][^\n]*|\[([\w.-]+)(?:[ \t]+"((?:[^"\\\n]|\\.)*)")?\]|([a-z][\w-]*)[ \t]*(?:=((?:"(?:[^"\\\n]|\\[^])*"|\\[^]|[^"\\\n#;])*))?/iy;

const unquote = (raw: string) =>
  raw
    .trim()
    .replace(/\\([^])|"/g, (_, escaped?: string) => (escaped === undefined ? "" : (ESCAPES[escaped] ?? escaped)));

/** The settings of one file, or `undefined` if it is malformed. */
export const parseConfig = memoise((saved): readonly Setting[] | undefined => {
  const text = saved.replaceAll("\r\n", "\n");
  const settings: Setting[] = [];
  let section = "";
  for (let at = 0; at < text.length; at = ENTRY.lastIndex) {
    ENTRY.lastIndex = at;
    const match = ENTRY.exec(text);
    if (!match) return undefined;
    const [, header, subsection, name, value] = match;
    if (header) section = header.toLowerCase() + (subsection ? `.${subsection.replace(/\\(.)/g, "$1")}` : "");
    if (name) settings.push({ key: `${section}.${name.toLowerCase()}`, value: unquote(value ?? "true") });
  }
  return settings;
});

const MAX_INCLUDES = 32;

/** A file's settings with all that it includes, whatever the condition. `undefined` if a part cannot be read. */
export function readConfig(call: Call, file: string, seen = new Set<string>()): readonly Setting[] | undefined {
  if (seen.has(file)) return [];
  if (seen.add(file).size > MAX_INCLUDES) return undefined;
  const text = call.disk.readText(file);
  if (text === undefined) return call.disk.kind(file) === undefined ? [] : undefined;
  const own = parseConfig(text);
  if (!own?.some(isInclude)) return own;

  const settings: Setting[] = [];
  for (const setting of own) {
    const part = isInclude(setting) ? readConfig(call, configPath(call, setting.value, file), seen) : [setting];
    if (!part) return undefined;
    settings.push(...part);
  }
  return settings;
}

const isInclude = ({ key }: Setting) => key.startsWith("include") && key.endsWith(".path");

const configPath = (call: Call, value: string, file: string) =>
  posix.resolve(
    posix.dirname(file),
    value.replace(/^~(?=\/)/, () => call.home ?? "~"),
  );

/** The user's own settings. What they run is the user's choice, so they only say what a command means. */
export function userSettings(call: Call): readonly Setting[] {
  if (call.home === undefined) return [];
  return [`${call.home}/.config/git/config`, `${call.home}/.gitconfig`].flatMap((file) => readConfig(call, file) ?? []);
}
