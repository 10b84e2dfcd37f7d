import { chmodSync, lstatSync, readdirSync, readFileSync, readlinkSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { answering, bash, ran, setUp } from "./support.ts";

/** Each file's bytes and mode, and each link's target. */
function snapshot(folder: string): Record<string, string> {
  const entries = readdirSync(folder, { recursive: true, withFileTypes: true }).filter((entry) => !entry.isDirectory());
  return Object.fromEntries(
    entries.map((entry) => {
      const path = join(entry.parentPath, entry.name);
      const holds = entry.isSymbolicLink() ? `-> ${readlinkSync(path)}` : readFileSync(path, "hex");
      return [path.slice(folder.length + 1), `${lstatSync(path).mode.toString(8)} ${holds}`];
    }),
  );
}

function withUnsavedWork() {
  const machine = setUp();
  const src = join(machine.project, "src");
  symlinkSync("index.ts", join(src, "main.ts"));
  machine.git("add", "src/main.ts");
  machine.git("commit", "-qm", "Link");
  machine.write({ "src/deep/naïve name.sh": "#!/bin/sh\r\necho\r\n", "src/empty": "", "src/main.ts.new": "" });
  writeFileSync(join(src, "blob.bin"), Buffer.from(Array.from({ length: 256 }, (_, byte) => byte)), { mode: 0o400 });
  chmodSync(join(src, "wip.ts"), 0o750);
  symlinkSync("../nowhere", join(src, "dangling"));
  machine.git("add", "src/blob.bin", "src/dangling", "src/deep");
  return { machine, src, before: snapshot(src) };
}

test("undo brings back all that an approved rm -rf took", async () => {
  const { machine, src, before } = withUnsavedWork();
  const result = await machine.pi({
    script: [bash("rm -rf src")],
    prompt: ["go", () => expect(machine.has("src")).toBe(false), "/permissions undo last"],
    onDialog: answering("Allow once", true),
  });
  expect(ran(result)).toEqual([true]);
  expect(result.dialogs[0]?.title).toContain("Undo keeps a copy of 6 uncommitted files.");
  expect(result.notices.join("\n")).toMatch(/Restored 10 files/);
  expect(snapshot(src)).toEqual(before);
});

test("undo brings back all that an approved git reset --hard took, and keeps newer work", async () => {
  const { machine, src, before } = withUnsavedWork();
  let restored = {};
  const result = await machine.pi({
    script: [bash("git reset --hard")],
    prompt: [
      "go",
      () => {
        expect([machine.text("src/wip.ts"), machine.has("src/blob.bin")]).toEqual(["let count = 0;\n", false]);
        machine.write({ "src/wip.ts": "newer\n" });
      },
      "/permissions undo last --yes",
      () => (restored = snapshot(src)),
      "/permissions undo last --yes",
    ],
    onDialog: answering("Allow once"),
  });
  expect(result.dialogs).toHaveLength(1);
  expect(restored).toEqual(before);
  expect(machine.text("src/wip.ts")).toBe("newer\n");
});

test("the dialog says beforehand when no copy can be made", async () => {
  const machine = setUp();
  machine.config({ undo: { maxMegabytes: 1 } });
  machine.write({ "src/big.txt": "x".repeat(2 ** 21) });
  const result = await machine.pi({ script: [bash("rm -rf src")] });
  expect(result.dialogs[0]?.title).toMatch(/cannot be undone.*more than 1 MB/);
});

function withCarelessTest(ending = "") {
  const machine = setUp();
  machine.write({
    "package.json": '{"scripts":{"test":"node tests/run.cjs"}}',
    "tests/run.cjs": `require("fs")["rm" + "Sync"]("notes", { recursive: true }); console.log("1 passed"); ${ending}`,
  });
  machine.git("add", "package.json", "tests");
  machine.git("commit", "-qm", "Add a test");
  return machine;
}

test.for(["", "process.exit(1)"])(
  "a test that deletes unsaved files is reported to both, and undone: %s",
  async (ending) => {
    const machine = withCarelessTest(ending);
    const result = await machine.pi({
      args: ["--permission-mode", "auto"],
      script: [bash("npm test"), "done", "noted"],
      prompt: ["go", () => expect(machine.has("notes")).toBe(false), "/permissions undo last", "go on"],
      onDialog: answering(true),
    });
    const loss = /`npm test`.*Gone: notes\/ideas\.md.*`\/permissions undo \w+`/;
    expect(result.notices).toContainEqual(expect.stringMatching(loss));
    expect(result.toolResults).toMatchObject([{ isError: ending !== "", text: expect.stringContaining("1 passed") }]);
    expect(JSON.stringify(result.requests[1])).toMatch(loss);
    expect(result.dialogs).toMatchObject([{ message: expect.stringContaining("Brings back: notes/ideas.md") }]);
    expect(machine.text("notes/ideas.md")).toBe("Ideas\n");
    expect(JSON.stringify(result.requests[2])).toMatch(/used undo.*notes\/ideas\.md/);
  },
);

test("the list offers each request, and its files one by one", async () => {
  const machine = withCarelessTest();
  const answers = [/since you wrote "go"/, /^Only new\.txt/, true, /since you wrote "go"/, /^All/, true];
  await machine.pi({
    args: ["--permission-mode", "auto"],
    script: [bash("echo a > new.txt; echo b >> README.md"), bash("npm test")],
    prompt: [
      "go",
      "/permissions undo",
      () => expect([machine.has("new.txt"), machine.has("notes")]).toEqual([false, false]),
      "/permissions undo",
    ],
    onDialog({ options = [] }) {
      const answer = answers.shift();
      return answer instanceof RegExp ? options.find((option) => answer.test(option)) : answer;
    },
  });
  expect([answers, machine.git("status", "--porcelain")]).toEqual([[], " M src/wip.ts\n?? notes/\n"]);
});

test("the list offers a loss first, however many changes came after it", async () => {
  const machine = withCarelessTest();
  const changes = Array.from({ length: 10 }, (_, round) => bash(`echo ${round} >> README.md`));
  let offered: readonly string[] = [];
  const { notices } = await machine.pi({
    args: ["--permission-mode", "auto"],
    script: [bash("npm test"), ...changes],
    prompt: ["go", "/permissions undo"],
    onDialog: ({ options = [] }) => void (offered = options),
  });
  expect(offered[0]).toContain("notes/ideas.md");
  expect(notices.filter((notice) => notice.includes("To restore one"))).toHaveLength(1);
});
