import { execFileSync } from "node:child_process";
import { expect, test } from "vitest";
import { createGate } from "../src/index.ts";
import { bash, openGate, refuses, scriptedReviewer } from "./harness.ts";

const commit = (name) => `echo ${name} > ${name}.txt && git add ${name}.txt && git commit -qm 'Add ${name}'`;
const AMEND = "git commit -q --amend --no-edit";

/** A branch that starts at the user's last commit on `base`, with a remote that has `base`. */
async function session(options) {
  const opened = await openGate({ mode: "auto", ask: async ({ choices }) => ({ choice: choices[0] }), ...options });
  const { project, env, gate, perform } = opened;
  env.GIT_ALLOW_PROTOCOL = "file";
  const user = (text) => execFileSync("bash", ["-ec", text], { cwd: project, env, stdio: "pipe" });
  user(`git init -q --bare ../remote.git; git remote set-url origin ../remote.git; git add -A; git commit -qm Mine
    git branch base; git push -q origin base; git switch -qc work`);
  const judged = async (command) => {
    const { level, reason } = await gate.decide(bash(command));
    return level === "local" ? level : reason;
  };
  return {
    ...opened,
    user,
    judged,
    agent: (command) => perform(bash(command)),
    /** Of commands that should be "local" or have these words in their reason, those that do not. */
    misjudged: async (expected) => {
      const found = await Promise.all(Object.keys(expected).map(async (command) => [command, await judged(command)]));
      return found.filter(([command, got]) =>
        expected[command] === "local" ? got !== "local" : !got.includes(expected[command]),
      );
    },
  };
}

test("only a rewrite that keeps the changes of the session's own commits is local", async () => {
  const { agent, user, misjudged } = await session();
  user(commit("users"));
  await agent(`${commit("a")} && ${commit("b")}`);
  expect(
    await misjudged({
      [AMEND]: "local",
      "git add -A && git commit --amend -m 'Add both'": "local",
      "git reset --soft HEAD~2 && git commit -m Both": "local",
      "git reset HEAD^": "local",
      [`git reset --soft HEAD~1 && ${AMEND}`]: "local",
      "git rebase HEAD~2": "local",
      "GIT_SEQUENCE_EDITOR=: git rebase -i --autosquash HEAD~2": "local",
      [`git checkout -b other && ${AMEND}`]: "local",

      "git reset --soft HEAD~3": "not all this session's",
      "git rebase base": "not all this session's",
      [`git reset --soft HEAD~2 && ${AMEND}`]: "not all this session's",
      "git reset --soft HEAD~2; git reset --soft HEAD~1": "not all this session's",
      "for n in 1 2 3; do git reset --soft HEAD~1; done": "may drop",
      "back() { git reset --soft HEAD~1; }; back; back; back": "may drop",
      "git reset --keep HEAD~1": "may drop",
      "git reset HEAD~1 && git restore b.txt": "may drop",
      "git reset HEAD~1 && rm b.txt": "may drop",
      [`git checkout HEAD~2 -- . && ${AMEND}`]: "may drop",
      [`git rm -q b.txt && ${AMEND}`]: "may drop",
      "git rebase -i HEAD~2": "may drop",
      "git rebase --onto HEAD~2 HEAD~1": "may drop",
      "git rebase -X ours HEAD~2": "may drop",
      "git rebase --skip": "may drop",
      [`git switch base && ${AMEND}`]: "cannot tell",
      [`git symbolic-ref HEAD refs/heads/base && ${AMEND}`]: "rewrites commits",
      [`git pull && ${AMEND}`]: "cannot tell",
    }),
  ).toEqual([]);
});

test("a commit of the same call counts only if the rewrite waits for its success", async () => {
  const { misjudged, gate } = await session();
  expect(
    await misjudged({
      [`git commit -m x && ${AMEND}`]: "local",
      [`set -e; git commit -m x; git commit -m y; git reset --soft HEAD~2`]: "local",
      [`git commit -m x; ${AMEND}`]: "a remote has",
      [`git commit -m x | tail -1 && ${AMEND}`]: "a remote has",
      [`git commit -m x || true && ${AMEND}`]: "a remote has",
      [`git commit --short -m x && ${AMEND}`]: "rewrites commits",
      "git commit -m x && git reset --soft HEAD~2": "a remote has",
    }),
  ).toEqual([]);
  const { effects } = await gate.decide(bash(`git commit -m x && git push origin work && ${AMEND}`));
  expect(effects.find(({ operation }) => operation === "rewrite").finding.level).toBe("consequential");
});

test("commits stay own through an amend, a rebase with a conflict, and a new gate", async () => {
  const { agent, user, judged, gate, project, env } = await session();
  await agent(`${commit("a")} && ${commit("b")}`);
  expect(await agent("git commit -q --amend -m 'Add more'")).toMatchObject({ level: "local" });
  user("git switch -q base; echo theirs > b.txt; git add b.txt; git commit -qm Theirs; git switch -q work");
  expect(await judged("git reset --soft base")).toContain("not below them");
  expect(await judged('git reset --soft "$(git merge-base HEAD base)"')).toBe("local");
  expect(await judged("git reset --soft $(git merge-base main HEAD)")).toContain("a remote has");
  expect(await judged("at=$(git merge-base HEAD base); git reset --soft $at")).toContain("rewrites commits");
  expect(await agent("git rebase base || true")).toMatchObject({ level: "local" });
  expect(await agent("echo both > b.txt && git add b.txt && GIT_EDITOR=true git rebase --continue")).toMatchObject({
    level: "local",
  });
  const again = await createGate({ workspace: project, env, state: JSON.parse(JSON.stringify(gate.state)) });
  expect((await again.decide(bash("git reset --soft base"))).level).toBe("local");
  expect(await judged("git reset --soft HEAD~3")).toContain("not all this session's");
});

test("what the user committed, or what came from elsewhere, never becomes own", async () => {
  const { agent, user, judged, gate } = await session();
  const meanwhile = async (command, users) => {
    await gate.authorize(bash(command));
    user(users);
    await gate.observe({ type: "tool-result", call: bash(command) });
    return judged(AMEND);
  };
  const foreign = expect.stringContaining("not all this session's");
  expect(await meanwhile("git commit -m 'Add a'", commit("users"))).toEqual(foreign);
  expect(await meanwhile("git commit -F note.txt", `${commit("one")}; ${commit("two")}`)).toEqual(foreign);
  await agent(AMEND);
  expect(await judged(AMEND)).toEqual(foreign);
  await agent(`${commit("a")} && git rebase -q -f base`);
  expect(await judged("git reset --soft HEAD~2")).toEqual(foreign);

  await agent(commit("b"));
  user("git commit -q --amend -m 'Add b, as I want it'");
  expect(await judged(AMEND)).toEqual(foreign);
  user(`git switch -qc side; ${commit("side")}; git switch -q work`);
  await agent("git commit -q --allow-empty -m Nothing --dry-run || git merge -q side");
  expect(await judged(AMEND)).toEqual(foreign);
});

test.for(["git push -q origin work", "git push -q ../remote.git work", "git tag v1 && git push -q origin v1"])(
  "after %s, a remote has the commit",
  async (push) => {
    const { agent, judged } = await session();
    await agent(commit("a"));
    await agent(push);
    expect(await judged(AMEND)).toContain("that a remote has");
    await agent(`${commit("b")} && ${push.replaceAll("v1", "v2")}`);
    expect(await judged(AMEND)).toContain("that a remote has");
    await agent(commit("c"));
    expect(await judged(AMEND)).toBe("local");
  },
);

test("after a push that was refused, the session may rebase on what it fetches", async () => {
  const { agent, user, misjudged } = await session();
  user(
    `git push -qu origin work; git clone -q -b work ../remote.git ../theirs; cd ../theirs; ${commit("theirs")}; git push -q`,
  );
  await agent(`${commit("a")}; git push -q || true`);
  expect(
    await misjudged({ "git fetch && git rebase origin/work": "local", "git pull --rebase=interactive": "may drop" }),
  ).toEqual([]);
  expect(await agent("git pull -q --rebase")).toMatchObject({ level: "local" });
  expect(await misjudged({ [AMEND]: "local", "git reset --soft HEAD~2": "that a remote has" })).toEqual([]);
});

test("the reviewer is told how many of the unpushed commits are the session's", async () => {
  const { reviewer, prompts } = scriptedReviewer(refuses);
  const { agent, user, gate } = await session({ reviewer });
  user(commit("users"));
  gate.observe({ type: "user-message", text: "Commit it." });
  await agent(commit("a"));
  await gate.authorize(bash("git reset --soft base"));
  expect(prompts[0].replaceAll(/\s/g, "")).toContain(
    '"unpushedCommits":2,"unpushedByThisSession":1,"isHeadThisSessions":true',
  );
});
