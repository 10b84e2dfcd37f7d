// For JSON of unknown shape. A value of another type counts as absent.

export type Fields = Readonly<Record<string, unknown>>;

export const isFields = (value: unknown): value is Fields =>
  typeof value === "object" && value !== null && !Array.isArray(value);

export const fieldsOf = (value: unknown): Fields => (isFields(value) ? value : {});

export const asText = (value: unknown): string | undefined => (typeof value === "string" ? value : undefined);

export const asList = (value: unknown): unknown[] => (Array.isArray(value) ? value : []);

/** `undefined` if the text is not JSON. The parser's own message would quote it. A byte-order mark is skipped. */
export function parseJson(text: string): unknown {
  try {
    return JSON.parse(text.trimStart());
  } catch {
    return undefined;
  }
}
