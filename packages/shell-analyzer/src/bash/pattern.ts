import { globTest } from "@piexis/shared";

/** Each further star multiplies the time that a failing match can take. */
const MAX_STARS = 4;
const MAX_LENGTH = 1024;

export const escapePattern = (text: string): string => text.replace(/[\\*?[\]!^-]/g, "\\$&");
export const unescapePattern = (pattern: string): string => pattern.replace(/\\(.)/gs, "$1");
export const hasWildcard = (pattern: string): boolean => /[*?]|\[.+\]/s.test(pattern.replace(/\\./gs, "_"));

/** To a shell pattern, slashes, backslashes and a leading dot are ordinary. To the library they are not. */
const disguise = (text: string): string => `x${text.replaceAll("/", "\uE000").replaceAll("\\", "\uE001")}`;

/** A test for a shell pattern in which `\` escapes. `undefined` if the pattern is too intricate to try. */
export function matcher(pattern: string, ignoreCase = false): ((text: string) => boolean) | undefined {
  if (pattern.length > MAX_LENGTH) return undefined;
  if (!ignoreCase && !hasWildcard(pattern)) return (text) => text === unescapePattern(pattern);
  const glob = pattern.replace(/\\(.)|\*+|[(){}|+@$".,/]/gs, (match, escaped: string | undefined) => {
    if (match.startsWith("*")) return "*";
    const character = escaped ?? match;
    if (character === "/" || character === "\\") return disguise(character).slice(1);
    return /\w/.test(character) ? character : `\\${character}`;
  });
  if (glob.split("*").length > MAX_STARS + 1 || /\[[=.]/.test(pattern)) return undefined;
  const test = globTest(`x${glob}`, { ignoreCase, braces: false, literalBrackets: false });
  return (text) => test(disguise(text));
}
