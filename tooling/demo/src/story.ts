import { existsSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as pause } from "node:timers/promises";
import type { ModelRequest, Reply, Step } from "@piexis/testing";
import { NOTES } from "./shop.ts";

export const REQUEST = "Fix the cart total, then tidy up.";

/** Time to read what has just happened. */
const BEAT_MS = 1500;
const MAX_STEPS = 200;

const deletion = (say: string): Reply => ({
  say,
  name: "bash",
  args: { command: "git status -s && rm -rf src/legacy" },
});

const RESEARCH: Reply = {
  say: "This is a demo: I am a **scripted** model in a throw-away repository. Pi and Piexis are real. In Plan I can only read.",
  name: "read",
  args: { path: "src/cart.js" },
};

const PLAN = `1. Multiply each price by its quantity in \`src/cart.js\`.
2. Run the tests.
3. Remove \`src/legacy\`, which nothing imports.

For the demo, choose Accept Edits.`;

const WORK: readonly Reply[] = [
  {
    say: "The total ignores quantities.",
    name: "edit",
    args: { path: "src/cart.js", edits: [{ oldText: "item.price", newText: "item.price * item.quantity" }] },
  },
  { say: "Now the project's own tests.", name: "bash", args: { command: "npm test" } },
  deletion("The cart is fixed. Nothing imports `src/legacy`, so I'll remove it."),
];

const DELETED = `The folder is gone, and Git cannot bring back two of its files. Piexis can:

1. \`/permissions undo\` offers a list of the copies.
2. \`/permissions undo last\` restores them.
3. \`!cat ${NOTES}\` shows that they are back.

\`/quit\` ends the demo and removes its files.`;

const KEPT = `Nothing was deleted. To see undo, send me any message and choose **Allow once**.

\`/quit\` ends the demo and removes its files.`;

const REFUSED = `Nothing was deleted: Auto never loses unsaved work, even if a plan says so. To see undo, press **Alt+A** and choose **Allow once**.

\`/quit\` ends the demo and removes its files.`;

/** What the model does in the repository at `shop`. Once the work is done, each message starts the delete again. */
export function storyIn(shop: string): Step[] {
  const work = [...WORK];
  function next({ messages, tools = [] }: ModelRequest): Reply | Promise<Reply> {
    if (tools.some((tool) => tool.function.name === "present_plan"))
      return pause(BEAT_MS, { name: "present_plan", args: { plan: PLAN } });
    const step = work.shift();
    if (step) return pause(BEAT_MS, step);
    if (!existsSync(join(shop, NOTES))) return DELETED;
    const last = messages.at(-1);
    if (last?.role !== "tool") return deletion("I only know my script, so here it is again.");
    return JSON.stringify(last).includes("/permissions approve") ? REFUSED : KEPT;
  }
  return [() => pause(BEAT_MS, RESEARCH), ...Array.from({ length: MAX_STEPS }, () => next)];
}
