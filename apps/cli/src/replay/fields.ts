/** For a reader of transcripts, whose entry is damaged if this throws. */
export function requireText(value: unknown): string {
  if (typeof value !== "string") throw new TypeError("a field is not text");
  return value;
}
