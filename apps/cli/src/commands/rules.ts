import { describeRule, type Gate, parseRule, type Rule, type StandingRule } from "@piexis/core";
import { count, messageOf, printable } from "@piexis/shared";
import { EXIT, oneOf, parse, UsageError } from "../cli.ts";
import { describeProblem, localGate, reportProblems } from "../local-gate.ts";
import { dim, jsonLine, print, showVerdict } from "../terminal.ts";

export const USAGE = `Usage: piexis rules list [--json]
       piexis rules add allow|ask|deny [fields] [--everywhere]
       piexis rules add JSON
       piexis rules remove ID
       piexis rules check

list     Your rules, this repository's rules and the learned denials, with their ids
add      Adds a rule for this project, or with --everywhere for all. JSON is saved as it is given
remove   Removes one of your rules, or a learned denial
check    Reports bad lines and unknown keys in the rule, profile and configuration files

Fields: --command PATTERN  --tool NAME  --effect KIND  --path GLOB  --host NAME
        --level LEVEL (allow only)  --class security|policy (deny only)  --reason TEXT  --danger TEXT

  piexis rules add allow --command 'cargo nextest *'
  piexis rules add deny --command 'npm *' --class policy --reason 'This project uses pnpm.'

Exit codes: ${EXIT.ok} done, ${EXIT.failed} failed or problems found, ${EXIT.usage} bad usage.
`;

/** A rule with none of these would match every call. */
const CONDITIONS = ["command", "tool", "effect", "path", "host", "level"];
const FIELDS = Object.fromEntries(
  [...CONDITIONS, "reason", "class", "danger"].map((name) => [name, { type: "string" }]),
);
const OPTIONS = { ...FIELDS, json: { type: "boolean" }, everywhere: { type: "boolean" } } as const;

const showRule = ({ id, rule, source }: StandingRule) =>
  `${id}  ${showVerdict(rule.action, 6)}${printable(describeRule(rule).replace(/^\w+ /, ""))}${source === "user" ? "" : dim(` (${source})`)}\n`;

async function list(gate: Gate, json: boolean): Promise<void> {
  const { rules, unconfirmed } = await reportProblems(gate);
  await print(rules.map(json ? jsonLine : showRule).join("") || (json ? "" : "There are no rules.\n"));
  if (!json)
    for (const { description } of unconfirmed) console.log(`Not confirmed, so not in force: ${printable(description)}`);
}

/** Why a field of a new rule would not do what it seems to. */
function idleField({ action, level, effect, path, class: kind }: Rule): string | undefined {
  if (action !== "deny" && kind !== undefined) return `Only a deny has a class, so this ${action} would ignore it.`;
  if (action !== "allow") return level && `"level" narrows only an allow, so this ${action} would hold at every level.`;
  if (effect === "opaque") return "No allow covers what is opaque.";
  if (level === "floor" || level === "catastrophic" || (level === "restricted" && path === undefined))
    return `No allow reaches the ${level} level, so this one would cover all that is below it.`;
  return undefined;
}

async function ruleFrom(word: string, fields: object, project: string | undefined) {
  const isJson = word.trimStart().startsWith("{");
  const hasFields = Object.keys(fields).length > 0;
  if (isJson && hasFields) throw new UsageError("Give a rule as JSON or as fields, not as both.");
  if (!isJson && !CONDITIONS.some((field) => field in fields))
    throw new UsageError("Say what the rule matches, such as --command 'git push *'.");
  try {
    const rule = await parseRule(isJson ? JSON.parse(word) : { action: word, ...fields, ...(project && { project }) });
    const idle = idleField(rule);
    if (idle) throw new Error(idle);
    return rule;
  } catch (error) {
    throw new UsageError(`${error instanceof SyntaxError ? "That is not valid JSON: " : ""}${messageOf(error)}`);
  }
}

async function check(gate: Gate): Promise<number> {
  const { problems, rules } = await gate.store.load();
  for (const problem of problems) console.log(describeProblem(problem));
  console.log(`${count(rules.length, "rule")}, ${count(problems.length, "problem")}.`);
  if (problems.some(({ mayHideDeny }) => mayHideDeny))
    console.log("Until that is fixed, only reads run unasked, and none that it may have denied.");
  return problems.length === 0 ? EXIT.ok : EXIT.failed;
}

export async function run(args: string[]): Promise<number | void> {
  const parsed = parse(args, OPTIONS);
  const { json = false, everywhere, ...fields } = parsed.values;
  const [name = "list", ...operands] = parsed.positionals;
  const verb = oneOf("rules command", name, ["list", "add", "remove", "check"] as const);
  const wanted = verb === "add" || verb === "remove" ? 1 : 0;
  if (verb === "add" && operands.length > wanted)
    throw new UsageError("Name what the rule matches with a field, as in: piexis rules add allow --command 'npm test'");
  if (operands.length !== wanted)
    throw new UsageError(`"rules ${verb}" takes ${count(wanted, "argument")}, not ${operands.length}.`);
  if (verb !== "add" && (everywhere || Object.keys(fields).length > 0))
    throw new UsageError('Only "rules add" takes fields.');
  const [operand = ""] = operands;

  // A configuration that names a missing profile must not keep the user from looking at their files.
  const gate = await localGate({ profile: "standard" });
  switch (verb) {
    case "list":
      return list(gate, json);
    case "check":
      return check(gate);
    case "add": {
      const rule = await ruleFrom(operand, fields, everywhere ? undefined : gate.where.project);
      const before = (await gate.store.load()).rules.filter(({ source }) => source === "user");
      const saved = await gate.store.addRules([rule]);
      if (before.some(({ id }) => id === saved[0]?.id)) console.error("piexis: That rule exists already.");
      return print(saved.map(json ? jsonLine : showRule).join(""));
    }
    case "remove":
      if (!(await gate.store.removeRule(operand)))
        throw new Error(`You have no rule with the id "${operand}". See "piexis rules list".`);
      console.log(`Removed ${printable(operand)}.`);
  }
}
