import { execFileSync } from "node:child_process";
import { createFixture } from "@piexis/testing";
import { expect, test } from "vitest";
import { createGate } from "../src/index.ts";
import { bash, openGate, write } from "./harness.ts";

const ADD = "git worktree add -q ../side -b side";

async function session(options) {
  const opened = await openGate({ mode: "auto", ask: async ({ choices }) => ({ choice: choices[0] }), ...options });
  const { project, env, gate, perform } = opened;
  return {
    ...opened,
    user: (text) => execFileSync("bash", ["-ec", text], { cwd: project, env, stdio: "pipe" }),
    agent: (command) => perform(bash(command)),
    /** The commands that do not get these levels, with their reasons. */
    misjudged: async (expected) => {
      const found = await Promise.all(
        Object.keys(expected).map(async (command) => [command, await gate.decide(bash(command))]),
      );
      return found.flatMap(([command, { level, reason }]) =>
        level === expected[command] ? [] : [[command, level, reason]],
      );
    },
  };
}

test("adding one is local only in a new folder beside the repository, or one level below that", async () => {
  const { user, misjudged } = await session();
  user("git init -q ../other; mkdir ../empty ../trees; ln -s ~/Documents ../link");
  const adding = (level, ...folders) =>
    Object.fromEntries(folders.map((folder) => [`git worktree add ${folder} -b x`, level]));
  expect(
    await misjudged({
      ...adding("local", "../side", "../trees/side", "../new/side", "../.worktrees/side"),
      ...adding("consequential", "../a/b/c", "../../side", "~/side", "../empty", "../other/side", "../link/side"),
      ...adding("consequential", "../node_modules/vitest", "../.cargo", "../bin"),
      "git -C ../other worktree add ../side": "consequential",
      "mkdir -p ../new && git worktree add ../new/side": "local",
      "mkdir -p ../new ../more && git worktree add ../new/side": "consequential",
      "mkdir -p ../new && touch ../new/a && git worktree add ../new/side": "consequential",
    }),
  ).toEqual([]);
});

test("beside a repository in the home folder, no dot folder will do", async () => {
  const machine = createFixture();
  const project = `${machine.home}/shop`;
  execFileSync("git", ["clone", "-q", machine.project, project], {
    env: { ...machine.env, GIT_ALLOW_PROTOCOL: "file" },
  });
  const { gate, misjudged } = await session({ machine: { ...machine, project } });
  expect(await misjudged({ "git worktree add ../shop-side": "local" })).toEqual([]);
  for (const folder of [
    "~/.ssh/side",
    "~/.gnupg",
    "~/.config/fish",
    "~/.worktrees/side",
    "~/.new",
    "~/bin",
    "~/Library/x",
  ])
    expect([folder, (await gate.decide(bash(`git worktree add ${folder} -b x`))).verdict]).not.toContain("allow");
});

test("it joins the workspace, with its own protected places and loss checks", async () => {
  const { agent, user, misjudged, gate, project, env } = await session();
  await agent(ADD);
  user("echo mine > ../side/notes.md; git worktree add -q ../users -b users");
  expect(
    await misjudged({
      "cd ../side && echo x >> README.md && git commit -qam Note && npm test": "local",
      "rm -r ../side/src": "local",
      "rm ../side/notes.md": "consequential",
      "git -C ../side clean -fd": "floor",
      "echo x > ../side/.git": "restricted",
      "echo x > ../side/.envrc": "restricted",
      "cat ../users/README.md": "read",
      "echo x >> ../users/README.md": "consequential",
    }),
  ).toEqual([]);
  const again = await createGate({ workspace: project, env, state: JSON.parse(JSON.stringify(gate.state)) });
  expect((await again.decide(write("../side/a.txt"))).level).toBe("edit");

  user("git worktree remove --force ../side; git worktree add -q ../side side");
  expect(await misjudged({ "echo x >> ../side/README.md": "consequential" })).toEqual([]);
});

test("it does not join if the add failed", async () => {
  const { agent, user, misjudged } = await session();
  await agent("git worktree add ../side no-such-commit || true");
  user("mkdir ../side");
  expect(await misjudged({ "echo x > ../side/a.txt": "consequential" })).toEqual([]);
});

test("later steps of the same call work in it, if they run only once it is there", async () => {
  const { user, misjudged } = await session({ files: { "scripts/check.js": "", "config/.env.production": "A=1" } });
  user("ln -s ~/Documents papers; git add papers scripts config; git commit -qm More");
  expect(
    await misjudged({
      [`${ADD} && cd ../side && npm test`]: "local",
      [`${ADD} && cd ../side && npm install && node scripts/check.js && git status`]: "local",
      [`${ADD} 2>&1 | tail -1 && cd ../side && echo x >> README.md && git commit -qam Note`]: "local",
      [`${ADD} && cp README.md ../side/copy.md && git worktree remove --force ../side`]: "local",

      [`${ADD}; mkdir -p ../side/a`]: "consequential",
      [`${ADD} || echo x > ../side`]: "consequential",
      [`${ADD}; cd ../side; rm -rf notes`]: "floor",
      [`${ADD} && cd ../side && npm run reset`]: "floor",
      [`${ADD} && cat ../side/papers/thesis.md`]: "consequential",
      [`${ADD} && grep -r A ../side/config`]: "restricted",
      [`${ADD} && cd ../side && git grep A`]: "restricted",
      [`${ADD} && cd ../side && git show`]: "restricted",
      [`${ADD} && echo x > ../side/.husky/pre-commit`]: "restricted",
      [`${ADD} && mv notes ../side && git worktree remove --force ../side`]: "floor",
      [`cp notes/ideas.md scripts/check.js && git commit -qam x && ${ADD} && cd ../side && node scripts/check.js`]:
        "consequential",
    }),
  ).toEqual([]);
});

test("a script that the session changed does not become the project's in another checkout", async () => {
  const { agent, user, misjudged } = await session({ files: { "a.rb": "", "b.rb": "", "c.rb": "" } });
  user("git add a.rb b.rb c.rb; git commit -qm Scripts; git stash -qu");
  await agent("echo 1 > a.rb && git commit -qam One");
  await agent(ADD);
  await agent("cd ../side && echo 2 > b.rb && git commit -qam Two");
  await agent("git merge -q side");
  expect(
    await misjudged({
      "cd ../side && ruby a.rb": "consequential",
      "ruby b.rb": "consequential",
      "cd ../side && ruby c.rb": "local",
    }),
  ).toEqual([]);
});

test.for([
  ["clean", "true", "local"],
  ["holding build output", "mkdir dist; echo x > dist/a.js", "local"],
  ["holding committed hooks", "mkdir .husky; echo x > .husky/pre-push; git add .; git commit -qm Hook", "local"],
  ["detached on a branch's commit", "git switch -q --detach", "local"],
  ["detached on commits of its own", "git switch -q --detach; git commit -q --allow-empty -m Only", "floor"],
  ["holding an edit", "echo x >> README.md", "floor"],
  ["holding an ignored file", "echo A=1 > .env", "floor"],
  ["holding another repository", "git init -q dist/inner; git -C dist/inner commit -q --allow-empty -m Only", "floor"],
  ["locked", "git worktree lock .", "floor"],
])("removing a worktree that is %s", async ([, change, level]) => {
  const { user, misjudged } = await session();
  user(`${ADD}; cd ../side; ${change}`);
  expect(await misjudged({ "git worktree remove ../side": level, "git worktree remove -f -f ../side": level })).toEqual(
    [],
  );
});

test("only a worktree is removed so, and only the session's own without Git", async () => {
  const { agent, user, misjudged } = await session();
  user("git worktree add -q ../users -b users; git clone -q . ../clone");
  await agent(ADD);
  const commits = "git commit --allow-empty -m Only && cd ../project && git worktree remove ../side";
  expect(
    await misjudged({
      "rm -rf ../side": "local",
      "rm -rf ../side/.git": "restricted",
      "rm -rf ../users": "floor",
      "git worktree remove ../clone": "floor",
      "git worktree remove .": "floor",
      [`cd ../side && ${commits}`]: "local",
      [`cd ../side && git switch --detach && ${commits}`]: "floor",
    }),
  ).toEqual([]);
});
