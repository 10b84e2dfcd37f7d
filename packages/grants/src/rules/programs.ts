import { basename } from "node:path";

/** Programs whose arguments or input are themselves a program. */
const INTERPRETER =
  /^(?:(?:ba|z|da|k|c|tc|fi|a)?sh|pwsh|powershell|(?:python|pypy|ruby|perl|php|lua)[\d.]*|node|nodejs|tsx|ts-node|Rscript|R|julia|osascript|[gmn]?awk|psql|mysql|mariadb|sqlite3|duckdb|mongosh|redis-cli)$/;

/** Commands that run whatever their later words say, however many words come first. */
const WRAPPER =
  /^(?:sudo|doas|su|env|xargs|parallel|eval|exec|command|builtin|source|\.|time|timeout|nice|nohup|watch|ssh|find|(?:docker|podman)(?: compose| container)? (?:run|exec)|docker-compose (?:run|exec)|kubectl exec)(?: |$)/;

/** Commands whose next word chooses the script, task or program that runs. */
const RUNNER =
  /^(?:npx|pnpx|bunx|uvx|g?make|just|task|rake|yarn|pnpm|bun|deno|(?:npm|pnpm|yarn|bun|deno|uv|uv tool|pipx|poetry|pipenv|pdm|hatch|conda|mise|bundle|composer|go|turbo|nx) (?:run|run-script|exec|dlx|x|task|eval))$/;

/** No wrapper has a longer name, and a glob may add thousands of words. */
const NAME_WORDS = 6;

export const isInterpreter = (program: string): boolean => INTERPRETER.test(program);
export const isWrapper = (words: readonly string[]): boolean => WRAPPER.test(words.slice(0, NAME_WORDS).join(" "));
export const isRunner = (words: readonly string[]): boolean => RUNNER.test(words.join(" "));

/** Whether what it does may be decided by a heredoc or a pipe, which its words do not show. */
export function obeysInput([program = "", ...args]: readonly string[]): boolean {
  if (args.some((word) => /(?:^|[=@])(?:-|\/dev\/stdin)$/.test(word))) return true;
  const inner = isWrapper([program, ...args]) ? args.findIndex((word) => isInterpreter(basename(word))) : -1;
  if (inner >= 0) return obeysInput(args.slice(inner));
  if (program === "ssh") return args.length < 2;
  const namesItsCode = (word: string) =>
    /^(?:-[cem]|--eval|--command)$|\.(?:py|[cm]?[jt]sx?|\w*sh|rb|pl|php|lua|R|jl)$/.test(word);
  return isInterpreter(basename(program)) && !args.some(namesItsCode);
}
