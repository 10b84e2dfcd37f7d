import type { Spec } from "../../specs/spec.ts";

/** Programs of which a spec says only that commands can be typed into them, or given to them. */
export const prompts: readonly Spec[] = [
  { names: "ipython ipython3 irb pry R ghci erl jshell", traits: ["interpreter", "repl"], onlyTraits: true },
  { names: "eval exec command builtin source .", traits: ["wrapper"], onlyTraits: true },
  { names: "script", traits: ["repl"], onlyTraits: true },
  { names: "vi vim nvi nvim view ex ed nano emacs", traits: ["console"], onlyTraits: true },
  { names: "most info", traits: ["pager"], onlyTraits: true },
];
