import type { Behaviour, Call, Spec } from "../../specs/spec.ts";
import { each } from "../shared.ts";
import { alone, CHECKS, QUERY, runProgram, RUNS, runSource, runTasks, WRAPS } from "./behaviours.ts";
import { editOperands, editsWith, FORMATS } from "./formatting.ts";
import { empties } from "./output.ts";
import { HANDLES_LOGIN, INSTALLS_GLOBAL, INSTALLS_LOCKED, INSTALLS_NEW, LOOKS_UP, PUBLISHES } from "./registry.ts";

const STARTS: Behaviour = { otherOptions: "checked", effects: (call) => runProgram(call, call.operands) };

function runFirstOperand(call: Call): void {
  const [file, ...args] = call.operands;
  if (file === undefined) call.does("run");
  else if (/\.\w+$/.test(file.text)) call.interpret(file, args);
  else if (file.text === "build_runner") call.does("run");
  else if (/^(?:slang|pigeon|ffigen|custom_lint|flutter_launcher_icons)$/.test(file.text)) runProgram(call, args);
  else call.task(file, args);
}

/** Flutter installs the app on the chosen device, or else on the one that is attached. */
function useDevice(call: Call): void {
  if (call.program !== "flutter") return;
  if (!/^(?:chrome|edge|web-server|macos|linux|windows|flutter-tester)$/.test(call.value("-d")?.text ?? ""))
    call.does("remote", "acts on an attached device");
}

function duneExec(call: Call): void {
  if (call.operands[0]?.text.endsWith(".exe")) runProgram(call, call.operands);
  else call.exec(call.operands);
}

/** Dart, Zig, Haskell, OCaml and the smaller interpreters. */
export const languages: readonly Spec[] = [
  {
    names: "dart flutter",
    subcommands: {
      test: {
        ...RUNS,
        options:
          "--coverage[=edit] --coverage-path=edit -n|--name|--plain-name= --dart-define= --dart-define-from-file=read -d|--device-id=",
        effects(call) {
          if (call.has("-d") || call.operands.some(({ text }) => text.includes("integration_test"))) useDevice(call);
        },
      },
      ...each("analyze build compile clean doc fix gen-l10n", {
        ...RUNS,
        options: "-o|--output|--output-dir|--split-debug-info=edit --dart-define= --dart-define-from-file=read",
      }),
      format: { ...CHECKS, options: "-o|--output= -l|--line-length=", effects: editOperands },
      run: {
        options: "-d|--device-id= --debug --profile --enable-asserts",
        stopsAtOperand: true,
        effects(call) {
          runFirstOperand(call);
          useDevice(call);
        },
      },
      ...each("doctor devices info", { ...QUERY, options: "--android-licenses!" }),
      upgrade: INSTALLS_GLOBAL,
      pub: {
        subcommands: {
          ...each("get remove", INSTALLS_LOCKED),
          ...each("add upgrade downgrade", INSTALLS_NEW),
          global: INSTALLS_GLOBAL,
          ...each("token login logout", HANDLES_LOGIN),
          deps: QUERY,
          outdated: LOOKS_UP,
          run: { stopsAtOperand: true, effects: runFirstOperand },
          publish: PUBLISHES,
        },
      },
    },
    examples: {
      "flutter pub get": ["install:locked"],
      "dart run build_runner build -d": ["run"],
      "flutter run": ["run", "remote"],
      "flutter run -d chrome": ["run"],
      "flutter test integration_test": ["run", "run integration_test", "remote"],
      "dart run slang": ["run"],
      "dart pub publish": ["send ?"],
    },
  },
  {
    names: "zig",
    subcommands: {
      build: {
        options: "-D= -p|--prefix|--cache-dir=edit --build-file|--build-runner=code --summary=",
        otherOptions: "checked",
        effects: (call) => runTasks(call, /^(?:run|install|docs?)$/, call.operands.slice(0, call.dashes)),
      },
      ...each("test ast-check build-exe build-lib build-obj", {
        ...RUNS,
        style: "single-dash",
        options: "-test-filter= -test-cmd=! -femit-bin[=replace] -O= -target=",
      }),
      run: { effects: runFirstOperand },
      fmt: FORMATS,
      ...each("version env targets", QUERY),
      fetch: INSTALLS_NEW,
    },
    examples: {
      "zig build test --summary all": ["run", "unknown:task test"],
    },
  },
  {
    names: "cabal stack",
    options: `--builddir|--work-dir=edit --project-file|--stack-yaml=code -w|--with-compiler|--with-ghc=code
      --exec=shell --copy-bins|--copy-compiler-tool|--docker! --file-watch-hook=! --test-wrapper=! --ghc-options|--ghc-option=! --test-options|--test-arguments|--ta=`,
    subcommands: {
      ...each("build test bench haddock check configure sdist freeze", RUNS),
      clean: { ...RUNS, effects: empties({ option: "--builddir" }) },
      run: STARTS,
      // These two read their own options, and `--`, after the name of the command too.
      exec: { effects: (call) => call.exec(call.operands) },
      ...each("path list-bin", QUERY),
      ...each("install update setup upgrade", INSTALLS_GLOBAL),
      upload: PUBLISHES,
    },
    examples: {
      "cabal test": ["run"],
      "cabal clean --builddir=notes": ["run", "write:edit notes", "delete notes/**"],
      "cabal exec rm -- -r a": ["delete a/**"],
      "stack install": ["install:global"],
    },
  },
  {
    ...CHECKS,
    names: "hlint ormolu fourmolu ocamlformat",
    options: "-i|--inplace|--refactor -m|--mode= -o|--output=replace --with-refactor=!",
    effects: (call) => editsWith(call.value("--mode")?.text === "inplace" ? "--mode" : "-i")(call),
    examples: { "ormolu --mode inplace src/A.hs": ["run", "read src/A.hs", "write:edit src/A.hs"] },
  },
  {
    names: "dune",
    options: "--root=code --build-dir=edit --diff-command=shell --profile= -p= -j=",
    subcommands: {
      ...each("build test runtest fmt promote describe", RUNS),
      clean: { ...RUNS, effects: empties({ option: "--build-dir" }) },
      exec: { effects: duneExec },
      install: INSTALLS_GLOBAL,
    },
    examples: {
      "dune runtest": ["run"],
      "dune exec bin/main.exe": ["read bin/main.exe", "run with bin/main.exe"],
      "dune exec -- rm a": ["delete a"],
    },
  },
  {
    names: "opam",
    subcommands: {
      exec: WRAPS,
      env: { options: "--switch= --set-switch --shell=", effects: (call) => void call.activates() },
      ...each("list show var", {
        ...QUERY,
        effects(call) {
          if (call.operands.some(({ text }) => text.includes("="))) call.unknown("changes a tool's settings");
        },
      }),
      ...each("install upgrade update remove pin", INSTALLS_GLOBAL),
    },
    examples: {
      "opam exec -- dune build": ["run"],
      "opam var --global a=b": ["unknown"],
      "opam install dune": ["install:global dune"],
    },
  },
  {
    names: "Rscript lua luajit julia runghc",
    traits: ["interpreter", "repl"],
    options: "-v -e|--eval= --project[=code] --vanilla -t|--threads=",
    stopsAtOperand: true,
    before: alone("-v"),
    effects: runSource,
    examples: { "lua -v": [], "Rscript a.R": ["unknown:in a.R"], "julia -e 1": ["unknown"] },
  },
];
