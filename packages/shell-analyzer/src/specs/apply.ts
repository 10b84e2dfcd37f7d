import { perObject } from "@piexis/shared";
import type { Step } from "../bash/step.ts";
import { type Content, UNKNOWN } from "../model/content.ts";
import type { ShellWord } from "../model/word.ts";
import type { SpecCall } from "./call.ts";
import { type GivenOption, type Grammar, optionTable, type Parsed, parseOptions } from "./options.ts";
import type { Behaviour, Spec } from "./spec.ts";

type Subcommands = NonNullable<Behaviour["subcommands"]>;
type OtherOptions = NonNullable<Behaviour["otherOptions"]>;

interface Subcommand {
  readonly name: string;
  readonly behaviour: Behaviour;
}

const byName = perObject((subcommands: Subcommands) => {
  const entries = Object.entries(subcommands).flatMap(([key, entry]) => {
    const names = key.split("|");
    const subcommand = { name: names[0] ?? key, behaviour: typeof entry === "string" ? { does: entry } : entry };
    return names.map((name) => [name, subcommand] as const);
  });
  return new Map<string, Subcommand>(entries);
});

const findSubcommand = ({ subcommands }: Behaviour, word: ShellWord | undefined): Subcommand | undefined =>
  subcommands && word?.literal ? byName(subcommands).get(word.text) : undefined;

function asksForHelp(spec: Spec, { program, words }: SpecCall): boolean {
  const last = words.at(-1);
  if (spec.help === false || !last?.literal || !/^(?:--help|--version|-h)$/.test(last.text)) return false;
  const levels: Behaviour[] = [spec];
  for (const word of words.slice(0, -1)) {
    const next = findSubcommand(levels.at(-1) ?? spec, word)?.behaviour;
    if (!next) return false;
    levels.push(next);
  }
  if (last.text !== "-h") return true;
  const meansHelp = SHORT_HELP.test(program) || (spec.subcommands !== undefined && words.length === 1);
  return meansHelp && !levels.some(mayUseShortHelp);
}

/** These take `-h` for help, after a subcommand too. Elsewhere it may be a host, or go on to a script. */
const SHORT_HELP =
  /^(?:git|gh|glab|npm|deno|cargo|rustup|go|docker|podman|kubectl|helm|terraform|dotnet|uv|pip3?|poetry|mise|brew|bd|node|npx|bunx|uvx|python[\d.]*|ruby|php|perl|rg|fd|jq|yq|g?make|just|curl|wget|pytest|mypy|ruff|black|tsc|tsx|eslint|prettier|vite|vitest|jest|mocha|rustc|gofmt|cmake|ninja|java|shellcheck|shfmt|rspec|rubocop|rake|claude|codex|gemini|pi)$/;

/** An old tool may pass over an option that it does not know, and a wrapper hands it on. */
const mayUseShortHelp = ({ options, leading, does, otherOptions }: Behaviour): boolean =>
  [options, leading].some((notation) => optionTable(notation).has("-h")) ||
  otherOptions === "inert" ||
  /^(?:privilege|process|secret)$/.test(does ?? "");

const NO_GRAMMAR: Grammar = { tables: [], style: undefined, abbreviations: false, stopsAtOperand: false };

/** Reads a command's words by its spec, adds the effects, and gives what it prints. */
export function applySpec(step: Step, call: SpecCall, spec: Spec): Content {
  if (asksForHelp(spec, call)) return UNKNOWN;
  let behaviour: Behaviour = spec;
  let others: OtherOptions = "unknown";
  let grammar: Grammar = NO_GRAMMAR;
  const levels: { readonly parsed: Parsed; readonly policy: OtherOptions }[] = [];

  for (;;) {
    const policy: OtherOptions = behaviour.otherOptions ?? others;
    others = policy;
    grammar = {
      tables: [optionTable(behaviour.options), ...grammar.tables],
      style: behaviour.style ?? grammar.style,
      abbreviations: behaviour.abbreviations ?? grammar.abbreviations,
      stopsAtOperand: behaviour.stopsAtOperand ?? false,
    };
    const tables = behaviour.leading ? [optionTable(behaviour.leading), ...grammar.tables] : grammar.tables;
    call.tables = tables;
    const stopsAtOperand = grammar.stopsAtOperand || behaviour.subcommands !== undefined;
    let parsed = parseOptions(call.words, { ...grammar, tables, stopsAtOperand });
    const subcommand = findSubcommand(behaviour, parsed.operands[0]);
    if (behaviour.subcommands && !subcommand && !grammar.stopsAtOperand)
      parsed = parseOptions(call.words, { ...grammar, tables });
    take(step, call, parsed);
    levels.push({ parsed, policy });
    if (subcommand && policy !== "unknown") doubtSubcommand(call, parsed);

    const handled = behaviour.before?.(call) === false;
    if (handled || !subcommand) {
      for (const level of levels) useOptions(call, level.parsed, level.policy);
      if (behaviour.promptsWith && call.has(...behaviour.promptsWith.split(" "))) step.addTrait("console");
      if (!handled) finish(call, behaviour);
      return call.output(handled ? undefined : behaviour.prints);
    }
    behaviour = subcommand.behaviour;
    call.subcommands = [...call.subcommands, subcommand.name];
    call.words = parsed.operands.slice(1);
    const name = [call.program, ...call.subcommands];
    step.command.name = name.join(" ");
    step.command.traits = behaviour.traits ?? [];
    step.command.words = [...name, ...call.words.map((word) => word.text)];
  }
}

/** An unlisted option may take the next word as its value, so that `volume -f ls rm x` is `rm`. */
function doubtSubcommand(call: SpecCall, { options, operands }: Parsed): void {
  const last = options.at(-1);
  if (!last || last.option || last.values.length > 0 || operands.length < 2) return;
  call.unknown(`uses ${last.name}, which may hide the real subcommand`, last.word);
}

function take(step: Step, call: SpecCall, { options, operands, dashes }: Parsed): void {
  call.operands = operands;
  call.dashes = dashes;
  if (options.length === 0) return;
  call.options = call.options.length > 0 ? [...call.options, ...options] : options;
  const spellings = [...step.command.options];
  step.command.options = spellings;
  for (const { name, option, values } of options) {
    spellings.push(...(option?.spellings ?? [name]));
    if (option?.role === "chdir" && values[0]) call.chdir(values[0]);
  }
}

function useOptions(call: SpecCall, { options, doubtful }: Parsed, others: OtherOptions): void {
  for (const given of options) useOption(call, given, others);
  if (others === "inert") return;
  for (const word of doubtful) call.opaque("has a computed argument that could be an option", word);
}

/** Even where other options are let through, one that is named like this must be listed. */
const REACHES_OUT =
  /^--?(?!no-|skip-|disable-)(?:\w+[-.])*(?:tunnel|ngrok|publish|upload|deploy|share|push|submit|coveralls|reveal|unmask|show-token)(?:[-.A-Z]|$)/;

function useOption(call: SpecCall, { name, option, values, word }: GivenOption, others: OtherOptions): void {
  if (option?.unfollowable) call.unknown(`uses ${call.program} ${name}, which does what cannot be followed`, word);
  if (!option && (others === "unknown" || (others === "checked" && REACHES_OUT.test(name))))
    call.unknown(`uses ${name}, which is not a known option of ${call.program}`, word);
  const role = option?.role ?? (others === "inert" ? "text" : "checked");
  // Of two values, as in `--slurpfile name file`, the first is a name.
  const value = values.at(-1);
  if (value && role !== "chdir") call.use(value, role);
}

function finish(call: SpecCall, { subcommands, operands, does, note, effects }: Behaviour): void {
  const [first] = call.operands;
  if (subcommands && first && !first.literal) call.opaque("has a subcommand that is computed", first);
  else if (subcommands && first && !does && !effects) {
    call.unknown(
      `uses ${[call.program, ...call.subcommands, first.text].join(" ")}, which is not in the catalogue`,
      first,
    );
  }
  const role = operands ?? (effects ? "text" : "checked");
  for (const operand of call.operands) call.use(operand, role);
  if (does) call.does(does, note);
  effects?.(call);
}
