import { type Behaviour, defineCommand, type Spec } from "../../specs/spec.ts";

const wraps = (options: string): Behaviour => ({
  options,
  stopsAtOperand: true,
  effects(call) {
    if (call.has("--pid")) call.does("privilege", "looks inside a running process");
    if (call.operands.length > 0) call.exec(call.operands);
  },
});

export const tracers: readonly Spec[] = [
  defineCommand({
    names: "strace ltrace",
    ...wraps("-f|--follow-forks -c -C -q -r -t -T -v -x -y -e= --trace= -s= -P= -o|--output= -p|--pid|--attach="),
    before(call) {
      const output = call.value("--output");
      if (output && /^[|!]/.test(output.text)) call.shell(call.slice(output, 1));
      else if (output) call.write(output, "replace");
      if (call.values("-e").some((word) => !word.literal || /inject|fault/.test(word.text))) {
        call.unknown("tampers with system calls");
      }
      // The environment is an argument of `execve`.
      if (call.has("-v")) call.does("secret", "prints the environment of the command");
    },
    examples: { "strace -f -o trace.log rm a": ["write:replace trace.log", "delete a"], "strace -p 1": ["privilege"] },
  }),
  defineCommand({
    names: "valgrind",
    ...wraps(`-q|--quiet -v -s --tool= --leak-check= --show-leak-kinds= --track-origins= --track-fds= --error-exitcode=
      --trace-children= --num-callers= --suppressions=read --log-file=replace --callgrind-out-file=replace
      --massif-out-file=replace`),
    examples: { "valgrind --leak-check=full rm a": ["delete a"] },
  }),
  defineCommand({
    names: "perf",
    subcommands: {
      stat: wraps("-d -e|--event= -r|--repeat= -x= -o|--output=replace -p|--pid="),
      record: wraps("-g -q -e|--event= -F|--freq= --call-graph= -o|--output=replace -p|--pid="),
      report: {
        options: "--stdio --no-children -n -g[=] -s|--sort= --percent-limit= -i|--input=read",
        operands: "text",
      },
    },
    examples: { "perf stat -r 3 rm a": ["delete a"], "perf report --stdio -i perf.data": ["read perf.data"] },
  }),
  defineCommand({
    names: "hyperfine",
    options: `-w|--warmup= -r|--runs= -m|--min-runs= -M|--max-runs= -n|--command-name= -u|--time-unit= --style= -N
      -i|--ignore-failure --show-output -p|--prepare=shell -s|--setup=shell -c|--cleanup=shell --conclude=shell
      --reference=shell --input=read --export-json=replace --export-csv=replace --export-markdown=replace
      -L|--parameter-list==! -S|--shell=!`,
    operands: "shell",
    examples: { "hyperfine -w 3 -p 'rm a' 'cat b'": ["delete a", "read b"] },
  }),
  defineCommand({
    names: "gdb lldb",
    traits: ["console"],
    style: "single-dash",
    otherOptions: "checked",
    options: "-p|-pid= -ex|-o= -x=read",
    operands: "checked",
    effects(call) {
      call.unknown("starts a debugger, which can run any command");
      if (call.has("-p")) call.does("privilege", "looks inside a running process");
    },
    examples: { "gdb -batch -ex bt -p 42": ["unknown", "privilege"] },
  }),
];
