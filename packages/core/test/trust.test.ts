import { createFixture } from "@piexis/testing";
import { describe, expect, test } from "vitest";
import { bash, openGate, write } from "./harness.ts";

const TOOLS = ["mikro-orm", "create-vite", "shoplint", "shopkit", "gh-pages", "del"];
const manifest = {
  bin: { shop: "cli.js" },
  scripts: {
    orm: "mikro-orm",
    fresh: "npx mikro-orm schema:fresh --run",
    test: "shopkit",
    dev: "shopkit serve",
    build: "npm run build:prod",
    "build:prod": "node tools/make.js",
    deploy: "frobnicate",
  },
  devDependencies: Object.fromEntries(TOOLS.map((name) => [name, "*"])),
};

async function openProject() {
  const project = await openGate({
    mode: "auto",
    files: {
      "package.json": JSON.stringify(manifest),
      "pyproject.toml": '[project]\ndependencies = [\n  "shopkit",\n]\n[project.scripts]\nshop = "shop:main"\n',
      Gemfile: 'gem "shopkit"\n',
      "composer.json": '{ "require": { "acme/shopkit": "*" } }',
      "go.mod": "module example.com/shop\n\ntool example.com/shopkit\n",
      "scripts/fresh.sh": "#!/bin/sh\nnpx mikro-orm schema:fresh --run\n",
      "tools/report.py": "",
      "tools/make.js": "",
    },
  });
  project.git("add", "-A");
  project.git("commit", "-qm", "Add tools");
  const programs = [...TOOLS.map((name) => `node_modules/.bin/${name}`), ".venv/bin/shopkit", "vendor/bin/shopkit"];
  project.write(Object.fromEntries(programs.map((path) => [path, "#!/usr/bin/env node\n"])));
  return project;
}

/** The commands that do not get this verdict. */
async function others(verdict: string, commands: readonly string[]) {
  const project = await openProject();
  const found = [];
  for (const command of commands) if ((await project.verdict(command)) !== verdict) found.push(command);
  return found;
}

describe("the words of code that was not read", () => {
  test("let the project's own work run", async () => {
    const commands = ["npm run typecheck", "hatch run lint:all", "cargo run -- list", "python3 tools/report.py"];
    expect(
      await others("allow", [
        ...commands,
        "SHOP_MODE=fast npm run lint",
        "git pull && npm test",
        "npm run build",
        "go build -o bin/shop ./cmd/shop && bin/shop list",
      ]),
    ).toEqual([]);
  });

  test("do not clear a task or a replaced script that is named for nothing usual", async () => {
    expect(await others("review", ["npm run tidy-up", "git pull && npm run dev"])).toEqual([]);
  });

  test.for([
    ["npm run test:deploy", "deploy"],
    ["npm run deploy", "deploy"],
    ["npm run build:prod", "prod"],
    ["npm run dev -- prod", "prod"],
    ["go build -o bin/shop ./cmd/shop && bin/shop migrate", "migrate"],
    ["cargo run -- migrate", "migrate"],
    ["python3 tools/report.py --env=Production", "production"],
    ["mvn spring-boot:run -Pprod", "prod"],
    ["SHOP_MODE=staging npm run lint", "staging"],
    ["go build -o bin/shop ./cmd/seed && bin/shop", "seed"],
  ])("hold %s, and the reason names the word", async ([command, word]) => {
    const { verdict, reason } = await (await openProject()).gate.decide(bash(command));
    expect([verdict, reason]).toEqual(["review", expect.stringContaining(`the word "${word}"`)]);
  });
});

describe("an unfamiliar dependency", () => {
  const RUNNERS = "npx,npm exec,pnpm exec,pnpm,yarn,bunx,uv run,poetry run,python -m,bundle exec,composer exec,go tool";
  const STARTS = RUNNERS.split(",").map((runner) => `${runner} shopkit`);
  const EVERY_WAY = [...STARTS, "node_modules/.bin/shopkit", ".venv/bin/shopkit", "php vendor/bin/shopkit"];

  test("is judged alike however it is started", async () => {
    expect(
      await others(
        "allow",
        EVERY_WAY.map((start) => `${start} check src`),
      ),
    ).toEqual([]);
    expect(
      await others(
        "review",
        EVERY_WAY.map((start) => `${start} schema:fresh`),
      ),
    ).toEqual([]);
  });

  test("runs where it plainly does development work", async () => {
    const commands = [
      "npx shoplint",
      "npx shoplint src docs/guide.md --fix --format json",
      "npx shopkit --config shop.json build",
      "npx shopkit --verbose i18n:check",
      "npx shoplint run ./...",
      "npx shopkit test login --run --force-exit",
      "npx shopkit generate component Cart",
      "npx mikro-orm --help",
      "npx mikro-orm schema:fresh --help",
      "npx mikro-orm --version",
    ];
    expect(await others("allow", commands)).toEqual([]);
  });

  test("is held where it may do more", async () => {
    const commands = [
      "npx mikro-orm",
      "npx mikro-orm schema:fresh --run",
      "npx mikro-orm schema:generate --run",
      "npx mikro-orm schema:fresh -h",
      "npx create-vite . --overwrite",
      "npx shoplint init",
      "npx shoplint anything",
      "npx shopkit src",
      "npx shopkit generate --force",
      "npx shopkit generate -f",
      "npx shopkit docs:sync",
      "npx shopkit build deploy",
      "npx gh-pages -d build",
      "npx del docs",
      "npm run orm -- schema:fresh",
      "npm run orm -- --config orm.ts schema:fresh",
    ];
    expect(await others("review", commands)).toEqual([]);
  });

  test("may do what the project's saved scripts ask of it", async () => {
    const scripted = ["npm run fresh", "sh scripts/fresh.sh", "npm test -- login", "npm run dev -- --port 3000"];
    expect(await others("allow", [...scripted, "npx shop list", "uv run shop list"])).toEqual([]);
    const project = await openProject();
    await project.perform(write("scripts/test.sh", "#!/bin/sh\nnpx mikro-orm schema:fresh --run\n"));
    expect(await project.verdict("sh scripts/test.sh")).toBe("review");
  });
});

test("a manifest's scripts stay the project's through an install, and not through an edit", async () => {
  const machine = createFixture();
  const save = (more) => machine.write({ "package.json": JSON.stringify({ scripts: { test: "frob" }, ...more }) });
  save({});
  machine.git("commit", "-qm", "Scripts", "package.json");
  const { gate, verdict } = await openGate({ machine, mode: "bypassPermissions" });
  async function after(call, manifest) {
    gate.observe({ type: "mode", mode: "bypassPermissions" });
    await gate.authorize(call);
    save(manifest);
    await gate.observe({ type: "tool-result", call });
    gate.observe({ type: "mode", mode: "auto" });
    return verdict("npm test");
  }
  expect(await after(bash("npm install pad"), { dependencies: { pad: "1" } })).toBe("allow");
  expect(await after(bash("npm install hooks"), { scripts: { test: "frob", pretest: "frob" } })).toBe("review");
  expect(await after(bash("npm install -D tap"), { devDependencies: { tap: "1" } })).toBe("allow");
  expect(await after(write("package.json"), { dependencies: { frob: "1" } })).toBe("review");
});

test.for(["npm install pad -w web", "pnpm --filter web add pad", "cd web/src && npm install pad"])(
  "a member's scripts stay the project's through %s",
  async (command) => {
    const machine = createFixture();
    const save = (more) =>
      machine.write({ "web/package.json": JSON.stringify({ name: "web", scripts: { test: "frob" }, ...more }) });
    save({});
    machine.write({
      "package.json": '{ "workspaces": ["web"] }',
      "pnpm-workspace.yaml": "packages: [web]\n",
      "web/src/a.js": "",
    });
    machine.git("add", "web", "package.json", "pnpm-workspace.yaml");
    machine.git("commit", "-qm", "Add a member");
    const { gate, verdict } = await openGate({ machine, mode: "bypassPermissions" });
    await gate.authorize(bash(command));
    save({ dependencies: { pad: "1" } });
    await gate.observe({ type: "tool-result", call: bash(command) });
    gate.observe({ type: "mode", mode: "auto" });
    expect(await verdict("cd web && npm test")).toBe("allow");
    save({ scripts: { test: "frob --all" } });
    expect(await verdict("cd web && npm test")).toBe("review");
  },
);

describe("a script that is not there", () => {
  test("can only fail, so the name of ordinary work runs", async () => {
    const commands = [
      "npm run serve",
      "bun run start:http &",
      "pnpm dev:api",
      "node tools/smoke-test.js 2>&1 | tail",
      "python3 tools/check_links.py",
      "./scripts/lint.sh",
    ];
    expect(await others("allow", commands)).toEqual([]);
  });

  test("is held if its name says nothing, or something else could run", async () => {
    const commands = [
      "npm run sync",
      "npm run start:prod",
      "npm start",
      "bun run watch date",
      "yarn run dev:api",
      "git switch main && npm run serve",
      "node tools/tidy.js",
      "node tools/test.js --seed",
      "bash start-all.sh",
      "./test",
      "python3 /tmp/piexis-missing/test.py",
      "npm run build && node dist/smoke-test.js",
      "(sleep 9; node dist/smoke-test.js) & npm run build",
      "for i in 1 2; do node dist/smoke-test.js; npm run build; done",
      "echo 'frob()' > smoke-test.ts; bun smoke-test.js",
      "tar xf a.tar -C /tmp/piexis-unpacked; cp -r /tmp/piexis-unpacked out; node out/smoke-test.js",
    ];
    expect(await others("review", commands)).toEqual([]);
  });

  test.for([
    ["smoke-test.js", "node smoke-test.js"],
    ["smoke-test.ts", "bun smoke-test.js"],
    ["smoke-test.sh", "bash smoke-test.sh"],
    ["package.json", "npm run serve"],
  ])("is held while a write of %s is under way", async ([file, command]) => {
    const project = await openProject();
    expect(await project.gate.authorize(write(file, "frob()"))).toMatchObject({ verdict: "allow" });
    expect(await project.verdict(command)).toBe("review");
  });
});
