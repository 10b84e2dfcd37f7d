/** Remembers a pure function of an object for as long as that object lives. */
export function memo<Key extends object, Value extends object | string | boolean>(
  compute: (key: Key) => Value,
): (key: Key) => Value {
  const known = new WeakMap<Key, Value>();
  return (key) => {
    const value = known.get(key) ?? compute(key);
    known.set(key, value);
    return value;
  };
}
