import { type Behaviour, type Call, type Spec, type Word, type WordLike } from "../../specs/spec.ts";
import { each, reveals } from "../shared.ts";
import { execProgram } from "./javascript/scripts.ts";

/** Loads the files, and starts the command. The first file that sets a variable wins, unless they override. */
function loadAndRun(call: Call, files: readonly WordLike[], overrides: boolean, command: readonly Word[]): void {
  for (const file of files) call.load(file, overrides);
  execProgram(call, command[0]?.text === "--" ? command.slice(1) : command);
}

const orDefault = (files: readonly Word[]): readonly WordLike[] => (files.length > 0 ? files : [".env"]);

/** `-c` takes the name of an environment, unless the command follows at once. */
function cascade(call: Call): void {
  const { words } = call;
  const at = words.findIndex(({ text }) => text === "-c");
  const stage = words[at + 1]?.text === "--" ? undefined : call.value("-c");
  const suffixes = stage ? [`.${stage.text}.local`, ".local", `.${stage.text}`, ""] : [".local", ""];
  if (stage?.literal === false) return call.opaque("loads files whose names are computed", stage);
  const files = orDefault(call.values("-e")).flatMap((file) =>
    suffixes.map((suffix) => (typeof file === "string" ? file + suffix : file.literal ? file.text + suffix : file)),
  );
  loadAndRun(call, files, call.has("-o"), call.operands);
}

const SHOWS: Behaviour = { otherOptions: "inert", ...reveals("prints the variables of an environment file") };

/** Programs that start a command with the variables of an environment file. */
export const loaders: readonly Spec[] = [
  {
    // Node's, Ruby's and Python's share the name.
    names: "dotenv dotenv-cli",
    traits: ["wrapper"],
    options: "-e|-f|--file= -o|--override|--overload -c= --no-expand -p= --debug",
    stopsAtOperand: true,
    effects(call) {
      if (call.has("-p")) call.does("secret", SHOWS.note);
      if (call.has("-c")) return cascade(call);
      const files = call.values("-e").flatMap((word): WordLike[] => (word.literal ? word.text.split(",") : [word]));
      loadAndRun(call, files.length > 0 ? files : [".env"], call.has("-o"), call.operands);
    },
    subcommands: {
      run: {
        traits: ["wrapper"],
        options: "--no-override",
        stopsAtOperand: true,
        effects: (call) => loadAndRun(call, orDefault(call.values("-e")), !call.has("--no-override"), call.operands),
      },
      ...each("list get", SHOWS),
      ...each("set unset", {
        effects(call) {
          for (const file of orDefault(call.values("-e"))) call.write(file, "edit");
          for (const value of call.operands.slice(1)) call.secret(value);
        },
      }),
    },
    examples: {
      "dotenv -e .env.test -- jest": ["load .env.test", "run"],
      "dotenv -c -- jest": ["load .env", "load .env.local", "run"],
      "dotenv -c test -- jest": ["load .env", "load .env.local", "load .env.test", "load .env.test.local", "run"],
      "dotenv run -- pytest": ["load .env", "run"],
      "dotenv -p A": ["load .env", "secret"],
      "dotenv list": ["secret"],
    },
  },
  {
    names: "dotenvx",
    subcommands: {
      run: {
        traits: ["wrapper"],
        options: "-f|--env-file= -o|--overload -q|--quiet --strict --ignore=",
        stopsAtOperand: true,
        effects: (call) => loadAndRun(call, orDefault(call.values("-f")), call.has("-o"), call.operands),
      },
      ...each("get keypair decrypt", SHOWS),
    },
    examples: { "dotenvx run -f .env.ci -- jest": ["load .env.ci", "run"], "dotenvx get": ["secret"] },
  },
  {
    names: "env-cmd",
    traits: ["wrapper"],
    options: "-f|--file= --no-override --silent",
    stopsAtOperand: true,
    effects(call) {
      const files = orDefault(call.values("-f"));
      const isCode = (file: WordLike) => typeof file !== "string" && /\.(?:json|[cm]?[jt]s)$/.test(file.text);
      // With no .env, it goes on to files of other kinds.
      const fallsBack = !call.has("-f") && call.disk.kind(call.resolve(".env") ?? "") !== "file";
      if (fallsBack || files.some(isCode)) call.unknown("loads variables from a file that is not read");
      loadAndRun(call, files, !call.has("--no-override"), call.operands);
    },
    examples: {
      "env-cmd -f .env.test jest": ["load .env.test", "run"],
      "env-cmd jest": ["load .env", "run", "unknown"],
    },
  },
];
