import { describe, expect, test } from "vitest";
import { bash, openGate, write } from "./harness.ts";

const json = (value: unknown) => JSON.stringify(value, null, 2);
const node = (more = {}, rest = {}) => json({ name: "shop", dependencies: { "@a/one": "^1.2.0", ...more }, ...rest });
const npmLock = (...names: string[]) =>
  json({
    packages: { "": {}, ...Object.fromEntries(names.map((name) => [`node_modules/${name}`, { version: "1.2.3" }])) },
  });
const tomlLock = (...names: string[]) =>
  names.map((name) => `[[package]]\nname = "${name}"\nversion = "1.2.3"\n`).join("\n");
const pyproject = (...more: string[]) =>
  `[project]\nname = "shop"\ndependencies = ${json(["One_A>=1.2,<2", ...more])}\n`;
const NODE = ["package.json", node(), node({ two: "*" })] as const;
const PYTHON = ["pyproject.toml", pyproject(), pyproject("two")] as const;

async function committed(files: Record<string, string>) {
  const project = await openGate({ mode: "auto", files });
  project.git("add", ...Object.keys(files));
  project.git("commit", "-qm", "Add dependencies");
  return project;
}

describe.for([
  ["npm install", ...NODE, "package-lock.json", npmLock("@a/one"), "npm ci"],
  [
    "pnpm i",
    ...NODE,
    "pnpm-lock.yaml",
    "packages:\n\n  '@a/one@1.2.3':\n    resolution: {}\n",
    "pnpm i --frozen-lockfile",
  ],
  ["yarn", ...NODE, "yarn.lock", '"@a/one@^1.2.0":\n  version "1.2.3"\n', "yarn install --frozen-lockfile"],
  ["yarn install", ...NODE, "yarn.lock", '"@a/one@npm:^1.2.0":\n  version: 1.2.3\n', "yarn install --immutable"],
  ["bun install", ...NODE, "bun.lock", '{ "packages": { "@a/one": ["@a/one@1.2.3", ""] } }', "bun ci"],
  ["uv sync", ...PYTHON, "uv.lock", tomlLock("one-a"), "uv sync --locked"],
  ["pdm install", ...PYTHON, "pdm.lock", tomlLock("one-a"), "pdm sync"],
  [
    "poetry install",
    "pyproject.toml",
    '[tool.poetry.dependencies]\npython = "^3.11"\none = "^1.0"\n',
    '[tool.poetry.group.dev.dependencies]\ntwo = "*"\n',
    "poetry.lock",
    tomlLock("one"),
  ],
  [
    "pipenv install",
    "Pipfile",
    '[packages]\none = "~=1.0"\n',
    '[dev-packages]\ntwo = "*"\n',
    "Pipfile.lock",
    json({ default: { one: { hashes: [], version: "==1.2.3" } } }),
    "pipenv sync",
  ],
  [
    "bundle install",
    "Gemfile",
    'gem "one", "~> 1.0"\n',
    'group :test do\n  gem "two"\nend\n',
    "Gemfile.lock",
    "GEM\n  specs:\n    one (1.2.3)\n",
    "bundle install --frozen",
  ],
  [
    "composer install",
    "composer.json",
    json({ require: { php: "^8", "a/one": "~1.0" } }),
    json({ require: { "a/two": "*" } }),
    "composer.lock",
    json({ packages: [{ name: "a/one", version: "v1.2.3" }] }),
  ],
  [
    "cargo fetch",
    "Cargo.toml",
    '[dependencies]\none = "1.0"\n',
    '[dev-dependencies]\ntwo = { version = "1" }\n',
    "Cargo.lock",
    tomlLock("one"),
    "cargo fetch --locked",
  ],
  [
    "go mod download",
    "go.mod",
    "require a.example/one v1.2.3\n",
    "require (\n\ta.example/two v1.0.0\n)\n",
    "go.sum",
    "a.example/one v1.2.3/go.mod h1:x\n",
  ],
  [
    "dart pub get",
    "pubspec.yaml",
    "dependencies:\n  one: ^1.0.0\n",
    "dependencies:\n  two: any\n",
    "pubspec.lock",
    'packages:\n  one:\n    source: hosted\n    version: "1.2.3"\n',
  ],
])("%s", ([command, manifest, covered, uncovered, lockFile, lock, frozen]) => {
  test("is as locked only while the lock file covers the manifest", async () => {
    const project = await committed({ [manifest]: covered, [lockFile]: lock });
    await project.perform(write(manifest, `${covered}\n`));
    expect(await project.verdict(command)).toBe("allow");

    project.write({ [manifest]: uncovered });
    expect((await project.gate.decide(bash(command))).reason).toMatch(`two, which ${lockFile} lacks`);
    expect(await project.verdict(frozen ?? command)).toBe(frozen ? "allow" : "review");
    project.git("commit", "-qam", "Add two");
    expect(await project.verdict(command)).toBe("review");
  });

  test("needs a saved manifest where there is no lock file", async () => {
    const project = await committed({ [manifest]: covered });
    expect(await project.verdict(command)).toBe("allow");
    project.write({ [manifest]: uncovered });
    expect(await project.verdict(command)).toBe("review");
  });
});

test.for([
  ["a script", node({}, { scripts: { check: "tsc" } }), "allow"],
  ["a range that the locked version meets", node({ "@a/one": ">=1.2.3" }), "allow"],
  ["an override that is met", node({}, { overrides: { "@a/one": "1.2.3", unused: "2" } }), "allow"],
  ["another version", node({ "@a/one": "^2" }), "review"],
  ["an alias", node({ "@a/one": "npm:other@1" }), "review"],
  ["an address", node({ "@a/one": "github:someone/one" }), "review"],
  ["an override", node({}, { overrides: { parent: { "@a/one": "2.0.0" } } }), "review"],
  ["a resolution", node({}, { resolutions: { "**/@a/one": "npm:other@1" } }), "review"],
  ["a peer", node({}, { peerDependencies: { two: "*" } }), "review"],
])("after the agent has changed %s", async ([, manifest, verdict]) => {
  const project = await committed({ "package.json": node(), "package-lock.json": npmLock("@a/one") });
  await project.perform(write("package.json", manifest));
  expect(await project.verdict("npm install")).toBe(verdict);
});

test("every package of a workspace counts, wherever the install starts", async () => {
  const project = await committed({
    "package.json": node({}, { workspaces: ["apps/*"] }),
    "apps/web/package.json": json({ name: "web", dependencies: { api: "*", "@a/one": "1" } }),
    "apps/api/package.json": json({ name: "api" }),
    "package-lock.json": npmLock("@a/one"),
  });
  await project.perform(bash("echo >> apps/web/package.json"));
  expect(await project.verdict("cd apps/web && npm install")).toBe("allow");
  project.write({ "apps/api/package.json": json({ name: "api", dependencies: { two: "1" } }) });
  expect([await project.verdict("npm install"), await project.verdict("cd apps/web && npm install")]).toEqual([
    "review",
    "review",
  ]);
});

test("a lock file covers what the manager has added to it, however large, but not what the agent has", async () => {
  const project = await committed({ "package.json": node(), "package-lock.json": npmLock("@a/one") });
  const lock = npmLock("@a/one", "two", ...Array.from({ length: 40_000 }, (_, at) => `filler-${at}`));
  project.write({ "package.json": node({ two: "*" }), "package-lock.json": lock });
  expect(await project.verdict("npm install")).toBe("allow");
  expect(await project.verdict("rm package-lock.json && npm install")).not.toBe("allow");
  await project.perform(bash("git commit -qam Add"));
  expect(await project.verdict("npm install")).toBe("allow");

  expect(await project.verdict("sed -i s/two/three/ package-lock.json && npm ci")).toBe("review");
  await project.perform(write("package-lock.json", npmLock("@a/one", "two")));
  expect([await project.verdict("npm install"), await project.verdict("npm ci")]).toEqual(["review", "review"]);
});

test("a lock file that lists a package without resolving it counts only while it is saved", async () => {
  const listing = (more = {}) => json({ packages: { "": { dependencies: { "@a/one": "^1.2.0", ...more } } } });
  const project = await committed({ "package.json": node(), "package-lock.json": listing() });
  project.write({ "package.json": node({}, { scripts: {} }) });
  expect(await project.verdict("npm install")).toBe("allow");
  project.write({ "package.json": node({ two: "*" }), "package-lock.json": listing({ two: "*" }) });
  expect(await project.verdict("npm install")).toBe("review");
});

test("pip's lists must be saved, with those that they include", async () => {
  const project = await committed({
    "requirements.txt": "-r base.txt\n",
    "base.txt": "one\n",
    "pyproject.toml": pyproject(),
  });
  const verdicts = async () => [
    await project.verdict("pip install -r requirements.txt"),
    await project.verdict("uv pip install -e '.[dev]'"),
  ];
  expect(await verdicts()).toEqual(["allow", "allow"]);
  project.write({ "pyproject.toml": pyproject("two") });
  expect(await verdicts()).toEqual(["allow", "review"]);
  project.write({ "base.txt": "one\ntwo\n" });
  expect(await verdicts()).toEqual(["review", "review"]);
});
