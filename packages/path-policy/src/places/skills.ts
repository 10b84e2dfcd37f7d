/** Skills, commands and subagents of other agents. Most are only words, but a few forms act with no tool call. */

export const AGENTS = "claude|agents?|codex|gemini|qwen|opencode|cursor|github|copilot|windsurf|factory|kiro|roo|amp";
const FOLDER = new RegExp(
  String.raw`/\.(?:${AGENTS})(?:/(skills?|commands?|agents?|prompts|droids|chatmodes)(/.*)?)?$`,
  "is",
);

export const mayHoldSkills = (folder: string): boolean => FOLDER.test(folder);

export function isSkillFile(path: string): boolean {
  const [, kind = "", rest = ""] = FOLDER.exec(path) ?? [];
  // The other files of a skill are read or run by ordinary tool calls.
  return (/^skill/i.test(kind) ? /\/SKILL\.md$|\/(?:commands|agents)\/.+\.md$/is : /\.(?:md|toml)$/i).test(rest);
}

/** Claude Code's two forms. The lookbehind spares prose about `vec!` and `!`. */
const INLINE_SHELL = /(?:(?<![\w`])|\$\w+)!`[^`]+`|```!/;
/** opencode runs the first form wherever it stands. */
const ANY_INLINE_SHELL = /!`[^`]+`/;
const FRONT_MATTER = /^\s*---[^]*?(?:\n---|$)/;
/** No real one comes near this, and searching a longer one could take long. */
const MAX_FRONT_MATTER = 8192;
const KEY = String.raw`(?:^|[{,])[ \t?-]*(?:[&!]\S*[ \t]+)*["']?`;
const POWER = new RegExp(
  [
    String.raw`${KEY}(?:allowed[-_]?tools|hooks|mcp[-_]?servers|permissions?)["']?\s*:`,
    String.raw`${KEY}permission[-_]?mode["']?\s*:(?![ \t]*["']?(?:default|plan)\b)`,
    String.raw`${KEY}tools["']?\s*:(?:.*\n(?=[ \t-]))*.*(?:\bbash\b|shell|execute|\*)`,
    // Some readers evaluate front matter in this language.
    "^---[ \t]*(?:js|javascript)",
  ].join("|"),
  "im",
);

/** As YAML and TOML read a string in double quotes. */
const unescaped = (text: string) =>
  text.replace(/\\(?:x|u00|U000000)([\da-fA-F]{2})|\\[ \t]*\r?\n\s*/g, (_, code?: string) =>
    code ? String.fromCharCode(Number.parseInt(code, 16)) : "",
  );

/** Whether a skill, command or subagent with this text would run a shell, add hooks or servers, or grant tools. */
export function skillActs(path: string, text: string): boolean {
  if (/\.toml$/i.test(path)) return unescaped(text).includes("!{");
  const shell = /\/\.opencode\/commands?\//i.test(path) ? ANY_INLINE_SHELL : INLINE_SHELL;
  if (shell.test(text) || (/\/\.qwen\/commands\//i.test(path) && text.includes("!{"))) return true;
  const head = FRONT_MATTER.exec(text)?.[0] ?? "";
  return head.length > MAX_FRONT_MATTER || POWER.test(unescaped(head));
}
