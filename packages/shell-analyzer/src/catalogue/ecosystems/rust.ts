import { type Behaviour, type Call, type Spec, textContent } from "../../specs/spec.ts";
import { each, nearest } from "../shared.ts";
import { alone, CHECKS, QUERY, runProgram, RUNS, usePathsIn } from "./behaviours.ts";
import { editsUnless } from "./formatting.ts";
import { field, readManifest, stringsOf } from "./manifests.ts";
import { empties, emptyFolder } from "./output.ts";
import {
  CHANGES_REGISTRY,
  CHANGES_SETTINGS,
  HANDLES_LOGIN,
  install,
  INSTALLS_GLOBAL,
  INSTALLS_LOCKED,
  INSTALLS_NEW,
  LOOKS_UP,
  PUBLISHES,
} from "./registry.ts";

const environment = `RUST_BACKTRACE RUST_LIB_BACKTRACE RUST_LOG RUST_LOG_STYLE RUST_MIN_STACK RUST_TEST_THREADS
  RUST_TEST_NOCAPTURE RUSTFLAGS RUSTDOCFLAGS CARGO_TARGET_DIR CARGO_INCREMENTAL CARGO_BUILD_JOBS CARGO_TERM_*
  CARGO_PROFILE_* CARGO_NET_OFFLINE INSTA_UPDATE UPDATE_EXPECT SNAPSHOTS TRYBUILD PROPTEST_CASES NEXTEST_PROFILE
  NEXTEST_RETRIES SQLX_OFFLINE MIRIFLAGS`;

/** Compiler flags that start another program, load one, or choose where to write. */
const STARTS_PROGRAM =
  /linker=|link-args?=|codegen-backend|llvm-plugins|--sysroot|--extern|--emit\b.*=|--out-dir|runtool|test-builder|^@/;

function before(call: Call): false | undefined {
  usePathsIn(call, "CARGO_TARGET_DIR", "create");
  for (const flags of [call.variable("RUSTFLAGS"), call.variable("RUSTDOCFLAGS")]) {
    if (flags && (!flags.literal || STARTS_PROGRAM.test(flags.text)))
      call.unknown("sets compiler flags that can start a program", flags);
  }
  const [first, ...rest] = call.words;
  if (first?.literal !== true || !/^\+[\w.-]+$/.test(first.text)) return alone("-V", "-vV", "-Vv", "--list")(call);
  call.exec([call.program, ...rest]);
  return false;
}

function checkCompilerFlags(call: Call): void {
  const flag =
    call.words.find(({ text }) => STARTS_PROGRAM.test(text)) ?? call.operands.find(({ text }) => text.startsWith("-o"));
  if (flag) call.unknown("passes a compiler flag that can start a program or write elsewhere", flag);
}

const BUILDS: Behaviour = { does: "run", operands: "text", effects: checkCompilerFlags };

const TESTS: Behaviour = {
  does: "run",
  // Those of nextest, the coverage tools, insta and mutants too.
  options: `-E|--filterset|--filter-expr= --config-file=code --archive-file|--extract-to|--output-dir|--output=edit
    --output-path=replace --debugger|--tracer=shell --coveralls=secret --in-place! --unreferenced=
    --delete-unreferenced-snapshots!`,
  effects(call) {
    if (call.has("--coveralls")) call.does("send", "uploads a coverage report");
    if (/^(?:delete|auto)$/.test(call.value("--unreferenced")?.text ?? "")) call.unknown("deletes unused snapshots");
    for (const [index, word] of call.operands.entries()) {
      const file = word.text === "--logfile" ? call.operands[index + 1] : undefined;
      if (file) call.write(file, "replace");
      else if (word.text.startsWith("--logfile=")) call.write(call.slice(word, "--logfile=".length), "replace");
    }
  },
};

/** An alias from `.cargo/config.toml`, or else a program named `cargo-*`. */
function otherSubcommand(call: Call): void {
  const [name, ...args] = call.operands;
  if (name === undefined) return;
  const file = nearest(call, ".cargo/config.toml");
  const alias = file === undefined ? [] : stringsOf(field(readManifest(call, file), "alias", name.text));
  if (alias.length > 0) call.exec(["cargo", ...alias.join(" ").trim().split(/\s+/), ...args]);
  else call.unknown("runs an unfamiliar Cargo subcommand", name);
}

const RUSTUP_LISTS: Behaviour = {
  subcommands: {
    list: QUERY,
    ...each("add install remove uninstall link", INSTALLS_GLOBAL),
    ...each("set unset", CHANGES_SETTINGS),
  },
};

function cleanTarget(call: Call): void {
  const folder = call.value("--target-dir") ?? call.variable("CARGO_TARGET_DIR");
  if (folder && !call.has("--dry-run")) call.delete(folder, {});
}

function vendor(call: Call): void {
  const [folder] = call.operands;
  if (call.has("--no-delete")) call.write(folder ?? "vendor", "edit");
  else if (folder) emptyFolder(call, folder);
  else empties({ usual: "vendor" })(call);
}

export const rust: readonly Spec[] = [
  {
    names: "cargo cross",
    environment,
    options: `-V -q|--quiet -v|--verbose --list --color= --locked --frozen --offline --config=! -Z= -C=chdir
      --manifest-path=code --target-dir=create --artifact-dir|--out-dir=edit -p|--package= --exclude= -F|--features=
      --target= --profile= -j|--jobs= --bin= --example= --test= --bench= --message-format= --registry=`,
    otherOptions: "checked",
    stopsAtOperand: true,
    before,
    effects: otherSubcommand,
    subcommands: {
      ...each(
        "build|b check|c clippy doc|d rustc rustdoc fix expand package bloat udeps machete shear sort semver-checks",
        BUILDS,
      ),
      ...each("test|t bench llvm-cov tarpaulin mutants", TESTS),
      nextest: { subcommands: { ...each("run|r list archive", TESTS) } },
      hack: { subcommands: { ...each("build check clippy doc", BUILDS), test: TESTS } },
      miri: { subcommands: { test: TESTS } },
      insta: { subcommands: { ...each("test accept reject review pending-snapshots show", TESTS) } },
      "run|r": {
        effects: (call) => runProgram(call, [...call.values("--bin"), ...call.values("-p"), ...call.operands]),
      },
      fmt: {
        does: "run",
        options: "--check",
        effects: (call) => call.exec(["rustfmt", ...(call.has("--check") ? ["--check"] : []), ...call.operands]),
      },
      clean: { does: "run", options: "-n|--dry-run", effects: cleanTarget },
      ...each("tree metadata pkgid locate-project verify-project read-manifest version help", QUERY),
      ...each("fetch generate-lockfile remove|rm", INSTALLS_LOCKED),
      vendor: { ...INSTALLS_LOCKED, options: "--no-delete -s|--sync=code", effects: vendor },
      ...each("add upgrade", INSTALLS_NEW),
      // With `--locked`, Cargo fails rather than change the lockfile.
      update: {
        options: "--locked|--frozen -p|--package= --precise=",
        effects: (call) =>
          install(call, call.has("--locked") ? "locked" : "new", [...call.values("-p"), ...call.operands]),
      },
      ...each("uninstall binstall", INSTALLS_GLOBAL),
      install: {
        options: "--list",
        otherOptions: "checked",
        effects: (call) =>
          call.has("--list") && call.operands.length === 0 ? undefined : install(call, "global", call.operands),
      },
      ...each("new init", { does: "run", operands: "create", options: "--name= --edition= --vcs=" }),
      ...each("search info outdated", { ...LOOKS_UP, options: "--registry= --color= --limit=" }),
      ...each("audit deny", { ...CHECKS, subcommands: { fix: INSTALLS_NEW } }),
      ...each("publish release", PUBLISHES),
      ...each("yank owner", CHANGES_REGISTRY),
      ...each("login logout", { ...HANDLES_LOGIN, operands: "secret" }),
    },
    exampleFiles: { ".cargo/config.toml": '[alias]\nxtask = "run -p xtask --"\nship = ["publish"]\n' },
    examples: {
      "cargo test -p shop a::b -- --nocapture": ["run"],
      "cargo +nightly clippy --all-targets -- -D warnings": ["run"],
      "cargo nextest run -E 'test(/a/)'": ["run"],
      "cargo fmt --all -- --check": ["run"],
      "cargo update --locked -p a": ["install:locked a"],
      "cargo update -p a": ["install:new a"],
      "cargo build --config 'build.rustc=\"x\"'": ["run", "unknown"],
      "RUSTFLAGS='-C linker=/tmp/x' cargo build": ["run", "unknown"],
      "cargo run --release -- list": ["run with list"],
      "cargo run --bin migrate": ["run with migrate"],
      "cargo xtask codegen": ["run with xtask codegen"],
      "cargo ship": ["send ?"],
      "cargo clean --target-dir src": ["run", "write:create src", "delete src/**"],
      "cargo tarpaulin --out Xml": ["run"],
      "cargo tarpaulin --coveralls abc": ["run", "send ?"],
      "cargo nextest run --debugger 'rm a'": ["run", "delete a"],
      "cargo mutants --in-place": ["run", "unknown"],
      "cargo vendor notes": ["install:locked", "delete notes/**"],
      "cargo tree -i serde": [],
      "cargo -V": [],
      "cargo install --list": [],
      "cargo install --root --list ripgrep": ["install:global ripgrep"],
      "cargo install ripgrep": ["install:global ripgrep"],
    },
  },
  {
    ...RUNS,
    names: "rustc rustdoc",
    environment,
    options: `-V -v -o=replace --edition= --crate-type= --crate-name= --target= --cfg= -C|--codegen= -L= -l= --print=
      --explain=`,
    before(call) {
      if (call.options.length !== 1 || call.operands.length > 0 || !call.has("--print", "--explain"))
        return before(call);
      const sysroot = call.value("--print")?.text === "sysroot" ? sysrootOf(call) : undefined;
      if (sysroot !== undefined) call.prints(textContent(`${sysroot}\n`));
      return false;
    },
    effects: checkCompilerFlags,
    examples: {
      "rustc -vV": [],
      "rustc --print sysroot": [],
      "rustc a.rs -o a": ["run", "run a.rs", "write:replace a"],
    },
  },
  {
    ...CHECKS,
    names: "rustfmt",
    environment,
    options: "--check --edition= --emit= --config= --config-path=read --print-config=!",
    before,
    effects: editsUnless("--check"),
    examples: { "rustfmt --edition 2024 src/a.rs": ["run", "read src/a.rs", "write:edit src/a.rs"] },
  },
  {
    names: "rustup",
    options: "-v|--verbose -q|--quiet",
    subcommands: {
      ...each("show which", QUERY),
      ...each("toolchain target component override", RUSTUP_LISTS),
      default: { effects: (call) => (call.operands.length > 0 ? install(call, "global", call.operands) : undefined) },
      ...each("update install uninstall self", INSTALLS_GLOBAL),
      check: LOOKS_UP,
      run: { stopsAtOperand: true, effects: (call) => call.exec(call.operands.slice(1)) },
    },
    examples: {
      "rustup target list --installed": [],
      "rustup default": [],
      "rustup default nightly": ["install:global nightly"],
      "rustup run stable cargo test": ["run"],
    },
  },
  {
    names: "trunk",
    options: "--config=code -d|--dist=",
    subcommands: each("build serve watch clean", {
      ...RUNS,
      effects: empties({ option: "--dist", usual: "dist", files: "Trunk.toml", key: "dist" }),
    }),
    examples: { "trunk build --release": ["run"], "trunk build -d notes": ["run", "delete notes/**"] },
  },
  {
    names: "wasm-pack",
    subcommands: { ...each("build test", { ...RUNS, options: "-d|--out-dir=! -t|--target=" }), publish: PUBLISHES },
    examples: { "wasm-pack build --target web": ["run"] },
  },
];

/** One of rustup's toolchains, which are all laid out alike. A project's file may name a folder in their place. */
function sysrootOf(call: Call): string | undefined {
  const pinned = call.disk.findUp(call.cwd ?? "/", ["rust-toolchain.toml", "rust-toolchain"]);
  if (pinned !== undefined && /path|\//.test(call.disk.readText(pinned) ?? "path")) return undefined;
  if (call.home === undefined || call.hasChanged("RUSTUP_TOOLCHAIN")) return undefined;
  const folder = `${call.inherited("RUSTUP_HOME")?.text ?? `${call.home}/.rustup`}/toolchains`;
  return `${folder}/${call.disk.list(folder)?.[0] ?? "stable"}`;
}
