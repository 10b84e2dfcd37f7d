import type { Analysis, Command, Effect } from "@piexis/shell-analyzer";

/** With nothing to run, these read their program from the terminal. */
const INTERPRETER =
  /^(?:(?:ba|da|a|z|k|c|tc|mk)?sh|fish|nu|pwsh|i?python[\d.]*|pypy3?|node|deno|tsx|ts-node|irb|pry|ruby|perl|php|lua|R|julia|ghci|iex|erl|jshell|script)$/;
/** These always have a prompt from which a shell command can be run. */
const CONSOLE = /^(?:n?vim?|view|ex|ed|nano|emacs|gdb|lldb)$/;
/** So have these, unless their output goes elsewhere. */
const PAGER = /^(?:less|more|most|man|info)$/;
const DEBUGGER = /^--(?:pdb|trace)$/;
const INFORMS = /^(?:-[hvV]|--help|--version)$/;

function opensPrompt(text: string, { words, name, options, span }: Command): boolean {
  const [program = "", ...args] = words;
  if (args.length === 1 && args.every((arg) => INFORMS.test(arg))) return false;
  const [rest = ""] = text.slice(span.start).split(/[\n;]|&&|\|\|/, 1);
  if (PAGER.test(program)) return !/\||(?<!\d)>/.test(rest);
  if (program === "pytest") return args.some((arg) => DEBUGGER.test(arg));
  if (/^git (?:add|checkout|restore|reset|commit|stash)\b/.test(name))
    return options.some((option) => option === "--patch" || option === "--interactive");
  if (!INTERPRETER.test(program) && !CONSOLE.test(program)) return false;
  const isFed = /(?<!\|)\|$/.test(text.slice(0, span.start).trimEnd()) || rest.includes("<");
  return !isFed && (CONSOLE.test(program) || args[0] === "-i" || args.every((arg) => arg.startsWith("-")));
}

/** Where the agent can type into a running command unseen, starting a shell or the like is a way round the gate. */
export const promptsIn = (text: string, { commands }: Analysis): Effect[] =>
  commands
    .filter((command) => opensPrompt(text, command))
    .map((command) => ({
      kind: "privilege",
      note: "opens a prompt, and what is typed there would not be checked",
      command,
      span: command.span,
    }));
