import { nameOf } from "@piexis/shared";
import type { Rule, Where } from "../model.ts";
import { pathsBehind } from "../patterns/path-match.ts";
import type { PathPattern } from "../patterns/path-pattern.ts";
import { realPathIn } from "../patterns/paths.ts";
import { patternsOf } from "./match.ts";
import { readingsOf } from "./typos.ts";

/** The longest part that is spelt alike in every Unicode form. It may be empty. */
const plainPartOf = (text: string): string =>
  (text.normalize().match(/[\w.-]+/g) ?? [])
    .filter((part) => /\w/.test(part))
    .reduce((best, part) => (part.length > best.length ? part : best), "");

function telltalesOf(pattern: PathPattern, where: Where): string[] {
  const glob = pattern.glob.join("/");
  const inGlob = /[\\[{]/.test(glob) ? "" : plainPartOf(glob);
  if (inGlob !== "") return [inGlob];
  const bases = pathsBehind(pattern, false, where).flatMap((base) => [base, realPathIn(where, base)]);
  return bases.map((base) => plainPartOf(nameOf(base)));
}

/** A quick test that some name on the way to a file passes, if the path of one of these denies or asks may match it. */
export function telltaleOf(rules: readonly Rule[], where: Where): RegExp {
  const patterns = rules
    .filter(({ action }) => action !== "allow")
    .flatMap(readingsOf)
    .flatMap((rule) => patternsOf(rule).path ?? []);
  const parts = new Set(patterns.flatMap((pattern) => telltalesOf(pattern, where)));
  return new RegExp([...parts].map((part) => part.replaceAll(".", "\\.")).join("|"), "iu");
}
