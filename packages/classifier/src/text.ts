import { shorten } from "@piexis/shared";

const MAX_REASON_CHARACTERS = 400;

// JSON leaves these as they are: line breaks beyond ASCII, and characters that cannot be seen.
const INVISIBLE = /[\p{Cc}\p{Cf}\p{Zl}\p{Zp}]/gu;
// Local servers turn text such as <|im_end|>, </s> or [INST] into the tokens that end a turn.
const CHAT_MARKER = /<(?=[|｜]|\/?[A-Za-z][\w:-]*[|>])|\[(?=\/?[A-Z_]+\])/g;

/** JSON on one line, in which no string can pass for anything but a string. */
export function jsonLine(value: object): string {
  return JSON.stringify(value).replace(INVISIBLE, escaped).replace(CHAT_MARKER, escaped);
}

function escaped(character: string): string {
  return character
    .split("")
    .map((unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, "0")}`)
    .join("");
}

/** Makes a model's or a server's words fit to show: one bounded line, with no terminal controls. */
export const shortLine = (text: string): string =>
  shorten(text.replace(INVISIBLE, " ").replace(/\s+/g, " ").trim(), MAX_REASON_CHARACTERS);
