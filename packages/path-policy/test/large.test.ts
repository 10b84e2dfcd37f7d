import { execFileSync } from "node:child_process";
import { rmSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { readIndex } from "../src/git/index-file.ts";
import { repositoryAt } from "../src/git/repository.ts";
import { commit, judge, PRIVATE_KEY, shop } from "./setup.ts";

const RIPGREP = { hidden: false, ignored: false };
const TOKEN = `token = "${"ghp_"}${"a1B2c3D4e5F6".repeat(3)}"\n`;

/** Each goes into a folder of its own, deep in the tracked part. */
const PLANTS = [
  "echo A=1 > prod.env",
  "echo A=1 > .env",
  "echo A=1 > kept.env; git add kept.env; git commit -qm Keep .",
  "mkdir new; echo A=1 > new/prod.env",
  "rm a.ts; mkdir a.ts; echo A=1 > a.ts/prod.env",
  "rm a.ts; ln -s ~/.ssh/id_ed25519 a.ts",
  "mkdir .envs; echo A=1 > .envs/web; git add .envs; git commit -qm Keep .",
  `printf -- '${PRIVATE_KEY}' > host.pem`,
  `echo '${TOKEN}' > local.toml; echo local.toml >> $TOP/.git/info/exclude`,
  `echo '${TOKEN}' > local.toml; echo local.toml > .gitignore`,
  "echo mine > new.ts",
  "echo mine > new.ts; rm a.ts",
  "echo mine >> a.ts",
  "echo mine >> é.ts",
  "echo mine >> a.ts; git add a.ts; rm a.ts",
  "git rm -q --cached a.ts",
  "git update-index --assume-unchanged a.ts; echo mine >> a.ts",
  "cd ..; git init -q; git commit -q --allow-empty -m One",
  "echo x > lefthook.yml; git add .; git commit -qm Keep .",
  "mkdir -p .github/hooks; echo x > .github/hooks/a.json; git add .; git commit -qm Keep .",
  "mkdir hooks; echo x > hooks/pre-push; git add hooks; git commit -qm Keep hooks; git config core.hooksPath $PWD/hooks",
  "mkdir __pycache__; echo x > __pycache__/a.pyc",
  "true",
];

test("what lies deep in a large checkout is judged as in a small one", { timeout: 120_000 }, async () => {
  const machine = shop();
  const { project, env } = machine;
  const folders = PLANTS.map((_, at) => `lib/z/${at}/deep/er`);
  commit(machine, Object.fromEntries(folders.flatMap((one) => ["a", "é"].map((name) => [`${one}/${name}.ts`, "\n"]))));
  const filler = Array.from({ length: 6000 }, (_, at) => `lib/a/${at % 20}/${at}.ts`);
  commit(machine, Object.fromEntries(filler.map((name) => [name, ""])));
  for (const [at, plant] of PLANTS.entries())
    execFileSync("bash", ["-ec", plant], {
      cwd: `${project}/${folders[at]}`,
      env: { ...env, TOP: project },
    });

  const { search, inventory } = judge(machine);
  const all = () =>
    Promise.all([
      search(RIPGREP),
      search(RIPGREP, "lib"),
      search({}, "lib"),
      search({ follow: true }, "lib"),
      search({ maxDepth: 5 }, "lib"),
      inventory("lib"),
    ]);
  const large = await all();
  rmSync(`${project}/lib/a`, { recursive: true });
  const small = await all();
  expect(large).toEqual(small.with(-1, { ...small[5], files: small[5].files + filler.length }));
  expect(small[2].credentials.length).toBeGreaterThan(7);
  expect(small[5].unsaved.length).toBeGreaterThan(10);
});

describe("the index", () => {
  test.for(["2", "4"])("of version %s is read with no process, as Git lists it", async (version) => {
    const machine = shop();
    const names = ["a", "a.b/c", "a0", "ab/c/d", "ab/é/f", "ab/x", `${"long".repeat(50)}/${"er".repeat(50)}`, "m"];
    commit(machine, Object.fromEntries(names.map((name) => [name, ""])));
    machine.git("update-index", "--skip-worktree", "ab/x");
    machine.git("update-index", "--index-version", version);
    const index = await readIndex(repositoryAt(machine.project)!, () => Promise.reject(new Error("No Git")));
    expect(index.paths.toSorted()).toEqual(machine.git("ls-files", "-z").split("\0").slice(0, -1).toSorted());
    expect([index.unwatched, index.trackingOf("ab/é/f"), index.filesIn("ab/c/d")]).toEqual([
      ["ab/x"],
      "watched",
      undefined,
    ]);
  });
});
