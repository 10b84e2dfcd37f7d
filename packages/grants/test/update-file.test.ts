import { spawn } from "node:child_process";
import { once } from "node:events";
import { lstatSync, readdirSync, readFileSync, rmdirSync, statSync, symlinkSync, watch } from "node:fs";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import { createMachine } from "@piexis/testing";
import { expect, onTestFinished, test } from "vitest";
import { openStore, updateFile } from "../src/index.ts";

function folder(): string {
  const machine = createMachine();
  onTestFinished(machine.remove);
  return machine.project;
}

test("it creates an owner-only file in an owner-only folder", async () => {
  const home = join(folder(), "new");
  await updateFile(join(home, "file"), (before) => `was ${before}`);
  expect(readFileSync(join(home, "file"), "utf8")).toBe("was undefined");
  expect([home, join(home, "file")].map((path) => statSync(path).mode & 0o777)).toEqual([0o700, 0o600]);
  expect(readdirSync(home)).toEqual(["file"]);
});

test("it writes through a link, even one to a missing file", async () => {
  const home = folder();
  symlinkSync("dotfiles/file", join(home, "link"));
  await updateFile(join(home, "link"), () => "a");
  await updateFile(join(home, "link"), (before) => `${before}b`);
  expect(lstatSync(join(home, "link")).isSymbolicLink()).toBe(true);
  expect(readFileSync(join(home, "dotfiles/file"), "utf8")).toBe("ab");
});

test("a change that throws or declines leaves nothing behind", async () => {
  const home = folder();
  await expect(updateFile(join(home, "file"), () => Promise.reject(new Error("no")))).rejects.toThrow("no");
  await updateFile(join(home, "file"), () => undefined);
  expect(readdirSync(home)).toEqual([]);
});

test("a writer whose lock is taken over does not overwrite the newer text", async () => {
  const file = join(folder(), "file");
  let isFirst = true;
  await updateFile(file, async (before = "") => {
    if (isFirst) {
      isFirst = false;
      rmdirSync(`${file}.lock`);
      await updateFile(file, () => "theirs ");
    }
    return `${before}ours`;
  });
  expect(readFileSync(file, "utf8")).toBe("theirs ours");
});

test("twenty processes, some killed mid-write, lose no acknowledged rule", async () => {
  const home = folder();
  const writers = Array.from({ length: 20 }, (_, index) => {
    const isVictim = index % 4 === 0;
    const args = [join(import.meta.dirname, "writer.ts"), home, `writer${index}`, isVictim ? "Infinity" : "5"];
    const child = spawn(process.execPath, ["--experimental-strip-types", "--no-warnings", ...args], {
      stdio: ["ignore", "pipe", "inherit"],
    });
    onTestFinished(() => void child.kill("SIGKILL"));
    return { child, isVictim, output: text(child.stdout), exit: once(child, "exit") };
  });
  // A draft carries its writer's process id, and exists only while that process is writing.
  const watcher = watch(home, (_, name) => {
    writers.find(({ child, isVictim }) => isVictim && name?.includes(`draft-${child.pid}-`))?.child.kill("SIGKILL");
  });
  onTestFinished(() => watcher.close());

  const exits = await Promise.all(writers.map(({ exit }) => exit));
  expect(exits).toEqual(writers.map(({ isVictim }) => (isVictim ? [null, "SIGKILL"] : [0, null])));
  const acknowledged = (await Promise.all(writers.map(({ output }) => output))).join("").trim().split("\n");
  const store = openStore({ piexisHome: home, project: home, home });
  await store.addRules([{ action: "deny", command: "last" }]);
  const { rules, problems } = await store.load();
  expect(acknowledged.length).toBeGreaterThanOrEqual(75);
  expect(rules.map(({ rule }) => rule.command)).toEqual(expect.arrayContaining(acknowledged));
  expect(problems).toEqual([]);
  expect(readdirSync(home)).toEqual(["rules.jsonl"]);
});
