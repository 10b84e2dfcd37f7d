import type { Behaviour, Spec } from "../../specs/spec.ts";
import { each } from "../shared.ts";
import { QUERY, RUNS, runTasks, WRAPS } from "./behaviours.ts";
import { editsUnless, editsWith, FORMATS } from "./formatting.ts";
import { INSTALLS_GLOBAL, INSTALLS_LOCKED, INSTALLS_NEW, PUBLISHES } from "./registry.ts";

/** Runs the project's code, and knows only these options. */
const runsWith = (options: string): Behaviour => ({ options, does: "run", operands: "code" });
const takesNames = (options: string): Behaviour => ({ options, does: "run", operands: "text" });

/** Builders and test runners of the less common languages and of documents, and the shells that provide tools. */
export const toolchains: readonly Spec[] = [
  {
    ...runsWith("-l|--lib -b|--blib -r|--recurse -v|--verbose -q|--quiet -j|--jobs= -I=code -s|--shuffle --timer -w"),
    names: "prove",
    examples: { "prove -lr t": ["run", "run t"], "prove --exec": ["run", "unknown"] },
  },
  {
    names: "crystal",
    subcommands: {
      ...each(
        "spec build",
        runsWith("-e|--example= -v|--verbose --tag= --release --no-codegen --error-trace -o=replace"),
      ),
      tool: { subcommands: { format: FORMATS } },
    },
    examples: { "crystal spec": ["run"], "crystal eval 1": ["unknown"] },
  },
  {
    names: "shards nimble dub spago scarb",
    subcommands: { ...each("build test check", takesNames("-v|--verbose -q|--quiet --release")), publish: PUBLISHES },
    examples: { "nimble test": ["run"], "dub publish": ["send ?"] },
  },
  {
    names: "lake",
    subcommands: {
      ...each("build test lint clean", takesNames("-v|--verbose -q|--quiet --wfail")),
      update: INSTALLS_NEW,
    },
    examples: { "lake build Shop.Cart": ["run"] },
  },
  {
    names: "elm",
    subcommands: { make: runsWith("--output=replace --optimize --debug --report="), install: INSTALLS_NEW },
    examples: { "elm make src/A.elm --output=/dev/null": ["run", "run src/A.elm"] },
  },
  {
    ...runsWith("--seed= --fuzz= --report= --validate"),
    names: "elm-test elm-review",
    examples: { "elm-test": ["run"] },
  },
  {
    names: "forge",
    subcommands: {
      ...each(
        "build test coverage snapshot clean lint",
        runsWith(`-v --match-test|--mt= --match-contract|--mc= --match-path|--mp= --no-match-test|--nmt= --gas-report
          --sizes --via-ir --force --fuzz-runs= --report= --check --summary --json --offline`),
      ),
      fmt: FORMATS,
      ...each("install update", INSTALLS_NEW),
    },
    examples: { "forge test -vvv --mt testA": ["run"], "forge create A": ["unknown"] },
  },
  {
    names: "hardhat",
    subcommands: each("compile build test coverage typechain clean", runsWith("--grep= --bail --force --parallel")),
    examples: { "hardhat test": ["run"], "hardhat test --network=mainnet": ["run", "unknown"] },
  },
  {
    names: "pio platformio",
    subcommands: {
      run: { options: "-e|--environment= -v|--verbose -s|--silent -j|--jobs=", does: "run" },
      check: { options: "-e|--environment=", does: "run" },
    },
    examples: { "pio run -e esp32": ["run"], "pio run -t upload": ["run", "unknown"] },
  },
  {
    names: "scons",
    options: "-j|--jobs= -Q -s|--silent -c|--clean -k|--keep-going",
    effects: (call) => runTasks(call, /^(?:all|(?:platform|target|arch|debug|dev_build|tests)=\w+)$/),
    examples: { "scons -j8 platform=linux": ["run"], "scons install": ["run", "unknown:task install"] },
  },
  {
    names: "conan vcpkg",
    subcommands: { list: "nothing", install: INSTALLS_GLOBAL, upload: PUBLISHES },
    examples: { "conan upload a": ["send ?"] },
  },
  {
    ...runsWith("-i|--install -v|--verbose -f|--force"),
    names: "autoreconf autoconf automake",
    examples: { "autoreconf -fi": ["run"] },
  },
  {
    ...runsWith(`-pdf -xelatex -lualatex -interaction= -halt-on-error -file-line-error -synctex= -quiet|-silent -f -g -c
      -outdir|-output-directory=edit -draftmode`),
    names: "latexmk pdflatex xelatex lualatex bibtex biber tectonic",
    style: "single-dash",
    examples: { "latexmk -pdf a.tex": ["run", "run a.tex"], "pdflatex -shell-escape": ["run", "unknown"] },
  },
  {
    names: "typst",
    subcommands: {
      "compile|c": {
        options: "--root=code --font-path=list -f|--format= --ppi=",
        does: "run",
        effects(call) {
          const [input, output] = call.operands;
          if (input) call.use(input, "code");
          if (output) call.write(output, "replace");
        },
      },
    },
    examples: { "typst compile a.typ a.pdf": ["run", "run a.typ", "write:replace a.pdf"] },
  },
  {
    names: "quarto",
    subcommands: { ...each("render check", runsWith("-t|--to= --no-execute --quiet")), publish: PUBLISHES },
    examples: { "quarto render": ["run"], "quarto publish": ["send ?"] },
  },
  {
    names: "luarocks",
    subcommands: { ...each("list show", QUERY), lint: RUNS, install: INSTALLS_GLOBAL, upload: PUBLISHES },
    examples: { "luarocks list": [] },
  },
  {
    names: "carton",
    subcommands: {
      install: INSTALLS_LOCKED,
      exec: { ...WRAPS, does: "run" },
    },
    examples: { "carton exec prove": ["run"] },
  },
  {
    names: "gdlint gdformat fantomas",
    options: "-c|--check -d|--diff",
    does: "run",
    operands: "checked",
    effects: (call) => (call.program === "gdlint" ? undefined : editsUnless("--check", "--diff")(call)),
    examples: { "gdformat --check": ["run"], "gdformat a/b.gd": ["run", "read a/b.gd", "write:edit a/b.gd"] },
  },
  {
    names: "cmake-format gersemi",
    options: "-i|--in-place --check",
    does: "run",
    operands: "checked",
    effects: editsWith("-i"),
    examples: { "gersemi --check": ["run"] },
  },
  {
    names: "nix-shell",
    options: "--run|--command=shell --pure -p|--packages -A|--attr=",
    effects(call) {
      if (call.has("--packages")) return call.does("install-new");
      if (!call.has("--run")) call.unknown("starts a shell");
      call.does("run");
      for (const file of call.operands) call.use(file, "code");
      if (call.operands.some(({ text }) => text.includes(":")))
        call.unknown("evaluates an expression from the network");
    },
    examples: {
      "nix-shell --run 'rm a'": ["run", "delete a"],
      "nix-shell -p jq --run 'cat a'": ["install:new jq", "read a"],
      "nix-shell": ["run", "unknown"],
    },
  },
  {
    names: "devbox",
    subcommands: { install: INSTALLS_LOCKED, ...each("add update", INSTALLS_NEW), "list|ls": "nothing" },
    examples: { "devbox install": ["install:locked"], "devbox add jq": ["install:new jq"] },
  },
];
