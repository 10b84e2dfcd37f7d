import type { Behaviour, Call, Spec, Word } from "../../specs/spec.ts";
import { each, reveals } from "../shared.ts";
import { alone, byDefault, CHECKS, QUERY, runProgram, RUNS, runTasks } from "./behaviours.ts";
import { editsWith, formatsSources } from "./formatting.ts";
import { empties } from "./output.ts";
import { install, INSTALLS_GLOBAL } from "./registry.ts";

/** Compiler options that start or load another program, or write where we do not look. */
const COMPILER_ESCAPES =
  /^(?:@|-B|-wrapper|-f(?:pass-)?plugin|--?specs|-Xclang|-Xlinker|-fuse-ld=.*\/|--ld-path|--config|-load-plugin|-W[lpa],.*(?:plugin|-o\b|-M|-a\w*=)|-f(?:dump|opt-info|profile-note)\S*=)/;

function compile(call: Call): void {
  call.does("run");
  const escape = call.words.find(({ text }) => COMPILER_ESCAPES.test(text));
  if (escape) call.unknown("uses a compiler option that can start a program or write elsewhere", escape);
}

const BUILD_TARGETS =
  /^(?!.*(?:install|deploy|publish|upload|release|flash|push|migrate|reset|drop|seed|purge|wipe))[\w./+-]+$/i;

function buildTargets(call: Call, targets: readonly Word[]): void {
  const installs = targets.filter(({ text }) => /^(?:un)?install/.test(text));
  if (installs.length > 0) install(call, "global");
  runTasks(
    call,
    BUILD_TARGETS,
    targets.filter((target) => !installs.includes(target)),
  );
}

function cmake(call: Call): void {
  if (call.has("--install")) return install(call, "global");
  const definition = call
    .values("-D")
    .find(({ text }) =>
      /^CMAKE_\w*(?:LAUNCHER|INCLUDE\w*|PROGRAM|COMPILER|TOOLCHAIN_FILE|EMULATOR)(?::\w+)?=(?!(?:s?ccache|clang|gcc|g\+\+|cc|c\+\+)[\d+-]*$)/.test(
        text,
      ),
    );
  if (definition) call.use(call.slice(definition, definition.text.indexOf("=") + 1), "code");
  const targets = call.operands.filter((word) => !(call.has("--parallel") && word.content?.kind === "token"));
  if (call.has("--build")) return buildTargets(call, [...call.values("--target"), ...targets]);
  call.does("run");
  for (const word of call.operands) call.use(word, "code");
}

const BAZEL_BUILDS: Behaviour = { does: "run", operands: "text" };

export const native: readonly Spec[] = [
  {
    names: "cc c++ gcc g++ clang clang++ gfortran swiftc",
    options: `-v -o|--output=replace -MF=replace -MT= -MQ= -I= -L= -isystem= -include=read -D= -U= -l= -x= -W[=] -O[=]
      -f[=] -m[=] -g[=] -std[=] -target= -arch= -framework= -pthread -pedantic -shared -static -c -S -E -w
      -dumpversion -dumpmachine`,
    otherOptions: "checked",
    operands: "checked",
    before: alone("-v", "-dumpversion", "-dumpmachine"),
    effects: compile,
    examples: {
      "gcc -Wall -O2 -std=c11 -Iinclude -o app src/a.c -lm": ["run", "read src/a.c", "write:replace app"],
      "clang -fplugin=x.so": ["run", "unknown"],
    },
  },
  {
    names: "cmake",
    environment: "CMAKE_BUILD_TYPE CMAKE_BUILD_PARALLEL_LEVEL CMAKE_GENERATOR CMAKE_EXPORT_COMPILE_COMMANDS VERBOSE",
    options: `-S=code -B=edit -G= -D= -U= -C=code --toolchain=code --preset= --build=code --install= -t|--target=
      --config= -j|--parallel[=] -E! -P=! --graphviz|--trace-redirect|--profiling-output|--sarif-output|--system-information=replace`,
    otherOptions: "checked",
    effects: cmake,
    examples: {
      "cmake -S . -B build -DCMAKE_BUILD_TYPE=Release": ["run", "write:edit build"],
      "cmake --build build --parallel $(nproc)": ["run", "run build"],
      "cmake --build build -j 8": ["run", "run build"],
      "cmake --build build --target install": ["run", "run build", "install:global"],
      "cmake -P x.cmake": ["run", "unknown"],
    },
  },
  {
    ...RUNS,
    names: "ctest",
    environment: "CTEST_OUTPUT_ON_FAILURE CTEST_PARALLEL_LEVEL GTEST_FILTER",
    options: `--test-dir=code -R= -E= -L= -C= --preset= --timeout= -O|--output-log|--output-junit=replace
      -S|-SP|--script|--script-new-process=! -D|--dashboard=! -T|--test-action|-M|--test-model|--extra-submit=!
      --build-and-test!`,
    examples: {
      "ctest --test-dir build --output-on-failure": ["run", "run build"],
      "ctest --test-action Submit": ["run", "unknown"],
      "ctest -D Nightly": ["run", "unknown"],
    },
  },
  {
    names: "ninja",
    options: "-C=chdir -f=code -j= -k= -l= -n -v|--verbose -d= -t= --quiet",
    effects: (call) => buildTargets(call, call.operands),
    examples: { "ninja -C build": ["run build"], "ninja install": ["run", "install:global"] },
  },
  {
    names: "meson",
    effects: byDefault("run"),
    options: "-C=chdir -D= --buildtype= --prefix= --cross-file|--native-file=code --wrapper=! --wipe!",
    subcommands: {
      ...each("setup configure test introspect format", RUNS),
      compile: {
        options: "-j|--jobs= --ninja-args=!",
        otherOptions: "checked",
        effects: (call) => buildTargets(call, call.operands),
      },
      install: INSTALLS_GLOBAL,
    },
    examples: { "meson test -C build": ["run build"], "meson install": ["install:global"] },
  },
  {
    names: "bazel bazelisk buck2",
    options: `--bazelrc=code --output_base=edit --output_user_root|--disk_cache=edit --remote_header|--bes_header=secret
      --config= -c|--compilation_mode=
      --test_filter= --test_output=
      --run_under|--workspace_status_command|--credential_helper|--shell_executable|--override_repository|--override_module=!
      --remote_cache|--remote_executor|--bes_backend=!
      --profile|--build_event_json_file|--script_path|--output_file=replace`,
    otherOptions: "checked",
    subcommands: {
      ...each("build test coverage query cquery aquery mod targets shutdown", BAZEL_BUILDS),
      clean: { ...BAZEL_BUILDS, effects: empties({ option: "--output_base" }) },
      info: { ...BAZEL_BUILDS, subcommands: { "client-env": reveals("prints the environment") } },
      run: {
        effects: (call) =>
          runProgram(
            call,
            call.operands.map((word) => (word.prefix.startsWith("//") ? call.slice(word, 2) : word)),
          ),
      },
      ...each("fetch sync", "install-locked"),
      version: QUERY,
    },
    examples: {
      "bazel test //...": ["run"],
      "bazel run //:push": ["run with :push"],
      "bazel info client-env": ["secret"],
      "bazel --output_base=notes clean --expunge": ["run", "write:edit notes", "delete notes/**"],
      "bazel test --run_under=x //a": ["run", "unknown"],
    },
  },
  {
    names: "clang-format",
    style: "single-dash",
    options:
      "-i -n|-dry-run -Werror -style= -fallback-style= -lines= -assume-filename= -verbose -sort-includes -dump-config",
    effects: formatsSources([], "-i"),
    examples: {
      "clang-format --dry-run -Werror a.c": ["read a.c"],
      "clang-format -i a.c": ["read a.c", "write:edit a.c", "run"],
    },
  },
  {
    ...CHECKS,
    names: "clang-tidy run-clang-tidy cppcheck cpplint",
    style: "single-dash",
    options: `-fix|-fix-errors -p=list -checks= -header-filter= -load|-addon|-clang-tidy-binary=!
      -export-fixes|-output-file=replace`,
    effects: editsWith("-fix"),
    examples: { "clang-tidy --fix src/a.c": ["run", "read src/a.c", "write:edit src/a.c"] },
  },
  { ...QUERY, names: "pkg-config pkgconf", options: "--log-file=!", examples: { "pkg-config --cflags zlib": [] } },
];
