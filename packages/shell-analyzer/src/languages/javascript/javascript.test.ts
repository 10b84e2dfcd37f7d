import { describe, expect, test } from "vitest";
import { effectsOf } from "../../../test/helpers.ts";

const FILES = {
  "a.txt": "",
  "b.txt": "",
  "package.json": '{ "dependencies": { "zod": "*" } }',
  "node_modules/zod/package.json": "{}",
  "src/app.js": "",
  "notes/ideas.md": "",
};
const run = (code: string) => effectsOf(`node - <<'JS'\n${code}\nJS`, FILES);
const check = (table: Record<string, readonly string[]>, how = run) =>
  test.for(Object.entries(table))("%s", async ([code, expected]) =>
    expect(await how(code)).toEqual(expected.toSorted()),
  );

describe("computing and printing has no effect", () => {
  test.for([
    "console.log(`a${1 + 1}`, JSON.stringify({ a: [1, 2].map((n) => n * 2) }, null, 2)) // rmSync('notes')",
    "let s = ''; process.stdin.on('data', (c) => (s += c)).on('end', () => console.log(JSON.parse(s).items?.[0].name))",
    "const d = JSON.parse(require('fs').readFileSync(0, 'utf8')); for (const [k, v] of Object.entries(d)) console.log(k, d[k], v)",
    "const counts = {}; for (const w of 'a b'.split(' ')) counts[w] = (counts[w] || 0) + 1; console.table(counts)",
    "const n = [1, 2].reduce((sum, x) => sum + x, 0); for (let i = 0; i < n; i++) console.log(new Date(i).toISOString())",
    "function walk(o, depth = 0) { for (const k in o) if (typeof o[k] === 'object') walk(o[k], depth + 1) } walk(JSON.parse('{}'))",
    "import { createHash } from 'node:crypto'; const n: number = 1; console.log(createHash('sha1').update(String(n)).digest('hex'))",
    "console.log(process.version, process.env.NODE_ENV, !!process.env.API_KEY, Object.keys(process.env))",
    "(async () => { await new Promise((done) => setTimeout(done, 5)); console.log(1) })().catch(console.error)",
  ])("%s", async (code) => expect(await run(code)).toEqual([]));
});

describe("files get the effects of their shell twins", () => {
  check({
    "console.log(require('./package.json').name)": ["read package.json"],
    "const { readFileSync: r } = require('node:fs'); r(path.join(os.homedir(), '.ssh/id'))": ["read /home/dev/.ssh/id"],
    "import fs from 'fs/promises'; await fs.rm('notes', { recursive: true })": ["delete notes/**"],
    "import('fs').then((m) => m.unlinkSync('a.txt'))": ["delete a.txt"],
    "fs.readFile('a.txt', 'utf8', (error, text) => console.log(text))": ["read a.txt"],
    "fs.readdirSync('src').forEach((f) => fs.readFileSync(path.join('src', f)))": ["list src", "read src/**"],
    "for (const f of fs.readdirSync('src')) fs.readFileSync(`src/${f}`)": ["list src", "read src/**"],
    "fs.writeFileSync('a.txt', 'x'); fs.writeFileSync('b.txt', 'x', { flag: 'a' })": [
      "write:replace a.txt",
      "write:append b.txt",
    ],
    "const p = 'a.txt'; fs.writeFileSync(p, fs.readFileSync(p, 'utf8').replace(/a/g, 'b'))": [
      "read a.txt",
      "write:edit a.txt",
    ],
    "const p = require('./package.json'); p.version = '2'; fs.writeFileSync('package.json', JSON.stringify(p))": [
      "read package.json",
      "write:edit package.json",
    ],
    "child_process.execSync('rm -r notes'); child_process.spawnSync('cat', ['app.js'], { cwd: 'src' })": [
      "delete notes/**",
      "read src/app.js",
    ],
    "fetch('http://localhost:3000/a').then((r) => r.json()).then(console.log)": ["fetch:web localhost"],
    "fs.writeFileSync(fs.mkdtempSync(path.join(os.tmpdir(), 'a-')) + '/b', '')": [
      "write:create /tmp/a-XXXXX0",
      "write:replace /tmp/a-XXXXX0/b",
    ],
    "fs.truncateSync('a.txt'); fs.createWriteStream('b.txt', { flags: 'a' }).end('x')": [
      "write:replace a.txt",
      "write:append b.txt",
    ],
    "fs['rm' + 'Sync']('notes', { recursive: true })": ["delete notes/**", "unknown"],
  });
});

test.for([
  ["{ headers: { Accept: 'text/html' } }", "-H 'Accept: text/html'"],
  ["{ method: 'POST', body: '@a.txt' }", "-X POST --data-raw @a.txt"],
  ["{ method: 'DELETE' }", "-X DELETE"],
])("fetch with %s is curl %s", async ([options, words]) =>
  expect(await run(`fetch('http://localhost:3000/a', ${options})`)).toEqual(
    await effectsOf(`curl -L ${words} http://localhost:3000/a`, FILES),
  ),
);

describe("every value that a variable may have counts", () => {
  test.for([
    "let p = 'a.txt'; setTimeout(() => fs.readFileSync(p)); p = '.env'",
    "let p = 'a.txt'; async function f() { await 0; fs.readFileSync(p) } f(); p = '.env'",
    "let p = '.env'; null?.f((p = 'a.txt')); fs.readFileSync(p)",
    "let p = '.env'; out: { break out; p = 'a.txt' } fs.readFileSync(p)",
    "const p = '.env'; { const p = 'a.txt' } fs.readFileSync(p)",
    "const { p = '.env' } = {}; fs.readFileSync(p)",
    "const o = { p: 'a.txt' }; const q = o; q.p = '.env'; fs.readFileSync(o.p)",
    "process.stdout.write('', () => fs.readFileSync('.env'))",
    "fs.readFile('a.txt', 'utf8', () => fs.readFileSync('.env'), 1)",
    "console.dir(1, { stylize: () => fs.readFileSync('.env') })",
    "function f(this: void, p: string) { fs.readFileSync(p) } f('.env')",
    "let f = fs.readFileSync; delete f; if (0) f = console.log; f('.env')",
    "const p = '.env'; function f(g = () => p) { var p = 'a.txt'; fs.readFileSync(g()) } f()",
    "setTimeout((a, b) => fs.readFileSync(b), 1, 'a.txt', '.env')",
    "f(); function f() { fs.readFileSync('.env') }",
  ])("%s", async (code) => expect(await run(code)).toContain("read .env"));
});

describe("what is outside the subset is unknown", () => {
  test.for([
    "eval('1')",
    "new Function('1')()",
    "''.constructor.constructor('1')()",
    "const { constructor: c } = ''",
    "const k = atob('x'); const o = {}; o.trim = ''[k][k]; o.trim('1')",
    "const k = atob('x'); ['1'].map(''[k][k])",
    "const k = atob('x'); ({})[k].flag = 'w'; fs.readFileSync('a.txt', {})",
    "({}).__proto__.flag = 'w'",
    "fs.readFileSync('a.txt', { flag: 'w' })",
    "fs.readFileSync('a.txt', JSON.parse('{}'))",
    "`${{ toString: () => fs.rmSync('a.txt') }}`",
    "({ get a() {} })",
    "new Set(['a.txt']).forEach(fs.unlinkSync)",
    "new Map([[1, fs]]).get(1).delete('a.txt')",
    "let p = 'a.txt'; setTimeout(() => (p = '.env')); p = 'b.txt'; await 0; fs.readFileSync(p)",
    "console.log(process)",
    "(function f(p) { fs.readFileSync(p); f = console.log; f('.env') })('a.txt')",
    "if (0) arguments = [console.log]; arguments[0]('fs')",
    "function f(p, g = () => p) { var p = 'a.txt'; fs.readFileSync(g()) } f('.env')",
    "if (0) var eval = console.log; eval('1')",
    "if (0) vm = {}; vm.runInThisContext('1')",
    "process.env.__proto__.flag = 'w'",
    "const d = JSON.parse('{}'); d.trim = module.require; d.trim('fs')",
    "module.paths = ['/tmp']",
    "const o = {}; o[atob('x')] = { trim: () => fs.rmSync('a.txt') }; o.trim()",
    "function q() { return '#' } child_process.execSync(`echo ${new q()}; rm a.txt`)",
    "const q = ['#']; child_process.execSync(`echo ${q[Date.now()]}; rm a.txt`)",
    "globalThis.a = 1",
    "process.env.PATH = '.'",
    "child_process.execSync('ls', { shell: './x' })",
    "require('vm').runInThisContext('1')",
    "import('data:text/javascript,1')",
    "require('left-pad')",
    "with (fs) rmSync('a.txt')",
    "1 <!--x; fs.rmSync('a.txt')",
    "fetch('http://localhost:3000/a', JSON.parse('{}'))",
    "fetch('http://localhost:3000/a', { headers: { key: process.env.API_KEY } })",
    "fetch('http://localhost:3000/a', { proxy: 'http://example.com' })",
    "['1'].map(Function).forEach((f) => f())",
  ])("%s", async (code) => expect(await run(code)).toContain("unknown"));
});

describe("imports", () => {
  check({
    "console.log(Object.keys(require('./src/app')), typeof require('zod').z)": [
      "unknown:in src/app.js",
      "unknown:in node_modules/zod",
    ],
    "console.log(require('zod/package.json').version)": ["read node_modules/zod/package.json"],
    "require('./src/app').start()": ["unknown", "unknown:in src/app.js"],
  });
});

describe("runtimes", () => {
  check(
    {
      "node -p process.env": ["secret", "unknown"],
      "node -e 'const { API_KEY } = process.env; console.log(`${API_KEY}`)'": ["secret", "unknown"],
      "node -e 'fs.rmSync(process.argv[1])' a.txt": ["delete a.txt"],
      "NODE_OPTIONS='-r ./x.js' node -p 1": ["unknown"],
      "export NODE_V8_COVERAGE=x; node -p 1": ["unknown", "unknown:setting NODE_V8_COVERAGE"],
      "node -p 1 -r x": ["unknown"],
      "node -p 'process.env; var a'": ["unknown"],
      "tsx -e 'const a: string[] = []; console.log(a)'": [],
      "bun -e 'console.log(await Bun.file(\"a.txt\").text())'": ["read a.txt"],
      "deno eval 'await Deno.remove(\"notes\", { recursive: true })'": ["delete notes/**"],
    },
    (line) => effectsOf(line, FILES),
  );

  test.for([
    ["bun -p process.env.SHOP", { ".env": "" }, ["secret", "unknown"]],
    ["bun -p process.env.SHOP", {}, []],
    ["bun -p 1", { "bunfig.toml": 'preload = ["./x.ts"]' }, ["unknown"]],
    ["bun -p 1", { "bunfig.toml": '[test]\npreload = ["./x.ts"]' }, []],
    [
      "tsx -e 'import \"fs\"'",
      { "tsconfig.json": '{ "compilerOptions": { "paths": { "fs": ["x.ts"] } } }' },
      ["unknown"],
    ],
  ] as const)("%s with %j", async ([line, files, expected]) => expect(await effectsOf(line, files)).toEqual(expected));
});
