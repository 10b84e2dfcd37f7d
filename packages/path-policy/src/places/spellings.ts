import { join, resolve } from "node:path";
import { fileURLToPath } from "node:url";
import { causeOf } from "@piexis/shared/disk";

const UNICODE_SPACE = /[\u00A0\u2000-\u200A\u202F\u205F\u3000]/g;

/**
 * Every absolute path that Pi's file tools might open for this argument. The first is the path as written, which is
 * the only one that `write` uses. Throws on a bad `file://` URL or a NUL.
 */
export function spellings(argument: string, from: { cwd: string; home: string; forWrite?: boolean }): string[] {
  const path = argument.startsWith("file://") ? decodeUrl(argument) : argument;
  if (path.includes("\0")) throw new Error("The path holds a NUL character.");
  const forms = from.forWrite ? [path] : [...new Set([path, path.replace(UNICODE_SPACE, " ")])].flatMap(macNames);
  const place = (form: string) => resolve(from.cwd, /^~(?:\/|$)/.test(form) ? join(from.home, form.slice(1)) : form);
  return [...new Set([...new Set(forms)].map(place))];
}

function decodeUrl(url: string): string {
  try {
    return fileURLToPath(url);
  } catch (error) {
    throw new Error(`The file URL is not valid: ${causeOf(error)}.`, { cause: error });
  }
}

/** The names that macOS gives to what a model types plainly, such as a screenshot's. */
function macNames(path: string): string[] {
  const decomposed = path.normalize("NFD");
  const curly = (text: string) => text.replaceAll("'", "\u2019");
  return [path, path.replace(/ (?=[AP]M\.)/gi, "\u202F"), decomposed, curly(path), curly(decomposed)];
}
