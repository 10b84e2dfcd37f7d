import { isLoopback } from "@piexis/shared";
import type { Call, Word } from "../../specs/spec.ts";

// Programs disagree about backslashes, globs and a second `@`, so an address that holds one has no known host.
const AUTHORITY =
  /^(?:[a-z][a-z\d+.-]*:\/\/|(?![^/]*:\/))(?:[^/?#@\\{}[\]\s]*@)?(\[[\da-f:.]+\]|[\w.-]+)(?::\d*)?([/?#]|$)/i;

/** The host of a URL, with or without its scheme, if what is known of the word fixes it. */
export function hostOf(word: Word): string | undefined {
  const [, host, end] = AUTHORITY.exec(word.prefix) ?? [];
  const numberedPort =
    word.content?.kind === "token" &&
    /(?::\/\/.+|^localhost|^127\.0\.0\.1):$/.test(word.prefix) &&
    !word.text.includes("@");
  if (!word.literal && !end && !numberedPort) return undefined;
  return host?.replace(/^\[|\]$/g, "").toLowerCase();
}

export const schemeOf = (word: Word): string | undefined =>
  /^([a-z][a-z\d+.-]*):\//i.exec(word.prefix)?.[1]?.toLowerCase();

/** Whether a request with no body leaves the server as it was. */
export const onlyAsks = (method: Word | undefined): boolean =>
  method === undefined || (method.literal && /^(GET|HEAD|OPTIONS)$/i.test(method.text));

/** Development servers and databases often take such an order in a plain `GET`. */
const ORDER = /[/=](?:reset|drop|delete|truncate|flush|purge|wipe|destroy|shutdown|seed|migrate)(?:$|[/?+ ]|%20)/i;

/** An inherited proxy gets requests for this machine too, unless it is told not to. */
function isProxied(call: Call, host: string): boolean {
  const setting = (name: string) => (call.inherited(name) ?? call.inherited(name.toUpperCase()))?.text ?? "";
  const isSpared = setting("no_proxy")
    .split(/[, ]+/)
    .some((one) => one === host || one === "*");
  return !isSpared && ["http_proxy", "https_proxy", "all_proxy"].some((name) => setting(name) !== "");
}

/** The port that a web address names, for a request whose method is known not to be `DELETE`. */
export function portOf(url: Word, methods: readonly (Word | undefined)[]): number | undefined {
  const isPlain = (method?: Word) => onlyAsks(method) || /^(?:POST|PUT|PATCH)$/i.test(method?.text ?? "");
  const [, port, end] = /^(?:https?:\/\/)?(?:[^/?#@]*@)?(?:[\w.]*|\[::1\]):(\d{1,5})([/?#]|$)/i.exec(url.prefix) ?? [];
  return port && (url.literal || end) && methods.every(isPlain) ? Number(port) : undefined;
}

/** Adds the effect of one request. */
export function request(call: Call, host: string | undefined, sends: boolean, at?: Word, port?: number): void {
  const orders =
    /^(?:localhost$|127\.|::1$|0\.0\.0\.0$)/.test(host ?? "") && call.words.some(({ text }) => ORDER.test(text));
  if (!sends && !orders) return call.emit({ kind: "fetch", source: "web", host }, at);
  const isDirect = port !== undefined && !orders && isLoopback(host) && !isProxied(call, host ?? "");
  call.emit({ kind: "send", host, ...(isDirect && { port }) }, at);
}

/** Reads the file that a value names after a marker, as in `@body.json`. */
export function readMarked(call: Call, value: Word, marker: RegExp): void {
  const found = marker.exec(value.prefix);
  if (found) call.read(call.slice(value, found[0].length));
  else if (!value.literal && marker.test(`${value.prefix}@`)) call.opaque("may send a file that is computed", value);
}

/** The last part of a URL's path, which a downloader takes as the file's name. */
export function remoteName(url: Word): string | undefined {
  if (!url.literal || /[{[]/.test(url.text)) return undefined;
  const name = /^(?:[^/]*:\/\/)?[^/?#]*(?:[^?#]*\/([^/?#]*))?/.exec(url.text)?.[1] ?? "";
  // Some downloaders decode the name and some do not.
  return /[%\\]/.test(name) ? undefined : name;
}

/** Saves a download in a folder, under a name that may not be known. */
export function saveDownload(call: Call, folder: Word | undefined, name: string | undefined): void {
  if (name === undefined || folder?.literal === false) call.opaque("saves a download under a name that is not known");
  else call.save(folder ? `${folder.text}/${name}` : name, "replace", { kind: "download" });
}
