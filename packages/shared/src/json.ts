// For JSON of unknown shape. A value of another type counts as absent.
import { attempt } from "./attempt.ts";

export type Fields = Readonly<Record<string, unknown>>;

export const isFields = (value: unknown): value is Fields =>
  typeof value === "object" && value !== null && !Array.isArray(value);

export const fieldsOf = (value: unknown): Fields => (isFields(value) ? value : {});

export const asText = (value: unknown): string | undefined => (typeof value === "string" ? value : undefined);

export const asList = (value: unknown): unknown[] => (Array.isArray(value) ? value : []);

/** `undefined` if the text is not JSON. The parser's own message would quote it. A byte-order mark is skipped. */
export const parseJson = (text: string): unknown => attempt(() => JSON.parse(text.trimStart()));

/** A SHA-256 of a JSON value. Most decisions need none, so `node:crypto` stays off the start-up path. */
export const digest = (value: unknown): string =>
  process.getBuiltinModule("node:crypto").hash("sha256", JSON.stringify(value) ?? "");
