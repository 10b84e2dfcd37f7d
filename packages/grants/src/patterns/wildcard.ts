/** Text in which `*` stands for anything, held as the literal pieces around its stars. */
export type Wildcard = readonly string[];

export const wildcard = (text: string): Wildcard => text.split("*");
export const isLiteral = (pattern: Wildcard): boolean => pattern.length === 1;
export const isAnything = (pattern: Wildcard): boolean => pattern.length > 1 && pattern.every((piece) => piece === "");

/** Takes each piece at its first place, so no pattern can make it backtrack. */
export function fits(pattern: Wildcard, text: string): boolean {
  const first = pattern[0] ?? "";
  if (isLiteral(pattern)) return text === first;
  if (!text.startsWith(first)) return false;
  let from = first.length;
  for (const piece of pattern.slice(1, -1)) {
    const at = text.indexOf(piece, from);
    if (at < 0) return false;
    from = at + piece.length;
  }
  const last = pattern.at(-1) ?? "";
  return text.length - last.length >= from && text.endsWith(last);
}
