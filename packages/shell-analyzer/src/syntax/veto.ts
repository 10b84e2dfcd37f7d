import { forEachChild, type HereDoc, type ParsedScript, type SyntaxNode } from "./tree.ts";

type Accepts = (text: string) => Promise<boolean>;

/** The second parser runs out of memory on large input, so larger text goes to it in parts. */
const PART = 8 * 1024;

let loading: Promise<Accepts> | undefined;

/** Whether a second, independent parser (mvdan/sh) also takes the text for valid Bash. */
export async function secondParserAccepts(text: string, script: ParsedScript): Promise<boolean> {
  loading ??= load();
  const accepts = await loading;
  for (const part of text.length > PART ? parts(text, script) : [text]) {
    if (!(await accepts(part))) return false;
  }
  return true;
}

/** Cuts between statements. A cut in a wrong place leaves a quote or heredoc open, and that part is then refused. */
function parts(text: string, script: ParsedScript): string[] {
  const bodies = inertBodies(text, script).sort((a, b) => b.pos - a.pos);
  const result: string[] = [];
  let part = "";
  let at = 0;
  for (const end of [...script.commands.map((statement) => statement.pos), text.length]) {
    for (let body = bodies.at(-1); body && body.pos < end; body = bodies.at(-1)) {
      // This line is an error unless the second parser, too, is inside a heredoc here.
      part += `${text.slice(at, body.pos)})(\n`;
      at = body.end;
      bodies.pop();
    }
    part += text.slice(at, end);
    at = Math.max(at, end);
    if (part.length < PART && end < text.length) continue;
    result.push(part);
    part = "";
  }
  return result;
}

/** Heredoc bodies in which nothing expands and no line could be the end. */
function inertBodies(text: string, script: ParsedScript): HereDoc["body"][] {
  const bodies: HereDoc["body"][] = [];
  const visit = (node: SyntaxNode): void => {
    if (node.type !== "HereDoc") return forEachChild(node, visit);
    const { body, delimiter } = node;
    if (!delimiter || text.slice(body.pos, body.end) !== body.text) return;
    const inert = delimiter.quoted || !/[$`\\]/.test(body.text);
    if (inert && !body.text.split("\n").some((line) => line.trimStart().startsWith(delimiter.value))) bodies.push(body);
  };
  visit(script);
  return bodies;
}

interface WebAssemblyApi {
  readonly Module: new (bytes: Uint8Array) => object;
  readonly Instance: new (module: object, imports: object) => object;
}

async function load(): Promise<Accepts> {
  const strays = ["Go", "fs", "require"].filter((name) => !(name in globalThis));
  const { getProcessor } = await import("sh-syntax");
  const runtime: unknown = Reflect.get(globalThis, "Go");
  for (const name of strays) Reflect.deleteProperty(globalThis, name);

  // The parser's own code is the one file that does not come through the file port.
  const { createRequire } = process.getBuiltinModule("node:module");
  const path = createRequire(import.meta.url).resolve("sh-syntax/main.wasm");
  const wasm: WebAssemblyApi = Reflect.get(globalThis, "WebAssembly");
  const module = new wasm.Module(process.getBuiltinModule("node:fs").readFileSync(path));

  // An instance cannot be used twice. A panic would be printed to the host's standard output.
  const processor = getProcessor((imports: Record<string, object>) => {
    const system = { ...imports["wasi_snapshot_preview1"], fd_write: refuseOutput };
    return new wasm.Instance(module, { ...imports, wasi_snapshot_preview1: system });
  });

  return (text) => {
    const before = Object.getOwnPropertyDescriptor(globalThis, "Go");
    // The processor reads this global before its first `await`.
    Reflect.set(globalThis, "Go", runtime);
    const parsed = processor(text, { keepComments: false });
    if (before) Object.defineProperty(globalThis, "Go", before);
    else Reflect.deleteProperty(globalThis, "Go");
    return parsed.then(
      () => true,
      () => false,
    );
  };
}

function refuseOutput(): never {
  throw new Error("The parser stopped.");
}
