import { createGate, findWorkspace, type Gate, type GateOptions } from "@piexis/core";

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
