import { createGate, findWorkspace, type Gate, type GateOptions, type Problem, type Standing } from "@piexis/core";
import { printable } from "@piexis/shared";

/** The project of the current directory. */
export function localProject(): string {
  try {
    return findWorkspace(process.cwd());
  } catch (cause) {
    throw new Error("The current directory no longer exists. Change to one that does.", { cause });
  }
}

/** A gate for the project of the current directory. */
export const localGate = async (options: Omit<GateOptions, "workspace"> = {}): Promise<Gate> =>
  createGate({
    workspace: localProject(),
    host: { name: "cli", notify: ({ text }) => console.error(`piexis: ${text}`) },
    ...options,
  });

export const describeProblem = ({ file, line, cause }: Problem): string =>
  printable(`${file}${line === undefined ? "" : `:${line}`}: ${cause}`);

/** Tells of faults in the user's files, on standard error. Gives what is in force. */
export async function reportProblems(gate: Gate): Promise<Standing> {
  const standing = await gate.store.load();
  for (const problem of standing.problems) console.error(`piexis: ${describeProblem(problem)}`);
  return standing;
}
