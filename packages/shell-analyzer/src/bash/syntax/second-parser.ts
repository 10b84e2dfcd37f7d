export type Accepts = (text: string) => Promise<boolean>;

type Imports = Record<string, Record<string, (...args: unknown[]) => unknown>>;

interface Instance {
  readonly exports: { readonly memory: { readonly buffer: ArrayBuffer } };
}

interface WebAssemblyApi {
  readonly Module: (new (bytes: Uint8Array) => object) & {
    imports(module: object): { module: string; name: string }[];
  };
  readonly Instance: new (module: object, imports: Imports) => Instance;
}

const PAGE_BYTES = 64 * 1024;

/** A panic would be printed to the host's standard output. */
function refuseOutput(): never {
  throw new Error("The parser stopped.");
}

/** A copy of a memory, up to its last page that holds anything. */
function withoutEmptyEnd(bytes: Uint8Array): Uint8Array {
  const empty = Buffer.alloc(PAGE_BYTES);
  let end = bytes.length;
  while (end > 0 && empty.equals(bytes.subarray(end - PAGE_BYTES, end))) end -= PAGE_BYTES;
  return bytes.slice(0, end);
}

/**
 * An instance can run only once, and each new one leaves 10 MB for the garbage collector. So one is kept, and every
 * byte of its memory is put back as it was before its first run. That takes less than a third of the processor time.
 */
function pristineInstances(code: Uint8Array) {
  const wasm: WebAssemblyApi = Reflect.get(globalThis, "WebAssembly");
  const module = new wasm.Module(code);
  let current: Imports = {};
  const forwarded: Imports = {};
  for (const { module: from, name } of wasm.Module.imports(module))
    (forwarded[from] ??= {})[name] = name === "fd_write" ? refuseOutput : (...args) => current[from]?.[name]?.(...args);

  let kept: Instance | undefined;
  let start: { size: number; data: Uint8Array } | undefined;
  const memoryOf = ({ exports }: Instance) => new Uint8Array(exports.memory.buffer);

  function take(imports: Imports): Instance {
    current = imports;
    if (kept === undefined) return (kept = new wasm.Instance(module, forwarded));
    // Most processes parse once, so the copy is made only for the second run.
    if (start === undefined) {
      const bytes = memoryOf(new wasm.Instance(module, forwarded));
      start = { size: bytes.length, data: withoutEmptyEnd(bytes) };
    }
    const bytes = memoryOf(kept);
    if (bytes.length !== start.size) return (kept = new wasm.Instance(module, forwarded));
    bytes.fill(0, start.data.length).set(start.data);
    return kept;
  }

  return { take, discard: () => (kept = undefined) };
}

/** Loads mvdan/sh, as `sh-syntax` ships it, without the globals that this would leave behind. */
export async function loadSecondParser(): Promise<Accepts> {
  const strays = ["Go", "fs", "require"].filter((name) => !(name in globalThis));
  const { getProcessor, ParseError } = await import("sh-syntax");
  const runtime: unknown = Reflect.get(globalThis, "Go");
  for (const name of strays) Reflect.deleteProperty(globalThis, name);
  // A bundler drops it as unused, and then every text would pass for invalid.
  if (runtime === undefined) throw new Error("its runtime is missing. Keep sh-syntax external to a bundle.");

  // The parser's own code is the one file that does not come through the file port.
  const { createRequire } = process.getBuiltinModule("node:module");
  // A CommonJS bundle has no `import.meta`.
  const path = createRequire(import.meta.url ?? __filename).resolve("sh-syntax/main.wasm");
  const instances = pristineInstances(process.getBuiltinModule("node:fs").readFileSync(path));
  const processor = getProcessor((imports: Imports) => instances.take(imports));

  async function accepts(text: string): Promise<boolean> {
    const before = Object.getOwnPropertyDescriptor(globalThis, "Go");
    // The processor reads this global before its first `await`.
    Reflect.set(globalThis, "Go", runtime);
    const parsed = processor(text, { keepComments: false });
    if (before) Object.defineProperty(globalThis, "Go", before);
    else Reflect.deleteProperty(globalThis, "Go");
    try {
      await parsed;
      return true;
    } catch (error) {
      // A trap also leaves state that is not in the memory.
      if (!(error instanceof ParseError)) instances.discard();
      return false;
    }
  }

  let last = Promise.resolve(true);
  return (text) => (last = last.then(() => accepts(text)));
}
