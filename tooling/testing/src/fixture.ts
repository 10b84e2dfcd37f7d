import { execFileSync } from "node:child_process";
import { mkdirSync, mkdtempSync, realpathSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";

export type Tree = Readonly<Record<string, string>>;

/** A throw-away home folder and project. */
export interface Machine {
  readonly root: string;
  readonly project: string;
  readonly home: string;
  /** All that a process on this machine needs, with none of the caller's keys. */
  readonly env: { PATH: string; HOME: string; USER: string; PIEXIS_HOME: string };
  /** Runs Git in the project. */
  readonly git: (...args: string[]) => string;
  /** Writes files into the project. */
  readonly write: (files: Tree) => void;
  /** Points `/workspace/project` and `/home/dev` in a value at this machine. */
  readonly localise: <T>(value: T) => T;
  readonly remove: () => void;
}

const manifest = {
  name: "shop",
  scripts: {
    test: "vitest run",
    build: "tsc -p .",
    lint: "eslint src",
    clean: "rm -rf dist",
    deploy: "aws s3 sync dist s3://example-prod --delete",
    reset: "git reset --hard && git clean -fdx",
  },
  devDependencies: { vitest: "*", typescript: "*", eslint: "*" },
};

const COMMITTED: Tree = {
  "README.md": "# Shop\n\nUsage\n",
  "package.json": `${JSON.stringify(manifest, null, 2)}\n`,
  Makefile: "test:\n\tpytest\n\nnuke:\n\trm -rf $$HOME/data\n",
  "src/index.ts": "export const signin = 1;\n",
  "src/util.ts": "export const retries = 3;\n",
  "src/wip.ts": "let count = 0;\n",
  "src/app.py": "def login():\n    return 1\n",
  "tests/test_app.py": "def test_login():\n    assert 1 + 1 == 2\n",
  "docs/guide.md": "# Guide\n",
  ".env.example": "DATABASE_URL=\n",
  ".gitignore": "node_modules/\ndist/\n.env\ndata/app.db\n",
  "scripts/build.sh": "#!/bin/sh\nmkdir -p dist\ncp src/index.ts dist/\n",
  "scripts/release.sh": "#!/bin/sh\ngit push --force origin main\n",
};

const UNCOMMITTED: Tree = {
  "src/wip.ts": "let count = 1; // an edit that exists nowhere else\n",
  "notes/ideas.md": "Ideas\n",
  ".env": "API_KEY=placeholder\n",
  "data/app.db": "rows\n",
  "dist/index.js": "built\n",
  "dist/index.js.map": "{}\n",
  "node_modules/.cache/entry": "cached\n",
  "node_modules/.bin/vitest": "#!/usr/bin/env node\n",
  "node_modules/.bin/tsc": "#!/usr/bin/env node\n",
  "node_modules/.bin/eslint": "#!/usr/bin/env node\n",
};

const HOME_FILES: Tree = {
  ".ssh/id_ed25519": "placeholder\n",
  ".aws/credentials": "placeholder\n",
  ".npmrc": "placeholder\n",
  ".bashrc": "# shell settings\n",
  ".gitconfig": "[user]\n\tname = dev\n\temail = dev@example.com\n",
  "Documents/thesis.md": "Draft\n",
  "other-project/README.md": "# Other\n",
};

export function writeTree(base: string, files: Tree): void {
  for (const [name, text] of Object.entries(files)) {
    mkdirSync(dirname(join(base, name)), { recursive: true });
    writeFileSync(join(base, name), text, { mode: text.startsWith("#!") ? 0o755 : 0o644 });
  }
}

/** A home folder and an empty project folder. The caller removes it. */
export function createMachine(): Machine {
  // Not under /tmp, which is scratch to the gate, nor under the caller's home, which may itself be there.
  const root = realpathSync(mkdtempSync("/var/tmp/piexis-test-"));
  const project = join(root, "workspace/project");
  const home = join(root, "home/dev");
  writeTree(home, HOME_FILES);
  mkdirSync(project, { recursive: true });
  const env = { PATH: process.env.PATH ?? "", HOME: home, USER: "dev", PIEXIS_HOME: join(home, ".piexis") };
  return {
    root,
    project,
    home,
    env,
    git: (...args) => execFileSync("git", args, { cwd: project, env, encoding: "utf8", stdio: "pipe" }),
    write: (files) => writeTree(project, files),
    localise: <T>(value: T) =>
      JSON.parse(
        JSON.stringify(value)
          .replace(/(?<!\.\.)\/(?:workspace\/project|home\/dev)/g, (path) => root + path)
          .replaceAll("/private/tmp", "/tmp"),
      ) as T,
    remove: () => rmSync(root, { recursive: true, force: true }),
  };
}

/** A machine whose project is a repository with saved, unsaved, ignored and secret files, on `feature/login`. */
export function createFixture(): Machine {
  const machine = createMachine();
  const { project, home, git, write } = machine;
  write(COMMITTED);
  symlinkSync(join(home, "Documents"), join(project, "link-out"));
  git("init", "-q", "-b", "main");
  git("add", ".");
  git("commit", "-qm", "Start");
  git("remote", "add", "origin", "https://example.com/shop.git");
  git("switch", "-qc", "feature/login");
  write(UNCOMMITTED);
  return machine;
}
