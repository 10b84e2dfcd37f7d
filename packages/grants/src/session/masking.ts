/** Grants are stored, logged and shown to the reviewer, so they hold no secret. */
import { looksSecret, MASK } from "@piexis/shared";

/** The words, without those that hold one of `secrets` or look like a secret, alone or after their option. */
export function masked(words: readonly string[], secrets: readonly string[]): string[] {
  return words.map((word, at) => {
    const before = words[at - 1] ?? "";
    const isSecret =
      secrets.some((secret) => word.includes(secret)) ||
      looksSecret(word) ||
      (looksSecret(`${before} ${word}`) && !looksSecret(before));
    return at > 0 && isSecret ? MASK : word;
  });
}
