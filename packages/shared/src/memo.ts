export function lazy<T>(compute: () => T): () => T {
  let box: { value: T } | undefined;
  return () => (box ??= { value: compute() }).value;
}

/** Remembers every answer for as long as the returned function lives. */
export function memoise<T>(compute: (key: string) => T): (key: string) => T {
  let answers: Map<string, { value: T }> | undefined;
  return (key) => {
    answers ??= new Map();
    let box = answers.get(key);
    if (!box) answers.set(key, (box = { value: compute(key) }));
    return box.value;
  };
}
