/** An `import` of `node:fs` also loads Node's streams and promises, which costs a fresh process several milliseconds. */
export const fs = process.getBuiltinModule("node:fs");

/** The bytes of a regular file. Opened without blocking, so that a FIFO in its place is an error and not a hang. */
export function readBytes(path: string, limit = Infinity): Buffer {
  const descriptor = fs.openSync(path, fs.constants.O_RDONLY | fs.constants.O_NONBLOCK);
  try {
    const stats = fs.fstatSync(descriptor);
    if (!stats.isFile()) throw new Error(`${path} is not a regular file`);
    if (stats.size > limit) throw new Error(`${path} is larger than ${limit / 2 ** 20} MiB`);
    return fs.readFileSync(descriptor);
  } finally {
    fs.closeSync(descriptor);
  }
}
