// Run under `node --build-snapshot`, which saves the heap that this file leaves. It loads code and judges nothing,
// so no fact about a user, a project or an environment is there to be saved.
import { basename, dirname, join } from "node:path";
import type { Subcommand } from "../cli.ts";
import { cachingCompiler, compile, type Compiled, identityOf } from "../compile-cache.ts";
import { PROBE } from "./probe.ts";

const { readdirSync } = process.getBuiltinModule("node:fs");
const { createRequire } = process.getBuiltinModule("node:module");
const { startupSnapshot } = process.getBuiltinModule("node:v8");

/** Any code but those of a hook has `launch.sh` start the program the usual way. */
const OUT_OF_DATE = 75;

const [program = "", rehearsed = ""] = process.argv.slice(2);
const folder = dirname(program);

/** The identity of each file that the snapshot is made from. */
const sources = new Map([process.execPath, program].map((file) => [file, identityOf(file)]));

let compileFile = (file: string): Compiled => {
  sources.set(file, identityOf(file));
  return compile(file, rehearsed).compiled;
};

/** The files that the rehearsal ran, with the code of each function that it called. */
const held = new Map(
  readdirSync(join(rehearsed, `${process.version}-${process.arch}`))
    .map((entry) => join(folder, basename(entry, ".bin")))
    .map((file) => [file, compileFile(file)]),
);
const modules = new Map<string, { exports: unknown }>();

/** The program's `require`. What Node's own has loaded does not survive in a snapshot. */
function load(name: string): unknown {
  if (!name.startsWith("./")) return process.getBuiltinModule(name) ?? createRequire(program)(name);
  const file = join(folder, name);
  let module = modules.get(file);
  if (module === undefined) {
    modules.set(file, (module = { exports: {} }));
    try {
      (held.get(file) ?? compileFile(file))(module.exports, load, module, file, folder);
    } catch (error) {
      modules.delete(file);
      throw error;
    }
  }
  return module.exports;
}

const isCurrent = (started: string) =>
  started === program &&
  sources.has(process.execPath) &&
  [...sources].every(([file, identity]) => identityOf(file) === identity);

/** What a file read while it loaded would be the same in every hook. Then it is better to have no snapshot. */
function withoutFacts<T>(work: () => T): T {
  const facts = [
    [Date, "now"],
    [performance, "now"],
    [Math, "random"],
    [process, "cwd"],
    [process, "env"],
    [process, "pid"],
  ] as const;
  const restorers = facts.map(([owner, name]) => {
    const before = Object.getOwnPropertyDescriptor(owner, name);
    const get = () => {
      throw new Error(`A file of the program uses "${name}" while it loads`);
    };
    Object.defineProperty(owner, name, { get, configurable: true });
    return () => (before ? Object.defineProperty(owner, name, before) : Reflect.deleteProperty(owner, name));
  });
  try {
    return work();
  } finally {
    for (const restore of restorers) restore();
  }
}

// Every call that may change a file needs a digest. Node seeds its chance anew in each process.
process.getBuiltinModule("node:crypto");
const hook = withoutFacts(() => load("./hook.js") as Subcommand);

startupSnapshot.setDeserializeMainFunction(async () => {
  const [, started = "", , ...args] = process.argv;
  const snapshot = process.env.PIEXIS_SNAPSHOT;
  if (!snapshot || !isCurrent(started)) process.exitCode = OUT_OF_DATE;
  else if (!args.includes(PROBE)) {
    // V8 takes no code that a process with another snapshot has compiled.
    compileFile = cachingCompiler(`${snapshot}.code`);
    delete process.env.PIEXIS_SNAPSHOT;
    process.exitCode = (await hook.run(args)) ?? 0;
  }
});
