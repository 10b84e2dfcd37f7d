/** Keys and fixed words, as people type them: `"Action"`, `"deny "`, `"learn_denials"`. */
import { isFields } from "@piexis/shared";
import type * as z from "zod/mini";

/** A word without its case, blanks, joiners and invisible characters. */
export const bare = (word: string): string =>
  word
    .normalize("NFKC")
    .replace(/[\s\p{Cf}_-]/gu, "")
    .toLowerCase();

/** The one of `known` that `word` spells, or else `word`. */
export const spelledAs = (word: string, known: readonly string[]): string =>
  known.includes(word) ? word : (known.find((each) => bare(each) === bare(word)) ?? word);

/** The value with its keys and fixed words spelt as the schema has them. Free text stays, and nothing becomes `allow`. */
export function respell(value: unknown, schema: z.core.$ZodType): unknown {
  const { def } = (schema as z.core.$ZodTypes)._zod;
  switch (def.type) {
    case "optional":
      return respell(value, def.innerType);
    case "union":
      return def.options.reduce(respell, value);
    case "enum":
    case "literal": {
      const words = (def.type === "enum" ? Object.values(def.entries) : def.values).map(String);
      return typeof value === "string" && bare(value) !== "allow" ? spelledAs(value, words) : value;
    }
    case "array":
      return Array.isArray(value) ? value.map((each) => respell(each, def.element)) : value;
    case "record":
      if (!isFields(value)) return value;
      return Object.fromEntries(Object.entries(value).map(([key, each]) => [key, respell(each, def.valueType)]));
    case "object": {
      if (!isFields(value)) return value;
      const result = new Map<string, unknown>();
      for (const [given, each] of Object.entries(value)) {
        const meant = spelledAs(given, Object.keys(def.shape));
        // Of two spellings of one key, the second stays, to be reported.
        const key = result.has(meant) || Object.hasOwn(value, meant) ? given : meant;
        const inner = Object.hasOwn(def.shape, key) ? def.shape[key] : undefined;
        result.set(key, inner ? respell(each, inner) : each);
      }
      return Object.fromEntries(result);
    }
    default:
      return value;
  }
}
