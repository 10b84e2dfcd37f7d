import type { Call, Runtime } from "../../../specs/spec.ts";

/** Options that neither load code, nor write files, nor start the program again. */
const PLAIN_OPTION =
  /^(?:-[epqAT]|--(?:input-type|allow-\w+|no-[\w-]+|(?:trace|disable)-[\w-]+|experimental-(?:strip|transform)-types|max-old-space-size|silent)|-[RWNES])$/;

export function runtimeOf(call: Call): Runtime {
  const { program, options, subcommands } = call;
  const [, secondProgram] = options.filter(({ name, values }) => /^-[ep]$/.test(name) && values.length > 0);
  const option = (secondProgram ?? options.find(({ name }) => !PLAIN_OPTION.test(name)))?.name;
  const restarts = program === "nodemon" || subcommands.some((name) => name !== "run" && name !== "eval");
  const loadsSettings = !/^(?:node|nodejs|tsx|bun|deno)$/.test(program);
  const doubt = option
    ? `is started with ${option}`
    : restarts || loadsSettings
      ? `is started by ${[program, ...subcommands].join(" ")}`
      : undefined;
  const host = program === "bun" || program === "deno" ? program : program.startsWith("node") ? "node" : "loader";
  return { language: "javascript", host, prints: call.has("-p"), doubt };
}
