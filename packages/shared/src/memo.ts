export function lazy<T>(compute: () => T): () => T {
  let box: { value: T } | undefined;
  return () => (box ??= { value: compute() }).value;
}

/** Remembers every answer for as long as the returned function lives, or until it has `max` of them. */
export function memoise<T>(compute: (key: string) => T, max = Infinity): (key: string) => T {
  let answers: Map<string, { value: T }> | undefined;
  return (key) => {
    answers ??= new Map();
    let box = answers.get(key);
    if (!box && answers.size >= max) answers.clear();
    if (!box) answers.set(key, (box = { value: compute(key) }));
    return box.value;
  };
}

/** Remembers a pure function of an object for as long as that object lives. */
export function perObject<Key extends object, Value extends object | string | boolean>(
  compute: (key: Key) => Value,
): (key: Key) => Value {
  const known = new WeakMap<Key, Value>();
  return (key) => {
    let value = known.get(key);
    if (value === undefined) known.set(key, (value = compute(key)));
    return value;
  };
}
