// Where the secrets stand in a text, and the text without them.
import { tokensIn } from "@piexis/shared";
import { markerFor } from "./marker.ts";

interface Secret {
  readonly text: string;
  /** Its variable, or its kind of token. */
  readonly kind: string;
  readonly at: number;
}

/** A log, a diff or a search puts something before each line of a key. */
const KEY_BLOCK = /PRIVATE KEY(?: BLOCK)?-----(?:(?!-----)[^]){1,16384}(?=-----END)/g;
const KEY_LINE = /(?<!\\)[A-Za-z\d+/]{40,}={0,2}/g;

/** `names` has the known values, each with its variable. */
export function secretsIn(text: string, names: ReadonlyMap<string, string>): Secret[] {
  const secrets: Secret[] = [];
  for (const [value, kind] of names)
    for (let at = text.indexOf(value); at >= 0; at = text.indexOf(value, at + value.length))
      secrets.push({ text: value, kind, at });
  for (const block of text.matchAll(KEY_BLOCK))
    for (const line of block[0].matchAll(KEY_LINE))
      secrets.push({ text: line[0], kind: "private key", at: block.index + line.index });
  return [...secrets, ...tokensIn(text)];
}

/** Secrets that overlap get one marker. */
export function withMarkers(text: string, secrets: readonly Secret[]): string {
  let masked = "";
  let end = 0;
  for (const secret of secrets.toSorted((one, other) => one.at - other.at || other.text.length - one.text.length)) {
    if (secret.at >= end) masked += text.slice(end, secret.at) + markerFor(secret.kind);
    end = Math.max(end, secret.at + secret.text.length);
  }
  return masked + text.slice(end);
}
