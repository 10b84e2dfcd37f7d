const ERROR_FIELDS = ["name", "message", "stack", "code", "cause", "errors"];

/** Changes each text in a tool's result, and keeps its shape. What does not change stays the very same value. */
export function mapTexts<T>(value: T, change: (text: string) => string, above: readonly unknown[] = []): T {
  if (typeof value === "string") return change(value) as T;
  if (typeof value !== "object" || value === null || above.includes(value)) return value;
  if (value instanceof Uint8Array) {
    const text = Buffer.from(value).toString();
    const changed = change(text);
    return changed === text ? value : (Buffer.from(changed) as T);
  }
  // By chance, a picture's encoding can spell a token.
  if ("type" in value && value.type === "image") return value;
  const fields = value as Record<string, unknown>;
  const hidden = value instanceof Error ? ERROR_FIELDS.filter((key) => key in value) : [];
  const inside = [...above, value];
  const keys = [...new Set([...hidden, ...Object.keys(value)])];
  const now = keys.map((key) => [key, mapTexts(fields[key], change, inside)] as const);
  if (now.every(([key, field]) => Object.is(field, fields[key]))) return value;
  const copy = (Array.isArray(value) ? [] : Object.create(Object.getPrototypeOf(value) as object)) as T;
  // A field of a `DOMException` cannot be assigned.
  for (const [key, field] of now) {
    const enumerable = Object.prototype.propertyIsEnumerable.call(value, key);
    Object.defineProperty(copy, key, { value: field, enumerable, writable: true, configurable: true });
  }
  return copy;
}

/** The texts that {@link mapTexts} would change, in its order. */
export function textsIn(value: unknown): string[] {
  const texts: string[] = [];
  mapTexts(value, (text) => {
    texts.push(text);
    return text;
  });
  return texts;
}
