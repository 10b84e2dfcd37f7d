const KEPT = 32;

/** Remembers the latest results of a pure parser. The key is the text itself, so an answer cannot go stale. */
export function memoise<T>(parse: (text: string) => T): (text: string) => T {
  const results = new Map<string, { readonly value: T }>();
  return (text) => {
    let result = results.get(text);
    if (!result) {
      if (results.size >= KEPT) results.clear();
      result = { value: parse(text) };
      results.set(text, result);
    }
    return result.value;
  };
}
