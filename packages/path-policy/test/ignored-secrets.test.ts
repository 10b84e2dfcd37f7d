import { symlinkSync } from "node:fs";
import { expect, test } from "vitest";
import { bare, commit, judge, settle } from "./setup.ts";

// Joined here, so that no scanner takes this file for a leak.
const TOKEN = `key: ${"ghp"}_placeholderplaceholderplaceholder000\n`;
const SECRETS = ["config/local.yaml", "logs/app.log", "private/notes", "src/keys.ts"];

function project() {
  const machine = bare();
  machine.git("init", "-q");
  commit(machine, {
    ".gitignore": "local.*\nlogs/\nprivate/\nkeys.ts\ndist/\nnode_modules/\n*.bin\ndata/\n",
    "src/index.ts": TOKEN,
    "tests/local.yaml": TOKEN,
  });
  const others = ["draft.md", "dist/app.js", "node_modules/a/readme.md"];
  machine.write(Object.fromEntries([...SECRETS, ...others].map((path) => [path, TOKEN])));
  machine.write({ "config/local.ini": "password = postgres\n", "model.bin": `\0${TOKEN}` });
  return { machine, ...judge(machine) };
}

test("an ignored file with a secret is a credential, and no other file with one is", () => {
  const { machine, locate } = project();
  symlinkSync("private/notes", `${machine.project}/link`);
  expect([...SECRETS, "link"].filter((path) => !locate(path).credential)).toEqual([]);
  const others = "src/index.ts tests/local.yaml draft.md config/local.ini model.bin node_modules/a/readme.md";
  expect(others.split(" ").filter((path) => locate(path).credential)).toEqual([]);
});

test("build output is one only to a call that reads it by name", () => {
  const { machine, locate, snapshot } = project();
  expect(snapshot().locate(`${machine.project}/dist/app.js`, { forRead: true }).credential).toBeTypeOf("string");
  expect(locate("dist/app.js").credential).toBeUndefined();
});

test("the answer follows the file, the ignore rules and the index", async () => {
  const { machine, locate, search } = project();
  const isHeld = async () => {
    await settle();
    return [locate("draft.md").credential !== undefined, (await search({})).credentials.includes("draft.md")];
  };
  expect(await isHeld()).toEqual([false, false]);
  machine.write({ ".git/info/exclude": "draft.md\n" });
  expect(await isHeld()).toEqual([true, true]);
  machine.write({ "draft.md": "Nothing.\n" });
  expect(await isHeld()).toEqual([false, false]);
  commit(machine, { "draft.md": TOKEN });
  expect(await isHeld()).toEqual([false, false]);
});

test.for([
  [{}, ".", SECRETS],
  [{ include: ["*.ts"] }, ".", ["src/keys.ts"]],
  [{ excludeFiles: ["*.yaml", "*.ts"], excludeFolders: ["logs", "private"] }, ".", []],
  [{ ignored: false }, ".", []],
  [{ ignored: false }, "config", []],
  [{ ignored: false }, "private", ["private/notes"]],
  [{ ignored: false, include: ["*.yaml"], includeWins: true }, ".", ["config/local.yaml"]],
  [{ git: { kind: "tracked" } }, ".", []],
  [{ git: { kind: "stageable" } }, ".", []],
  [{ git: { kind: "stageable" }, ignored: true }, ".", SECRETS],
] as const)("a search with %j in %s opens %j", async ([selection, path, expected]) => {
  expect((await project().search(selection, path)).credentials).toEqual(expected);
});

test("much ignored data does not hide one", async () => {
  const { machine, search } = project();
  machine.write(Object.fromEntries(Array.from({ length: 1200 }, (_, at) => [`data/${at}.json`, "{}"])));
  expect((await search({})).credentials).toEqual(SECRETS);
});

test("a change to its folder takes it", async () => {
  const { sensitive, inventory } = project();
  expect((await sensitive("config")).credentials).toEqual(["config/local.yaml"]);
  expect((await inventory("config")).credentials).toEqual(["config/local.yaml"]);
  expect((await inventory("dist")).credentials).toEqual([]);
});
