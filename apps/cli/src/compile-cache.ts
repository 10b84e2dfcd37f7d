import type { Script } from "node:vm";

// This runs before any cache is on, so it imports nothing.
const fs = process.getBuiltinModule("node:fs");
const paths = process.getBuiltinModule("node:path");
const { createRequire, enableCompileCache, wrap } = process.getBuiltinModule("node:module");

/** The share of processes that add what they have compiled to an entry that exists. */
const ADDING_SHARE = 0.1;
const MIN_GROWTH = 1.02;

/** V8 compares only the length of the source, so an entry starts with the identity of its file. */
function headerOf(file: string): Buffer {
  const { ino, size, mtimeNs, ctimeNs } = fs.statSync(file, { bigint: true });
  return Buffer.from(`${ino}:${size}:${mtimeNs}:${ctimeNs}`.padEnd(128));
}

function readEntry(entry: string, header: Buffer): Buffer | undefined {
  try {
    const bytes = fs.readFileSync(entry);
    return header.equals(bytes.subarray(0, header.length)) ? bytes.subarray(header.length) : undefined;
  } catch {
    return undefined;
  }
}

/** V8 trusts what it is given, so an entry is whole on the disk before it gets its name. */
function writeEntry(entry: string, header: Buffer, script: Script, knownBytes: number): void {
  const draft = `${entry}.${process.pid}`;
  try {
    const code = script.createCachedData();
    if (code.length < knownBytes * MIN_GROWTH) return;
    fs.mkdirSync(paths.dirname(entry), { recursive: true, mode: 0o700 });
    fs.writeFileSync(draft, Buffer.concat([header, code]), { mode: 0o600, flush: true });
    fs.renameSync(draft, entry);
  } catch {
    // Without an entry the next start is only slower.
    fs.unlink(draft, () => {});
  }
}

/**
 * Keeps compiled code in a folder. Node's own cache holds only a file's top level, which leaves every function to be
 * compiled anew in each process. So the files of the built program are saved at the exit, with all that has run.
 */
export function cacheCompiledCode(folder: string): void {
  enableCompileCache(folder);
  const { extensions } = createRequire(import.meta.filename);
  const loadAsUsual = extensions[".js"];
  const isAdding = Math.random() < ADDING_SHARE;
  const saves: (() => void)[] = [];
  process.once("exit", () => saves.forEach((save) => save()));

  extensions[".js"] = (module, file) => {
    if (paths.dirname(file) !== import.meta.dirname) return loadAsUsual(module, file);
    const entry = `${folder}/${process.version}-${process.arch}/${paths.basename(file)}.bin`;
    const header = headerOf(file);
    const cachedData = readEntry(entry, header);
    const { Script } = process.getBuiltinModule("node:vm");
    const script = new Script(wrap(fs.readFileSync(file).toString()), { filename: file, cachedData });
    const knownBytes = cachedData && !script.cachedDataRejected ? cachedData.length : 0;
    if (knownBytes === 0 || isAdding) saves.push(() => writeEntry(entry, header, script, knownBytes));
    script.runInThisContext()(module.exports, module.require.bind(module), module, file, paths.dirname(file));
  };
}
