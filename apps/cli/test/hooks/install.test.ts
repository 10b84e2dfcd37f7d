import { chmodSync, existsSync, lstatSync, readFileSync, statSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { type Machine, PI_CLI, prepareHome, REPOSITORY, writeTree } from "@piexis/testing";
import * as fc from "fast-check";
import { parse } from "jsonc-parser";
import { describe, expect, test } from "vitest";
import { installedHooks } from "../../src/hosts/claude/types.test-d.ts";
import { hookedHost } from "../../src/hosts/index.ts";
import { withHooks, withoutHooks } from "../../src/settings/hooks.ts";
import { fixture, piexis, PROGRAM, shell, start } from "./machine.ts";

const LAUNCHER = ["/opt/my node/node", "/opt/it's/piexis.js"];
const CLAUDE = ".claude/settings.json";
const read = ({ home }: Machine, file: string) => readFileSync(join(home, file), "utf8");
const commandOf = (text: string, event: string) =>
  (parse(text) as { hooks: Record<string, { hooks: { command: string }[] }[]> }).hooks[event]!.at(-1)!.hooks[0]!
    .command;

const COMMENTED = `// Mine
{
\t"model": "opus", // the big one
\t"hooks": {
\t\t"PreToolUse": [
\t\t\t/* audit */ { "matcher": "Bash", "hooks": [{ "type": "command", "command": "audit" }] } // keep
\t\t]
\t\t// more to come
\t}
}
`;

describe("editing settings", () => {
  test.for([
    "{}\n",
    COMMENTED,
    `\uFEFF${COMMENTED.replaceAll("\n", "\r\n")}`,
    '{"a":[1,2],"hooks":{"PreToolUse":[{"hooks":[]}]}}',
    '{\n    "a": 1,\n}\n',
    "{\n  // nothing yet\n}",
  ])("installing twice and uninstalling gives back %j", (text) => {
    const installed = withHooks(text, hookedHost("claude"), LAUNCHER);
    expect(commandOf(installed.trimStart(), "PreToolUse")).toContain(String.raw`'/opt/it'\''s/piexis.js' hook claude`);
    expect(/(?<!\r)\n/.test(installed)).toBe(!text.includes("\r\n") && text.includes("\n"));
    expect(withHooks(installed, hookedHost("claude"), LAUNCHER)).toBe(installed);
    expect(withoutHooks(installed, hookedHost("claude"))).toBe(text);
  });

  test("any settings keep their values, in any layout", async () => {
    const settings = fc.dictionary(
      fc.string().filter((key) => key !== "hooks"),
      fc.jsonValue(),
      { minKeys: 1 },
    );
    const property = fc.property(settings, fc.constantFrom("", "  ", "\t"), (value, indent) => {
      const text = JSON.stringify(value, undefined, indent);
      const installed = withHooks(text, hookedHost("gemini"), LAUNCHER);
      const { hooks, ...rest } = JSON.parse(installed) as { hooks: object };
      expect([Object.keys(hooks), rest]).toEqual([Object.keys(hookedHost("gemini").events), JSON.parse(text)]);
      expect(withoutHooks(installed, hookedHost("gemini"))).toBe(text);
    });
    await fc.assert(property, { seed: 8 });
  });

  test("a moved program is updated in place, and a hook that shares our group stays", () => {
    const group = (...hooks: object[]) => JSON.stringify({ hooks: { PreToolUse: [{ hooks }] } });
    const text = group({ command: "piexis hook codex" }, { command: "audit" });
    const updated = withHooks(text, hookedHost("codex"), LAUNCHER);
    expect(commandOf(updated, "PreToolUse")).toContain("/opt/my node/node");
    expect(JSON.parse(withoutHooks(updated, hookedHost("codex")))).toEqual(JSON.parse(group({ command: "audit" })));
  });

  test("comments that were added among our entries outlast them", () => {
    const text = withHooks("{}\n", hookedHost("codex"), LAUNCHER).replaceAll('"hooks": [', '"hooks": [ // mine');
    const left = withoutHooks(text, hookedHost("codex"));
    expect(left.match(/\/\/ mine/g)).toHaveLength(Object.keys(hookedHost("codex").events).length);
    expect(left).not.toContain("piexis");
    expect(() => withHooks(left, hookedHost("codex"), LAUNCHER)).not.toThrow();
  });
});

describe("piexis install", () => {
  test("writes through a link, keeps the file's mode, and shows the change", async () => {
    const machine = fixture();
    writeTree(machine.home, { "dotfiles/claude.json": '{\n  "model": "opus"\n}\n', ".claude/x": "" });
    chmodSync(join(machine.home, "dotfiles/claude.json"), 0o640);
    symlinkSync("../dotfiles/claude.json", join(machine.home, CLAUDE));
    expect((await piexis(machine, ["install", "claude", "--dry-run"])).stdout).toMatch(/^\+ +"PreToolUse": \[$/m);
    expect(read(machine, CLAUDE)).not.toContain("hooks");

    await piexis(machine, ["install", "claude"]);
    const command = expect.stringContaining(`${process.execPath} ${PROGRAM} hook claude`) as string;
    expect(JSON.parse(read(machine, CLAUDE))).toMatchObject({ model: "opus", hooks: installedHooks(command) });
    expect(lstatSync(join(machine.home, CLAUDE)).isSymbolicLink()).toBe(true);
    expect(statSync(join(machine.home, CLAUDE)).mode & 0o777).toBe(0o640);
    expect((await piexis(machine, ["install", "claude"])).stdout).toContain("already");
    expect((await piexis(machine, ["uninstall", "claude"])).stdout).toMatch(/^- +"PreToolUse": \[$/m);
    await piexis(machine, ["uninstall", "codex"]);
    expect(existsSync(join(machine.home, ".codex"))).toBe(false);
  });

  test.for([
    ['{\n"a": 1\n"b": 2}', "line 3"],
    ["[]", "JSON object"],
    ['{"hooks": []}', '"hooks" is not an object'],
    ['{"hooks": {}, "hooks": {}}', "twice"],
  ] as const)("refuses %j", async ([text, cause]) => {
    const machine = fixture();
    writeTree(machine.home, { [CLAUDE]: text });
    expect(await piexis(machine, ["install", "claude"])).toMatchObject({
      code: 1,
      stderr: expect.stringContaining(cause) as string,
    });
    expect(read(machine, CLAUDE)).toBe(text);
  });

  test("Gemini's command blocks when the program spins", async () => {
    const machine = fixture();
    machine.write({ "piexis.js": "for (;;);" });
    const settings = withHooks("", hookedHost("gemini"), [process.execPath, join(machine.project, "piexis.js")]);
    const command = commandOf(settings, "BeforeTool").replace(/(?<=ulimit -t )\d+/, "1");
    const result = await start(machine, ["bash", "-c", command], JSON.stringify(shell("gemini", "ls")));
    expect(result).toMatchObject({ code: 2, stdout: "", stderr: expect.stringContaining("no answer") as string });
  });
});

describe("piexis doctor", () => {
  const diagnosis = async (machine: Machine, agent: string) => (await piexis(machine, ["doctor", agent])).stdout;

  test.for([
    ["claude", ".claude/settings.local.json", { disableAllHooks: true }],
    ["gemini", ".gemini/settings.json", { hooksConfig: { enabled: false } }],
  ] as const)("sees that a project turns %s's hooks off", async ([host, file, settings]) => {
    const machine = fixture();
    writeTree(machine.home, { ".gemini/trustedFolders.json": JSON.stringify({ [machine.root]: "TRUST_FOLDER" }) });
    await piexis(machine, ["install", host]);
    expect(await piexis(machine, ["doctor", host])).toMatchObject({
      code: 0,
      stdout: expect.stringMatching(/^\w+ +gated/) as string,
    });
    machine.write({ [file]: JSON.stringify(settings) });
    expect(await piexis(machine, ["doctor", host])).toMatchObject({
      code: 1,
      stdout: expect.stringContaining(file) as string,
    });
  });

  test.for([
    ["/dist/", "/gone/", "does not work"],
    ['"onFailure": "block"', '"onFailure": "continue"', "the call would run"],
    ['"hooks": [', '"matcher": "Bash", "hooks": [', "matcher"],
    ["UserPromptSubmit", "Stop", "no Piexis hook for UserPromptSubmit"],
  ] as const)("sees %s changed to %s", async ([from, to, cause]) => {
    const machine = fixture();
    await piexis(machine, ["install", "claude"]);
    writeTree(machine.home, { [CLAUDE]: read(machine, CLAUDE).replaceAll(from, to) });
    expect(await diagnosis(machine, "claude")).toMatch(new RegExp(`not gated .*${cause}`));
  });

  test("asks the real Pi whether it loads the package", async () => {
    const machine = fixture();
    writeTree(machine.root, { "bin/pi": `#!/bin/sh\nexec '${process.execPath}' '${PI_CLI}' "$@"\n` });
    const withPackage = (entry: string | object) => {
      const { env } = prepareHome(join(machine.root, "pi"), { settings: { packages: [entry] } });
      return diagnosis({ ...machine, env: { ...machine.env, ...env, PATH: `${machine.root}/bin:${env.PATH}` } }, "pi");
    };
    expect(await withPackage(REPOSITORY)).toMatch(/^pi +gated/);
    expect(await withPackage({ source: REPOSITORY, extensions: [] })).toMatch(/^pi +not gated/);
  });
});
