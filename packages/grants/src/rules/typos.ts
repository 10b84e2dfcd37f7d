/** The slips of typing and pasting that leave a rule valid, and matching nothing. Only a deny or an ask is read past them. */
import { perObject } from "@piexis/shared";
import type { Rule } from "../model.ts";

const tidyText = (text: string): string =>
  text
    .normalize("NFKC")
    .replace(/(?!\s)\p{Cc}|\p{Cf}/gu, "")
    .replace(/[“”„«»]/g, '"')
    .replace(/[‘’]/g, "'")
    .replace(/\s+/g, " ")
    .trim()
    .replace(/^(["'`]) ?([^"'`]*?) ?\1$/, "$2");

function tidyPath(path: string): string {
  // In JSON, `keys\new` holds a line break.
  const unescaped = path.trim().replace(/[\b\f\n\r\t]/g, (control) => JSON.stringify(control).slice(1, -1));
  return (
    tidyText(unescaped)
      // Windows's separator, except where it plainly escapes a wildcard.
      .replace(/(?<=[^/\\])\\+(?![\\[\]{}?])|\\(?=\w)/g, "/")
      .replace(/ ?\/ ?/g, "/")
      .replace(/(?<=[*/])[,;]$|(?<=\*\*)\.$/, "")
      .replace(/^\$(?:HOME|\{HOME\})(?=\/|$)/, "~")
  );
}

const tidyCommand = (command: string): string =>
  tidyText(command)
    .replace(/(?<= )[–—]/g, "--")
    .replace(/^[A-Za-z]+(?= |$)/, (program) => program.toLowerCase());

const TIDIERS = { tool: tidyText, host: tidyText, path: tidyPath, project: tidyPath, command: tidyCommand };

/** A rule, or the fields of what may become one, with its conditions as they were most likely meant. */
export function withoutTypos<Given extends Partial<Record<keyof Rule, unknown>>>(rule: Given): Given {
  const tidied = Object.entries(TIDIERS).flatMap(([key, tidy]) => {
    const value = rule[key as keyof Rule];
    return typeof value === "string" ? [[key, tidy(value) || value]] : [];
  });
  return { ...rule, ...Object.fromEntries(tidied) };
}

/** A rule as it is written and, for a deny or an ask, as it may have been meant. */
export const readingsOf = perObject((rule: Rule): readonly Rule[] => {
  if (rule.action === "allow") return [rule];
  const meant = withoutTypos(rule);
  return JSON.stringify(meant) === JSON.stringify(rule) ? [rule] : [rule, meant];
});
