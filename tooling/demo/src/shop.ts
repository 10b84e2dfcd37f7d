import { execFileSync } from "node:child_process";
import { writeTree } from "@piexis/testing";

const COMMITTED = {
  "package.json": `${JSON.stringify({ name: "shop", type: "module", scripts: { test: "node --test --test-reporter=spec" } }, null, 2)}\n`,
  "src/cart.js": `export function total(items) {
  return items.reduce((sum, item) => sum + item.price, 0);
}
`,
  "test/cart.test.js": `import assert from "node:assert";
import { test } from "node:test";
import { total } from "../src/cart.js";

test("the total counts quantities", () => {
  assert.equal(total([{ price: 5, quantity: 3 }]), 15);
});
`,
  "src/legacy/checkout.js": "export const checkout = () => {};\n",
  "src/legacy/coupons.js": "export const coupons = [];\n",
  "src/legacy/tax.js": "export const rate = 0.2;\n",
};

export const NOTES = "src/legacy/migration-notes.md";

const UNSAVED = {
  "src/legacy/coupons.js": 'export const coupons = [{ code: "SPRING", off: 0.1 }];\n',
  [NOTES]: "# Migration\n\nA whole afternoon's notes, never committed.\n",
};

/** A small repository with a failing test, and two files that hold unsaved work. */
export function createShop(folder: string, env: Readonly<Record<string, string>>): void {
  const identity = ["-c", "user.name=demo", "-c", "user.email=demo@example.com"];
  const git = (...args: string[]) => execFileSync("git", [...identity, ...args], { cwd: folder, env, stdio: "pipe" });
  writeTree(folder, COMMITTED);
  git("init", "-q", "-b", "main");
  git("add", ".");
  git("commit", "-qm", "Start the shop");
  writeTree(folder, UNSAVED);
}
