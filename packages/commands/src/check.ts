import { resolve } from "node:path";
import { type Decision, failure, type Gate, MODES, type ToolCall } from "@piexis/core";
import { isFields, linesOf, messageOf } from "@piexis/shared";
import { EXIT, oneOf, parse, quote, UsageError } from "./usage.ts";
import { type Frontend, reportProblems } from "./frontend.ts";
import { decisionJson, showDecision } from "./show-decision.ts";
import { jsonLine } from "./style.ts";

/** Only a shell has quoted the command, and has an exit code and an input. */
export const usage = ({ program, input }: Frontend): string => `Usage: ${program} check [options] -- COMMAND
${input ? `       ${program} check [options] --batch\n` : ""}
Explains how a Bash command would be judged in the current directory. Nothing is run.
${input ? "Give the command as one quoted word. Several words are taken as a program and its arguments.\n" : ""}
  --mode MODE      ${MODES.join(", ")}
  --profile NAME   standard, trusted, focused, cautious, locked, or one of your own
  --json           Print the decision as one line of JSON
${input ? SHELL_OPTIONS : ""}`;

const SHELL_OPTIONS = `  --exit-code      Exit ${EXIT.held} if the verdict is ask or review, and ${EXIT.denied} if it is deny
  --batch          Read one call a line, {"tool":"bash","input":{"command":"ls"}}, and write one decision
                   a line. Each is judged alone. A bad line gets a deny, and blank lines are skipped
`;

const OPTIONS = {
  mode: { type: "string" },
  profile: { type: "string" },
  json: { type: "boolean" },
  batch: { type: "boolean" },
  "exit-code": { type: "boolean" },
} as const;

const EXIT_FOR = { allow: EXIT.ok, review: EXIT.held, ask: EXIT.held, deny: EXIT.denied };

/** Takes only the public fields: what a host knows about a tool cannot come from a file. */
function parseCall(line: string, directory: string): ToolCall {
  const value: unknown = JSON.parse(line);
  if (!isFields(value)) throw new Error("a call is an object");
  const { tool, input, cwd = "." } = value;
  if (typeof tool !== "string") throw new Error('a call needs "tool" as a string');
  if (typeof cwd !== "string") throw new Error('"cwd" must be a string');
  return { tool, input, cwd: cwd === "." ? directory : resolve(directory, cwd) };
}

async function batch(gate: Gate, { cwd, input, print }: Frontend): Promise<void> {
  if (!input) throw new UsageError("--batch needs a standard input, and there is none here.");
  const directory = cwd();
  let number = 0;
  for await (const lines of linesOf(input())) {
    let output = "";
    for (const line of lines) {
      number++;
      if (line.trim() === "") continue;
      let decision: Decision;
      try {
        decision = await gate.decide(parseCall(line, directory));
      } catch (error) {
        decision = failure(`line ${number}: ${messageOf(error)}`);
      }
      output += jsonLine(decisionJson(decision));
    }
    await print(output);
  }
}

export async function run(args: string[], frontend: Frontend): Promise<number | void> {
  const { values, positionals: words } = parse(args, OPTIONS);
  if (values.batch && words.length > 0)
    throw new UsageError("--batch reads its calls from standard input, and takes no command.");
  if (!values.batch && words.join("").trim() === "") throw new UsageError("Give a command to judge, after --.");

  const gate = await frontend.gate({
    mode: values.mode === undefined ? undefined : oneOf("mode", values.mode, MODES),
    profile: await profileFor(values.profile, frontend),
  });
  await reportProblems(gate, frontend);
  if (values.batch) return batch(gate, frontend);
  const command = words.length === 1 ? words.join("") : words.map(quote).join(" ");
  const decision = await gate.decide({ tool: "bash", input: { command }, cwd: frontend.cwd() });
  await frontend.print(values.json ? jsonLine(decisionJson(decision)) : showDecision(decision, gate));
  return values["exit-code"] ? EXIT_FOR[decision.verdict] : EXIT.ok;
}

async function profileFor(name: string | undefined, { files }: Frontend): Promise<string | undefined> {
  if (name === undefined) return undefined;
  const { profiles } = await (await files()).store.load();
  return oneOf("profile", name, Object.keys(profiles));
}
