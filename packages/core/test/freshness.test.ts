import { mkdirSync, renameSync, symlinkSync, utimesSync } from "node:fs";
import { setTimeout } from "node:timers/promises";
import { createFixture, type Machine, writeTree } from "@piexis/testing";
import { expect, onTestFinished, test } from "vitest";
import { createGate } from "../src/index.ts";

/** Long enough for a file's times to be trusted, so that answers are kept. */
const settle = () => setTimeout(50);
const manifest = (lint: string) => ({ "package.json": JSON.stringify({ scripts: { lint } }) });
const SOME_TIME = 1_000_000.5;

interface Change {
  readonly command: string;
  readonly before?: (machine: Machine) => unknown;
  readonly change: (machine: Machine) => unknown;
}

const CHANGES: Record<string, Change> = {
  "a script of the same length and time": {
    command: "npm run lint",
    before({ write, project }) {
      write(manifest("ls -l  src"));
      utimesSync(`${project}/package.json`, SOME_TIME, SOME_TIME);
    },
    change({ write, project }) {
      write(manifest("rm -r  src"));
      utimesSync(`${project}/package.json`, SOME_TIME, SOME_TIME);
    },
  },
  "a new file of test settings": {
    command: "go test ./...",
    change: ({ write }) => write({ ".env.test": "DATABASE_URL=postgres://db.shop.io/shop\n" }),
  },
  "a new file of tasks, further down": {
    command: "mise run lint",
    before: ({ project }) => mkdirSync(`${project}/.config`),
    change: ({ write }) => write({ ".config/mise.toml": '[tasks]\nlint = "rm -r src"\n' }),
  },
  "a setting of Git's": { command: "git status", change: ({ git }) => git("config", "core.fsmonitor", "./watch") },
  "a packed branch that moves": {
    command: "python3 tool.py",
    before({ write, git }) {
      write({ "tool.py": "eval(input())\n" });
      git("add", "tool.py");
      git("commit", "-qm", "Add a tool");
      git("pack-refs", "--all");
    },
    change: ({ git }) => git("update-ref", "HEAD", "HEAD^"),
  },
  "an edit that is compared with the only parent": {
    command: "git diff HEAD^@",
    before({ git }) {
      git("add", "-f", ".env");
      git("commit", "-qm", "Add settings");
      git("commit", "-qm", "Go on", "--allow-empty");
    },
    change: ({ write }) => write({ ".env": "A=2\n" }),
  },
  "a credential on another branch": {
    command: "git log -p --all",
    change({ git }) {
      git("switch", "-qc", "leak");
      git("add", "-f", ".env");
      git("commit", "-qm", "Add settings");
      git("switch", "-q", "-");
    },
  },
  "a folder that becomes a link": {
    command: "cat docs/guide.md",
    change({ project, home }) {
      renameSync(`${project}/docs`, `${home}/docs`);
      symlinkSync(`${home}/docs`, `${project}/docs`);
    },
  },
  "a key that is linked into the project": {
    command: "cat README.md",
    change: ({ project, home }) => symlinkSync(`${project}/README.md`, `${home}/.ssh/id_rsa`),
  },
  "a first rule": {
    command: "cat README.md",
    change: ({ home }) => writeTree(home, { ".piexis/rules.jsonl": '{"action":"deny","command":"cat *"}\n' }),
  },
};

test.for(Object.entries(CHANGES))("the next call sees %s", async ([, { command, before, change }]) => {
  const machine = createFixture();
  onTestFinished(machine.remove);
  before?.(machine);
  const gate = await createGate({ workspace: machine.project, env: machine.env, mode: "auto" });
  const verdict = async () => (await gate.decide({ tool: "bash", input: { command } })).verdict;
  await settle();
  expect([await verdict(), await verdict()]).toEqual(["allow", "allow"]);

  change(machine);
  expect(await verdict()).not.toBe("allow");
  await settle();
  expect(await verdict()).not.toBe("allow");
});
