import { join } from "node:path";
import { hasTmux, openTerminal, PI_CLI, prepareHome, REPOSITORY, startProvider, type Step } from "@piexis/testing";
import { beforeEach, onTestFinished } from "vitest";
import type { setUp } from "./support.ts";

/** The line of keys, which a dialog shows once it takes them. */
export const READY = "Enter confirm";

export const needTmux = (): void => beforeEach(({ skip }) => skip(!hasTmux(), "tmux is not installed"));

/** The first line of each of a dialog's places, after its number: the arrow or a blank, a blank, and its label. */
export const placesOn = (screen: string): string[] =>
  Array.from(screen.matchAll(/^ [0-9] ([→ ] \S.*)$/gm), ([, place = ""]) => place.trimEnd());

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

  async function moveAndConfirm(label: string): Promise<void> {
    const screen = await terminal.waitFor(READY);
    const places = placesOn(screen);
    const wanted = places.findIndex((place) => place.startsWith(label, 2));
    if (wanted < 0) throw new Error(`No choice starts with "${label}":\n${screen}`);
    const steps = wanted - places.findIndex((place) => place.startsWith("→"));
    for (let step = 0; step < Math.abs(steps); step++) await terminal.press(steps > 0 ? "Down" : "Up");
    await terminal.waitFor(`→ ${label}`);
    await terminal.press("Enter");
  }

  return {
    ...terminal,
    /** All that the model was last sent. */
    sent: () => JSON.stringify(provider.requests.at(-1)?.messages),
    /** Moves to the choice that starts with `label`, by way of "More" if need be, and confirms it. */
    async choose(label: string): Promise<void> {
      if (!placesOn(await terminal.waitFor(READY)).some((place) => place.startsWith(label, 2))) {
        await moveAndConfirm("More choices");
        await terminal.waitFor("→ Deny and tell");
      }
      await moveAndConfirm(label);
    },
  };
}
