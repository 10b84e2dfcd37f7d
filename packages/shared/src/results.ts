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
  const keys = value instanceof Error ? ["message", "stack", "cause", ...Object.keys(value)] : Object.keys(value);
  const inside = [...above, value];
  const changes = keys
    .map((key) => [key, mapTexts(fields[key], change, inside)] as const)
    .filter(([key, now]) => !Object.is(now, fields[key]));
  if (changes.length === 0) return value;
  const copy: object = Array.isArray(value)
    ? [...value]
    : Object.assign(Object.create(Object.getPrototypeOf(value) as object) as object, value);
  return Object.assign(
    copy,
    value instanceof Error && { message: value.message, stack: value.stack },
    Object.fromEntries(changes),
  ) as T;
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
