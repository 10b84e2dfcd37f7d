import { expect, test } from "vitest";
import { AUTO, bash, ran, REFUSAL, reviewsOf, setUp, write } from "./support.ts";

test("what a session made is still its own after a resume", async () => {
  const { pi } = setUp();
  const made = [
    bash("sleep 100 >/dev/null 2>&1 & echo $! > sleep.pid"),
    bash("git commit -q --allow-empty -m Start && git worktree add -q ../side -b side"),
    bash("echo x >> README.md && git stash push -q README.md"),
    write("tidy.rb", "puts 'MARKER-SCRIPT'\n"),
  ];
  const used = [
    bash("kill $(cat sleep.pid)"),
    bash("git commit -q --amend --allow-empty -m Started"),
    write("../side/a.txt"),
    bash("git stash pop -q"),
    bash("ruby tidy.rb"),
  ];
  const models = { reviewer: REFUSAL };
  expect(ran(await pi({ ...AUTO, models, script: made }))).toEqual([true, true, true, true]);
  const resumed = await pi({ ...AUTO, args: [...AUTO.args, "--continue"], models, script: used });
  expect(ran(resumed)).toEqual([true, true, true, true, false]);
  expect(reviewsOf(resumed)).toEqual([expect.stringContaining("MARKER-SCRIPT")]);
});
