import { describeRule, type Gate, parseRule, type Rule, type StandingRule } from "@piexis/core";
import { count, messageOf, printable } from "@piexis/shared";
import { EXIT, oneOf, parse, quote, UsageError } from "./usage.ts";
import { describeProblem, type Frontend, reportProblems } from "./frontend.ts";
import { dim, jsonLine, showVerdict } from "./style.ts";

export const usage = ({ program }: Frontend): string => `Usage: ${program} rules list [--json]
       ${program} rules add allow|ask|deny [fields] [--everywhere | --project PATH]
       ${program} rules add JSON
       ${program} rules remove ID
       ${program} rules check

list     Your rules, this repository's rules and the learned denials, with their ids
add      Adds a rule for this project, another one or all. JSON is saved as it is given
remove   Removes one of your rules, or a learned denial
check    Reports bad lines and unknown keys in the rule, profile and configuration files

Fields: --command PATTERN  --tool NAME  --effect KIND  --path GLOB  --host NAME
        --level LEVEL (allow only)  --class security|policy (deny only)  --reason TEXT  --danger TEXT

  ${program} rules add allow --command 'cargo nextest *'
  ${program} rules add deny --command 'npm *' --class policy --reason 'This project uses pnpm.'
`;

/** A rule with none of these would match every call. */
const CONDITIONS = ["command", "tool", "effect", "path", "host", "level"];
const FIELD_NAMES = [...CONDITIONS, "reason", "class", "danger", "project"];
const FIELDS = Object.fromEntries(FIELD_NAMES.map((name) => [name, { type: "string" }]));
const OPTIONS = { ...FIELDS, json: { type: "boolean" }, everywhere: { type: "boolean" } } as const;

/** The command that adds a rule, for a user who is in the project `here`. */
export function addCommand(rule: Rule, { program, wrapsLines }: Frontend, here: string): string {
  const { action, ...fields } = rule;
  const given = Object.entries(fields).filter(([name, value]) => name !== "project" || value !== here);
  const isPlain = given.every(([name, value]) => FIELD_NAMES.includes(name) && !String(value).startsWith("-"));
  // JSON can spell a quote without using one, so the rule stays one word of the shell.
  if (!wrapsLines || !isPlain || !rule.project)
    return `${program} rules add '${JSON.stringify(rule).replaceAll("'", "\\u0027")}'`;
  return [program, "rules add", action, ...given.map(([name, value]) => `--${name} ${quote(String(value))}`)].join(" ");
}

type Files = Pick<Gate, "store">;

const showRule = ({ id, rule, source }: StandingRule) =>
  `${id}  ${showVerdict(rule.action, 6)}${printable(describeRule(rule).replace(/^\w+ /, ""))}${source === "user" ? "" : dim(` (${source})`)}\n`;

async function list(gate: Files, json: boolean, frontend: Frontend): Promise<void> {
  const { rules, unconfirmed } = await reportProblems(gate, frontend);
  await frontend.print(rules.map(json ? jsonLine : showRule).join("") || (json ? "" : "There are no rules.\n"));
  if (!json)
    for (const { description } of unconfirmed)
      await frontend.print(`Not confirmed, so not in force: ${printable(description)}\n`);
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
    const rule = await parseRule(isJson ? JSON.parse(word) : { action: word, ...(project && { project }), ...fields });
    const idle = idleField(rule);
    if (idle) throw new Error(idle);
    return rule;
  } catch (error) {
    throw new UsageError(`${error instanceof SyntaxError ? "That is not valid JSON: " : ""}${messageOf(error)}`);
  }
}

async function check(gate: Files, { print }: Frontend): Promise<number> {
  const { problems, rules } = await gate.store.load();
  for (const problem of problems) await print(`${describeProblem(problem)}\n`);
  await print(`${count(rules.length, "rule")}, ${count(problems.length, "problem")}.\n`);
  if (problems.some(({ mayHideDeny }) => mayHideDeny))
    await print("Until that is fixed, only reads run unasked, and none that it may have denied.\n");
  return problems.length === 0 ? EXIT.ok : EXIT.failed;
}

export async function run(args: string[], frontend: Frontend): Promise<number | void> {
  const { program, print, warn, consent } = frontend;
  const parsed = parse(args, OPTIONS);
  const { json = false, everywhere, ...fields } = parsed.values;
  const [name = "list", ...operands] = parsed.positionals;
  const verb = oneOf("rules command", name, ["list", "add", "remove", "check"] as const);
  const wanted = verb === "add" || verb === "remove" ? 1 : 0;
  if (verb === "add" && operands.length > wanted)
    throw new UsageError(
      `Name what the rule matches with a field, as in: ${program} rules add allow --command 'npm test'`,
    );
  if (operands.length !== wanted)
    throw new UsageError(`"rules ${verb}" takes ${count(wanted, "argument")}, not ${operands.length}.`);
  if (verb !== "add" && (everywhere || Object.keys(fields).length > 0))
    throw new UsageError('Only "rules add" takes fields.');
  if (everywhere && "project" in fields) throw new UsageError("Give --everywhere or --project, not both.");
  const [operand = ""] = operands;

  const gate = await frontend.files();
  switch (verb) {
    case "list":
      return list(gate, json, frontend);
    case "check":
      return check(gate, frontend);
    case "add": {
      const rule = await ruleFrom(operand, fields, everywhere ? undefined : gate.where.project);
      if (rule.action !== "deny") await consent?.("Save this rule?", describeRule(rule));
      const before = (await gate.store.load()).rules.filter(({ source }) => source === "user");
      const saved = await gate.store.addRules([rule]);
      if (before.some(({ id }) => id === saved[0]?.id)) warn("That rule exists already.");
      return print(saved.map(json ? jsonLine : showRule).join(""));
    }
    case "remove": {
      const found = (await gate.store.load()).rules.find(({ id, source }) => id === operand && source !== "repository");
      if (found && found.rule.action !== "allow") await consent?.("Remove this rule?", describeRule(found.rule));
      if (!(await gate.store.removeRule(operand)))
        throw new Error(`You have no rule with the id "${operand}". See "${program} rules list".`);
      return print(`Removed ${printable(operand)}.\n`);
    }
  }
}
