/** A SHA-256 of a JSON value. Most decisions need none, so `node:crypto` stays off the start-up path. */
export const digest = (value: unknown): string =>
  process.getBuiltinModule("node:crypto").hash("sha256", JSON.stringify(value) ?? "");
