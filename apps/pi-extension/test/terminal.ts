import { join } from "node:path";
import { hasTmux, openTerminal, PI_CLI, prepareHome, REPOSITORY, startProvider, type Step } from "@piexis/testing";
import { beforeEach, onTestFinished } from "vitest";
import type { setUp } from "./support.ts";

/** The line of keys, which a dialog shows once it takes them. */
export const READY = "Enter confirm";

export const needTmux = (): void => beforeEach(({ skip }) => skip(!hasTmux(), "tmux is not installed"));

interface Options {
  readonly script?: readonly Step[];
  readonly args?: readonly string[];
  readonly settings?: object;
  readonly extensions?: readonly string[];
}

/** The real Pi in an 80x24 terminal, closed when the test ends. */
export async function openPi(machine: ReturnType<typeof setUp>, options: Options = {}) {
  const { script, args = [], settings, extensions = [REPOSITORY] } = options;
  const provider = await startProvider({ script });
  onTestFinished(provider.close);
  const { env } = prepareHome(join(machine.root, "pi"), {
    provider,
    settings: { quietStartup: "header", ...settings },
  });
  const command = [process.execPath, PI_CLI, ...extensions.flatMap((path) => ["-e", path]), ...args];
  const terminal = await openTerminal({ command, cwd: machine.project, env: { ...env, ...machine.env } });
  onTestFinished(terminal.close);

  return {
    ...terminal,
    /** All that the model was last sent. */
    sent: () => JSON.stringify(provider.requests.at(-1)?.messages),
    /** Moves down to the choice that starts with `label`, and confirms it. */
    async choose(label: string): Promise<void> {
      const lines = (await terminal.waitFor(READY))
        .split("\n")
        .filter((line) => /^ [→ ] (?:Allow|Always|Deny)/.test(line));
      const steps =
        lines.findIndex((line) => line.startsWith(label, 3)) - lines.findIndex((line) => line.includes("→"));
      for (let step = 0; step < Math.abs(steps); step++) await terminal.press(steps > 0 ? "Down" : "Up");
      await terminal.waitFor(`→ ${label}`);
      await terminal.press("Enter");
    },
  };
}
