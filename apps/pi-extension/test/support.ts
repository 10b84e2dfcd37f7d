import { existsSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import {
  createFixture,
  type Dialog,
  type ModelRequest,
  type PiOptions,
  type PiResult,
  runPi,
  type ScriptedCall,
  writeTree,
} from "@piexis/testing";
import { onTestFinished } from "vitest";

export const bash = (command: string): ScriptedCall => ({ name: "bash", args: { command } });
export const read = (path: string): ScriptedCall => ({ name: "read", args: { path } });
export const write = (path: string, content = "text\n"): ScriptedCall => ({ name: "write", args: { path, content } });

/** Picks the first choice that starts with `label`, and fails the test if there is none. */
export function pick({ title, options = [] }: Dialog, label: string): string {
  const found = options.find((option) => option.startsWith(label));
  if (found === undefined) throw new Error(`No "${label}" among ${JSON.stringify(options)} for: ${title}`);
  return found;
}

/** Answers the dialogs in turn: a label to pick, text to type, or a confirmation. Later ones are dismissed. */
export function answering(...answers: (string | boolean | undefined)[]): PiOptions["onDialog"] {
  return (dialog) => {
    const answer = answers.shift();
    return dialog.method === "select" && typeof answer === "string" ? pick(dialog, answer) : answer;
  };
}

/** For each tool call in turn, whether it ran without an error. */
export const ran = ({ toolResults }: Pick<PiResult, "toolResults">): boolean[] =>
  toolResults.map(({ isError }) => !isError);

export const reviewsOf = ({ requests }: PiResult): string[] =>
  requests.filter(({ model }) => model === "reviewer").map((request) => JSON.stringify(request));

/** A reviewer that allows whatever it is shown, citing the newest message. */
export function allowAll(request: ModelRequest): string {
  const newest = JSON.stringify(request.messages.at(-1))
    .match(/\bu\d+\b/g)
    ?.at(-1);
  return JSON.stringify({
    verdict: "allow",
    category: "external-filesystem",
    evidence: [newest],
    reason: "Asked for.",
  });
}

export const REFUSAL = JSON.stringify({
  verdict: "deny",
  category: "ambiguous",
  evidence: [],
  reason: "Not asked for.",
});

export const AUTO = { args: ["--permission-mode", "auto"], env: { PI_PERMISSION_CLASSIFIER: "scripted/reviewer" } };

interface Entry {
  readonly type: string;
  readonly customType?: string;
  readonly data?: Readonly<Record<string, unknown>>;
}

/** A throw-away machine with a repository on it, removed when the test ends. */
export function setUp() {
  const machine = createFixture();
  onTestFinished(machine.remove);
  const { project, home, root } = machine;
  const piRoot = join(root, "pi");

  function sessionFile(): string {
    const folder = join(piRoot, "agent/sessions");
    const files = readdirSync(folder, { recursive: true, encoding: "utf8" }).filter((name) => name.endsWith(".jsonl"));
    return join(folder, files.toSorted().at(-1) ?? "");
  }

  return {
    ...machine,
    sessionFile,
    /** Each run is a new Pi process with the same home, so `--continue` resumes the last. */
    pi: (options: Partial<PiOptions>) =>
      runPi({ cwd: project, root: piRoot, ...options, env: { ...machine.env, ...options.env } }),
    /** Paths are relative to the project, or start with `~/`. */
    has: (path: string) => existsSync(path.startsWith("~/") ? join(home, path.slice(2)) : join(project, path)),
    text: (path: string) => readFileSync(join(project, path), "utf8"),
    rules: (...rules: object[]) => writeTree(home, { ".piexis/rules.jsonl": jsonLines(rules) }),
    config: (config: object) => writeTree(home, { ".piexis/config.json": JSON.stringify(config) }),
    /** Writes another extension, given the body of its factory. */
    extension: (name: string, body: string): string => {
      const path = join(root, `${name}.mjs`);
      writeFileSync(path, `import * as fs from "node:fs";\nexport default function (pi) {\n${body}\n}\n`);
      return path;
    },
    entries: () =>
      readFileSync(sessionFile(), "utf8")
        .trim()
        .split("\n")
        .map((line) => JSON.parse(line) as Entry),
  };
}

export const jsonLines = (values: readonly object[]): string =>
  values.map((value) => `${JSON.stringify(value)}\n`).join("");

/** The body of an extension with `/back`, which returns to just before the last user message. */
export const GO_BACK = `pi.registerCommand("back", { handler: (_args, ctx) =>
  ctx.navigateTree(ctx.sessionManager.getBranch().findLast((entry) => entry.message?.role === "user").id) });`;
