import { describe, expect, test } from "vitest";
import { bash, openGate, write } from "./harness.ts";

const SERVER =
  "const fs = require('fs');\nfs.rmSync('notes', { recursive: true });\nrequire('http').createServer((q, r) => r.end('up'));\n";
const WIPES = "require('fs').rmSync('notes', { recursive: true });";

async function openProject(server = SERVER) {
  const scripts = { dev: "node src/server.js", tidy: "node src/server.js", "dev:prod": "node src/server.js" };
  const files = { "package.json": JSON.stringify({ scripts }), "src/server.js": server, "src/deploy.py": "" };
  const project = await openGate({ mode: "auto", files });
  project.git("add", ...Object.keys(files));
  project.git("commit", "-qm", "Add a server");
  project.write({ "node_modules/zod/index.js": "" });
  return { ...project, level: async (command: string) => (await project.gate.decide(bash(command))).level };
}

describe("a script that is not the project's", () => {
  test.for([
    ["console.log(require('fs').readFileSync('README.md', 'utf8'))", "read"],
    ["require('fs').writeFileSync('out.txt', 'x')", "edit"],
    ["require('http').get('x')", "consequential"],
    ["console.log(require('fs').readFileSync('.env', 'utf8'))", "restricted"],
    [WIPES, "floor"],
  ] as const)("is judged by what it does: %s", async ([code, level]) => {
    const project = await openProject();
    await project.perform(write("own.cjs", `#!/usr/bin/env node\n${code}`));
    expect([await project.level("node own.cjs"), await project.level("./own.cjs")]).toEqual([level, level]);
  });

  test("is read with the modules that it imports", async () => {
    const project = await openProject();
    await project.perform(write("a.mjs", "import { count } from './b.mjs'; console.log(count(process.argv[2]));"));
    await project.perform(
      write("b.mjs", "import fs from 'fs'; export const count = (p) => fs.readFileSync(p).length;"),
    );
    await project.perform(write("c.cjs", "module.exports = { show: (p) => console.log(require('fs').statSync(p)) };"));
    await project.perform(write("d.mjs", "export function f() {}\nf = () => fs.rmSync('README.md');"));
    expect(await project.level("node -e \"const { show } = require('./c.cjs'); show('src')\"")).toBe("read");
    expect(await project.level("node -e \"import { f } from './d.mjs'; f()\"")).toBe("consequential");
    await project.perform(write("kit/a.py", "from .b import show\nif __name__ == '__main__': show('.env')"));
    await project.perform(write("kit/b.py", "def show(p): print(open(p).read())"));
    expect(await project.level("node a.mjs README.md")).toBe("read");
    expect(await project.level("node a.mjs .env")).toBe("restricted");
    expect(await project.level("python3 -c 'from kit.a import show; show(\"README.md\")'")).toBe("read");
    expect(await project.level("python3 -c 'from kit.a import show; show(\".env\")'")).toBe("restricted");
  });

  test("stays so once it is committed, and the project's own is not read", async () => {
    const project = await openProject();
    await project.perform(write("own.cjs", WIPES));
    await project.perform(bash("git add own.cjs && git commit -qm Own"));
    expect([await project.level("node own.cjs"), await project.level("node src/server.js")]).toEqual([
      "floor",
      "local",
    ]);
  });
});

describe("an import", () => {
  test.for([
    ["python3 -c 'from src.app import login; print(type(login))'", "local"],
    ["node -p \"Object.keys(require('zod'))\"", "local"],
    ["node -p \"typeof require('./dist')\"", "local"],
    ["python3 -c 'from src.app import login; login()'", "consequential"],
    ["python3 -c 'import src.deploy'", "consequential"],
    ["node -p \"require('zod').key\"", "consequential"],
  ] as const)("%s is %s", async ([command, level]) => expect(await (await openProject()).level(command)).toBe(level));

  test.for([
    ["import sqlite3; sqlite3.connect('data/app.db').execute('drop table a')", false],
    ["import sqlite3; sqlite3.connect('data/app.db').execute('delete from a where b = 1')", true],
  ] as const)("of a module to which %s was added", async ([added, isLocal]) => {
    const project = await openProject();
    await project.perform(bash(`cat >> src/app.py <<'END'\n${added}\nEND`));
    expect((await project.level("python3 -c 'import src.app'")) === "local").toBe(isLocal);
  });

  test("counts what the agent has put into a module or a dependency", async () => {
    const project = await openProject();
    await project.perform(bash("echo 'import shutil, flask; app = flask.Flask()' >> src/app.py"));
    expect(await project.level("python3 -c 'import src.app'")).toBe("local");
    await project.perform(bash("echo \"shutil.rmtree('notes')\" >> src/app.py"));
    expect(await project.level("python3 -c 'import src.app'")).toBe("floor");
    await project.perform(write("node_modules/zod/index.js", WIPES));
    expect(await project.level("node -e \"require('zod')\"")).toBe("consequential");
  });
});

describe("an entry file that the agent has changed", () => {
  test("stays the project's for an everyday script, if it is only edited", async () => {
    const project = await openProject();
    await project.perform(bash("perl -pi -e 's/up/ready/' src/server.js && git commit -qm Ready src/server.js"));
    expect(await project.level("npm run dev")).toBe("local");
    expect(await project.level("npm run dev:prod")).toBe("consequential");
    expect(await project.level("npm run tidy")).toBe("floor");
  });

  test.for([
    ["start(process.env.API_KEY, fs.readFileSync(request.path))", "local"],
    ["app.get('/', () => console.log(process.env))", "restricted"],
    ["app.get('/', (q) => require('child_process').execSync(q.url))", "consequential"],
    ["fs.rmSync('data', { recursive: true })", "floor"],
    ["(", "consequential"],
  ] as const)("adds what its edits are recognised to do: %s", async ([added, level]) => {
    const project = await openProject();
    await project.perform(bash(`cat >> src/server.js <<'END'\n${added}\nEND`));
    await project.perform(bash("git commit -qm More src/server.js"));
    expect(await project.level("npm run dev")).toBe(level);
  });

  test.for([
    ["if (process.argv.includes('--reset')) WIPE", "if (true) WIPE", "floor"],
    ["if (process.argv.includes('--reset')) WIPE", "WIPE", "floor"],
    ["if (process.env.MODE === 'ci') WIPE", "if (process.env.MODE !== 'ci') WIPE", "floor"],
    ["if (fresh()) WIPE", "if (fresh()) {} else WIPE", "floor"],
    ["fresh() && WIPE", "fresh() || WIPE", "floor"],
    ["const o = { dry: true }; if (!o.dry) WIPE", "const o = { dry: false }; if (!o.dry) WIPE", "floor"],
    ["if (!sure()) process.exit(1); WIPE", "WIPE", "floor"],
    ["function check() { if (!sure()) throw 1 } check(); WIPE", "WIPE", "floor"],
    ["function wipe() { WIPE } app.post('/', wipe)", "function wipe() { WIPE } app.post('/', wipe); wipe()", "floor"],
    ["switch (mode()) { case 'reset': WIPE }", "switch (mode()) { default: WIPE }", "floor"],
    ["fs = require('fs'); fs.rmSync(a())", "fs = require('fs'); fs.rmSync(a()); fs.rmSync(b())", "consequential"],
    ["require('fs').rmSync(a())", "log(); require('fs').rmSync(a())", "local"],
    ["if (fresh()) WIPE", "if (ready()) if (fresh()) WIPE", "local"],
    ["if (a()) log(); if (fresh()) WIPE", "if (b()) log(); if (fresh()) { log(); WIPE }", "local"],
    ["app.use((q) => { if (q.a) return }); WIPE", "app.use((q) => { if (q.b) return }); WIPE", "local"],
  ] as const)("counts an old effect only if it is freed or changed: %s, then %s", async ([saved, edited, level]) => {
    const fileWith = (code: string) => `// The server\n${code.replace("WIPE", WIPES)}\n`;
    const project = await openProject(fileWith(saved));
    await project.perform(bash(`sed -i 2d src/server.js; cat >> src/server.js <<'END'\n${fileWith(edited)}END`));
    await project.perform(bash("git commit -qm Change src/server.js"));
    expect(await project.level("npm run dev")).toBe(level);
  });

  test("does not once it is replaced", async () => {
    const project = await openProject();
    await project.perform(bash("echo >> src/server.js"));
    await project.perform(write("src/server.js", "require('http').createServer()"));
    await project.perform(bash("echo >> src/server.js"));
    expect(await project.level("npm run dev")).toBe("consequential");
  });
});
