import type { Call, Spec } from "../../specs/spec.ts";
import { each } from "../shared.ts";
import { alone, CHECKS, QUERY, RUNS, runSource } from "./behaviours.ts";
import { editsUnless } from "./formatting.ts";
import { empties, installsInto } from "./output.ts";
import { HANDLES_LOGIN, INSTALLS_GLOBAL, INSTALLS_LOCKED, INSTALLS_NEW, LOOKS_UP, PUBLISHES } from "./registry.ts";

const environment = "MIX_ENV";

function runScript(call: Call): void {
  if (call.program === "mix" && call.operands.length === 0 && !call.has("-e")) call.does("run");
  else runSource(call);
}

function otherTask(call: Call): void {
  const [name, ...args] = call.operands;
  if (name === undefined || /^(?:phx\.gen\.(?!secret)|ecto\.gen\.|coveralls(?:\.html|\.json)?$)/.test(name.text))
    call.does("run");
  else if (name.text.startsWith("ecto.")) call.does("remote", "changes the application's database");
  else call.task(name, args);
}

export const beam: readonly Spec[] = [
  {
    names: "mix",
    environment,
    otherOptions: "checked",
    effects: otherTask,
    subcommands: {
      ...each(
        "test compile clean credo dialyzer xref sobelow precommit deps.compile phx.server phx.routes ecto.migrations assets.build escript.build",
        { ...RUNS, options: "-o|--output|--out=edit --only= --exclude= --include= --seed=" },
      ),
      docs: { ...RUNS, options: "-o|--output=", effects: empties({ option: "--output" }) },
      "deps.clean": { ...RUNS, effects: (call) => installsInto(call, "deps") },
      format: {
        ...CHECKS,
        options: "--check-formatted|--dry-run --dot-formatter=code",
        effects: editsUnless("--dry-run"),
      },
      run: { options: "-e|--eval= -r|--require=code", effects: runScript },
      ...each("deps deps.tree help", CHECKS),
      "deps.get": { ...INSTALLS_LOCKED, effects: (call) => installsInto(call, "deps") },
      ...each("deps.update deps.unlock", INSTALLS_NEW),
      ...each("local.hex local.rebar archive.install escript.install", INSTALLS_GLOBAL),
      ...each("hex.info hex.outdated hex.audit hex.search", LOOKS_UP),
      ...each("hex.publish hex.retire", PUBLISHES),
      ...each("hex.config hex.user hex.organization hex.repo", HANDLES_LOGIN),
      "coveralls.post|coveralls.github|coveralls.travis|coveralls.circle|coveralls.gitlab": {
        ...PUBLISHES,
        note: "uploads a coverage report",
      },
      ...each("do cmd eval", "unknown"),
    },
    examples: {
      "MIX_ENV=test mix test test/a_test.exs:3": ["run", "run test/a_test.exs:3"],
      "mix deps.get": ["install:locked"],
      "mix docs -o notes": ["run", "delete notes/**"],
      "mix coveralls.post --token abc": ["send ?"],
      "mix ecto.reset": ["remote"],
      "mix run -e 'A.b()'": ["unknown"],
    },
  },
  {
    names: "elixir iex",
    traits: ["interpreter", "repl"],
    environment,
    options: "-v -e|--eval= -r=code -S --no-halt",
    stopsAtOperand: true,
    before: alone("-v"),
    effects(call) {
      if (call.has("-S")) call.exec(call.operands);
      if (!call.has("-S") || call.has("-e")) runScript(call);
      else if (call.program === "iex" && call.stdin.kind !== "nothing") call.inline(undefined, []);
    },
    examples: { "iex -S mix test": ["run"], "elixir -e 1": ["unknown"] },
  },
  {
    names: "rebar3 gleam",
    subcommands: {
      ...each("compile build check test eunit ct dialyzer xref fmt format clean cover", {
        ...RUNS,
        options: "--logdir=edit",
      }),
      ...each("tree version", QUERY),
      "get-deps": INSTALLS_LOCKED,
      ...each("add update upgrade", INSTALLS_NEW),
      publish: PUBLISHES,
    },
    examples: { "rebar3 eunit": ["run"], "gleam publish": ["send ?"] },
  },
];
