import { type Machine, writeTree } from "@piexis/testing";

/** The body of an extension. After `/arm`, it kills Pi with SIGKILL as soon as there is a file at `path`. */
export const killerAt = (path: string): string => `
  const watch = () => (fs.existsSync(${JSON.stringify(path)}) ? process.kill(process.pid, "SIGKILL") : setImmediate(watch));
  pi.registerCommand("arm", { handler: () => void watch() });`;

/** Gives the project an `npm test` that works in a worktree, which has no `node_modules`. */
export function commitTests({ write, git, home }: Machine): void {
  write({ "package.json": JSON.stringify({ scripts: { test: "node check.js" } }), "check.js": "" });
  writeTree(home, { ".npmrc": "update-notifier=false\n" });
  git("add", "package.json", "check.js");
  git("commit", "-qm", "Add a test");
}
