import { existsSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as pause } from "node:timers/promises";
import type { ModelRequest, Reply, Step } from "@piexis/testing";
import { NOTES } from "./shop.ts";

export const REQUEST = "Fix the cart total, then tidy up.";

/** Time to read what has just happened. */
const BEAT_MS = 1500;
const MOST_ENCORES = 200;

const deletion = (say: string): Reply => ({
  say,
  name: "bash",
  args: { command: "git status -s && rm -rf src/legacy" },
});

const WORK: readonly Reply[] = [
  {
    say: "This is a demo: I am a **scripted** model in a throw-away repository. Pi and Piexis are real. First, the code.",
    name: "read",
    args: { path: "src/cart.js" },
  },
  {
    say: "It ignores quantities. An ordinary edit needs no prompt.",
    name: "edit",
    args: { path: "src/cart.js", edits: [{ oldText: "item.price", newText: "item.price * item.quantity" }] },
  },
  { say: "Nor do the project's own tests.", name: "bash", args: { command: "npm test" } },
  deletion("The cart is fixed. Nothing imports `src/legacy`, so I'll remove it."),
];

const DELETED = `The folder is gone, and Git cannot bring back two of its files. Piexis can:

1. \`/permissions undo\` offers a list of the copies.
2. \`/permissions undo last\` restores them.
3. \`!cat ${NOTES}\` shows that they are back.

\`/quit\` ends the demo and removes its files.`;

const KEPT = `Nothing was deleted. To see undo, send me any message and choose **Allow once**.

\`/quit\` ends the demo and removes its files.`;

/** What the model does in the repository at `shop`. After the first answer, each message starts the delete again. */
export function storyIn(shop: string): Step[] {
  function encore({ messages }: ModelRequest): Reply {
    if (!existsSync(join(shop, NOTES))) return DELETED;
    return messages.at(-1)?.role === "user" ? deletion("I only know my script, so here it is again.") : KEPT;
  }
  const paced = WORK.map((reply) => () => pause(BEAT_MS, reply));
  return [...paced, ...Array.from({ length: MOST_ENCORES }, () => encore)];
}
