import type { Script } from "node:vm";

// This runs before any cache is on, so it imports nothing.
const fs = process.getBuiltinModule("node:fs");
const paths = process.getBuiltinModule("node:path");
const { createRequire, enableCompileCache, wrap } = process.getBuiltinModule("node:module");

/** The share of processes that add what they have compiled to an entry that exists. */
const ADDING_SHARE = 0.1;
const MIN_GROWTH = 1.02;

/** A CommonJS file, compiled and not yet run. */
export type Compiled = (exports: unknown, require: unknown, module: unknown, file: string, folder: string) => void;

/** Changes whenever the file does. A missing file has none. */
export function identityOf(file: string): string {
  const stats = fs.statSync(file, { bigint: true, throwIfNoEntry: false });
  return stats ? `${stats.ino}:${stats.size}:${stats.mtimeNs}:${stats.ctimeNs}` : "";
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

/** Compiles a file with the code that the folder keeps for it. `save` keeps all of it that has run by then. */
export function compile(file: string, folder: string): { compiled: Compiled; save: () => void } {
  const entry = `${folder}/${process.version}-${process.arch}/${paths.basename(file)}.bin`;
  // V8 compares only the length of the source, so an entry starts with the identity of its file.
  const header = Buffer.from(identityOf(file).padEnd(128));
  const cachedData = readEntry(entry, header);
  const { Script } = process.getBuiltinModule("node:vm");
  const script = new Script(wrap(fs.readFileSync(file).toString()), { filename: file, cachedData });
  const knownBytes = cachedData && !script.cachedDataRejected ? cachedData.length : 0;
  return {
    compiled: script.runInThisContext(),
    save() {
      if (knownBytes === 0 || Math.random() < ADDING_SHARE) writeEntry(entry, header, script, knownBytes);
    },
  };
}

/**
 * Node's own cache holds only a file's top level, which leaves every function to be compiled anew in each process.
 * So the files of the built program are saved at the exit.
 */
export function cachingCompiler(folder: string): (file: string) => Compiled {
  const saves: (() => void)[] = [];
  process.once("exit", () => saves.forEach((save) => save()));
  return (file) => {
    const { compiled, save } = compile(file, folder);
    saves.push(save);
    return compiled;
  };
}

/** Has `require` keep compiled code in a folder. */
export function cacheCompiledCode(folder: string): void {
  enableCompileCache(folder);
  const { extensions } = createRequire(import.meta.filename);
  const loadAsUsual = extensions[".js"];
  const compileCached = cachingCompiler(folder);
  extensions[".js"] = (module, file) => {
    if (paths.dirname(file) !== import.meta.dirname) return loadAsUsual(module, file);
    compileCached(file)(module.exports, module.require.bind(module), module, file, import.meta.dirname);
  };
}
