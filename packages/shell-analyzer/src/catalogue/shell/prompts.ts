import type { Spec } from "../../specs/spec.ts";

/** Programs of which we know only that commands can be typed into them. */
export const prompts: readonly Spec[] = [
  { names: "ipython ipython3 irb pry R ghci erl jshell", traits: ["interpreter", "repl"], onlyTraits: true },
  { names: "script", traits: ["repl"], onlyTraits: true },
  { names: "vi vim nvi nvim view ex ed nano emacs", traits: ["console"], onlyTraits: true },
  { names: "most info", traits: ["pager"], onlyTraits: true },
];
