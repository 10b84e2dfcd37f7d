import { memoise } from "./memo.ts";
import { parentOf } from "./paths.ts";

export interface GitSetting {
  /** In lower case, but for the subsection. */
  readonly key: string;
  readonly value: string;
  /** Set if it comes through an `includeIf`, whose condition is not looked at. */
  readonly conditional?: true;
}

export const valuesOf = (settings: readonly GitSetting[], key: string): string[] =>
  settings.filter((setting) => setting.key === key).map(({ value }) => value);

const MAX_FILES = 100;
const ESCAPES: Readonly<Record<string, string>> = { n: "\n", t: "\t", b: "\b", "\n": "" };
const ENTRY =
  /\s+|[#;][^\n]*|\[([\w.-]*)(?:[ \t\r]+"((?:[^"\\\n]|\\[^\n])*)")?\]|([a-z][\w-]*)[ \t]*(?:=((?:"(?:[^"\\\n]|\\[^])*"|\\[^]|[^"\\\n#;])*))?/iy;
/** Blanks count once a value has begun, which neither a continued line nor empty quotes do. */
const PADDING = /^(?:[ \t\r]|\\\n|"(?:\\\n)*")+|(?<![ \t\r])[ \t\r]+$/g;

const unquote = (raw: string) =>
  raw
    .replace(PADDING, "")
    .replace(/\\([^])|"/g, (_, escaped?: string) => (escaped === undefined ? "" : (ESCAPES[escaped] ?? escaped)));

/** The settings of one file in the format of git-config(1), or `undefined` if it is malformed. */
export function parseGitConfig(saved: string): GitSetting[] | undefined {
  const text = `${saved.replaceAll("\r\n", "\n")}\n`;
  const settings: GitSetting[] = [];
  let section = "";
  for (let at = 0; at < text.length; at = ENTRY.lastIndex) {
    ENTRY.lastIndex = at;
    const match = ENTRY.exec(text);
    if (!match) return undefined;
    const [, header, subsection, name, value] = match;
    if (header !== undefined) section = `${header.toLowerCase()}.`;
    if (subsection !== undefined) section += `${subsection.replace(/\\([^])/g, "$1")}.`;
    if (name) settings.push({ key: section + name.toLowerCase(), value: unquote(value ?? "true") });
  }
  return settings;
}

const MAX_PARSED = 16;
const settingsIn = memoise(parseGitConfig, MAX_PARSED);

export interface GitConfigFiles {
  /** Empty if there is no such file, and `undefined` if it cannot be read. */
  read(file: string): string | undefined;
  /** The file that an include in this folder names. */
  resolve(value: string, folder: string): string;
}

/** A file's settings with all that it includes, the weakest first. `whole` is `false` if a part could not be read. */
export function readGitConfig(top: string, files: GitConfigFiles): { settings: GitSetting[]; whole: boolean } {
  const config = { settings: [] as GitSetting[], whole: true };
  let filesLeft = MAX_FILES;

  function include(file: string, through: readonly string[], conditional: boolean): void {
    if (through.includes(file)) return;
    const text = filesLeft-- > 0 ? files.read(file) : undefined;
    const own = text === undefined ? undefined : settingsIn(text);
    config.whole &&= own !== undefined;
    for (const setting of own ?? []) {
      const { key, value } = setting;
      if (/^include(?:if\..*)?\.path$/s.test(key))
        include(files.resolve(value, parentOf(file)), [...through, file], conditional || key !== "include.path");
      else config.settings.push(conditional ? { ...setting, conditional } : setting);
    }
  }

  include(top, [], false);
  return config;
}
