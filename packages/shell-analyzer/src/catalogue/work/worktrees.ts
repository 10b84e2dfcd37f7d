import type { Behaviour, Spec } from "../../specs/spec.ts";
import { each, REPORTS } from "../shared.ts";

/** Asks the repository, as `git worktree list` and `git log` do. */
const looks = (options = ""): Behaviour => ({ options, effects: (call) => call.list(".") });

/** Managers of worktrees and of stacked branches. All but their queries run hooks, move branches or push. */
export const worktrees: readonly Spec[] = [
  {
    names: "wt wtp gwq git-gtr git-wt phantom workmux",
    subcommands: {
      "list|ls": looks("--format= --json --porcelain --names --branches --remotes -v|--verbose -q|--quiet"),
      version: REPORTS,
    },
    examples: { "wt list --format=json": ["list ."], "wt remove fix": ["unknown"], "gwq list --json": ["list ."] },
  },
  {
    names: "gt",
    options: "--no-interactive -q|--quiet",
    subcommands: {
      "log|l": looks("-s|--stack -a|--all -r|--reverse -u|--show-untracked -n|--steps= --classic"),
      ...each("ls ll parent children state", looks("-s|--stack -a|--all -r|--reverse")),
      info: looks("-b|--body -s|--stat"),
      trunk: looks("-a|--all"),
      "submit|s|ss": {
        otherOptions: "checked",
        options: "--publish",
        does: "send",
        note: "pushes a stack of branches by force",
      },
    },
    examples: {
      "gt log short": ["list ."],
      "gt submit --stack": ["send ?"],
      "gt sync": ["unknown"],
      "gt info --diff": ["list .", "unknown"],
    },
  },
];
