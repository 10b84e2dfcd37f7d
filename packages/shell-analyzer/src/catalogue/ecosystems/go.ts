import { parseEnv } from "node:util";
import { type Behaviour, type Call, type Spec, textContent, TOKEN, type Word } from "../../specs/spec.ts";
import { each, nearest } from "../shared.ts";
import { alone, byDefault, CHECKS, execDeclared, QUERY, runProgram, RUNS, usePathsIn } from "./behaviours.ts";
import { editOperands, editsWith, formatsSources } from "./formatting.ts";
import { queryRegistry } from "./look-ups.ts";
import { empties, emptiesWith } from "./output.ts";
import { install, INSTALLS_GLOBAL, INSTALLS_LOCKED, INSTALLS_NEW, LOOKS_ELSEWHERE, PUBLISHES } from "./registry.ts";

const environment = `GOOS GOARCH GOARM GOAMD64 CGO_ENABLED GO111MODULE GOWORK GOMAXPROCS GOGC GOMEMLIMIT GODEBUG
  GOTRACEBACK GORACE GOEXPERIMENT GOFLAGS GOCACHE GOTMPDIR GOMODCACHE GOLANGCI_LINT_CACHE GOTOOLCHAIN GOPROXY`;

/** The values with which a variable cannot start a program or change where modules come from. */
const HARMLESS_VALUES = {
  GOFLAGS: /^(?:\s*-(?:mod|tags|count|buildvcs|p|race|v|trimpath|short|timeout)(?:=[\w,.]+)?(?=\s|$))*$/,
  GOTOOLCHAIN: /^(?:local|auto)$/,
  GOPROXY: /^off$/,
  GOWORK: /^off$/,
};

function before(call: Call): void {
  for (const [name, harmless] of Object.entries(HARMLESS_VALUES)) {
    const value = call.variable(name);
    if (value && !harmless.test(value.text)) call.unknown(`sets ${name}, which can change what Go runs`, value);
  }
  for (const name of ["GOCACHE", "GOTMPDIR", "GOMODCACHE", "GOLANGCI_LINT_CACHE"]) usePathsIn(call, name, "create");
}

const BUILD_OPTIONS = `-C=chdir -tags= -p= -mod= -modfile=code -overlay=! -toolexec=! -exec=! -vettool|-fixtool=!
  -gccgoflags=! -compiler= -ldflags= -gcflags= -asmflags= -buildmode= -pgo= -pkgdir=edit -coverpkg= -covermode=
  -debug-trace|-debug-actiongraph=replace`;

const TEST_OPTIONS = `-run= -skip= -bench= -benchtime= -fuzz= -fuzztime= -list= -count= -cpu= -parallel= -timeout=
  -shuffle= -vet= -o=replace -coverprofile|-cpuprofile|-memprofile|-blockprofile|-mutexprofile|-trace=replace
  -outputdir=edit -test.coverprofile|-test.cpuprofile|-test.memprofile|-test.trace|-test.testlogfile=replace`;

/** Packages given as paths are code, and `./...` is the folder with all below it. */
function usePackages(call: Call, packages: readonly Word[] = call.operands): void {
  for (const word of packages) {
    if (word.content?.kind === "label" && word.prefix === "") continue;
    if (!word.literal) call.use(word, "code");
    else if (/^[./]|\.go$/.test(word.text)) call.use(word.text.replace(/\/?\.\.\.$/, "") || ".", "code");
  }
  const flags = ["-ldflags", "-gcflags", "-asmflags"].flatMap((option) => call.values(option));
  const unread = flags.find(({ text }) =>
    /-(?:extld|extar|o|tmpdir|\w+profile)\b|-extldflags(?![= ]*["']?-static["']?(?:\s|$))/.test(text),
  );
  if (unread) call.unknown("passes a flag that can start a program or write elsewhere", unread);
}

const GO = { style: "single-dash", otherOptions: "checked" } as const satisfies Behaviour;
const BUILDS: Behaviour = { ...GO, does: "run", options: `${BUILD_OPTIONS} -o=replace`, effects: usePackages };

const VENDORS: Behaviour = {
  ...GO,
  options: "-o=",
  does: "install-locked",
  effects: empties({ option: "-o", usual: "vendor" }),
};

function goRun(call: Call): void {
  const [first] = call.operands;
  if (first === undefined) return;
  const others = call.operands.findIndex(({ text }) => !text.endsWith(".go"));
  const count = others < 0 ? call.operands.length : Math.max(others, 1);
  const sources = call.operands.slice(0, count);
  const args = call.operands.slice(count);
  if (first.text.includes("@")) install(call, "new", [first]);
  usePackages(call, first.text.endsWith(".go") ? [] : sources);
  if (first.text.endsWith(".go")) for (const file of sources) call.interpret(file, args);
  else runProgram(call, call.operands);
}

function goEnv(call: Call): void {
  const [name, ...others] = call.operands;
  if (!name?.literal || others.length > 0 || call.options.length > 0 || call.variable(name.text)) return;
  if (/^GO(?:HOST)?(?:OS|ARCH)$|^GOVERSION$/.test(name.text)) return call.prints(TOKEN);
  const setting = (variable: string) => call.variable(variable) ?? call.inherited(variable);
  const { home, disk } = call;
  if (home === undefined || setting("GOENV") || ["HOME", "GOPATH", "GOMODCACHE"].some((one) => call.hasChanged(one)))
    return;
  // `go env -w` keeps its settings in a file, and the environment goes before it.
  const files = [setting("XDG_CONFIG_HOME")?.text ?? `${home}/.config`, `${home}/Library/Application Support`].map(
    (folder) => `${folder}/go/env`,
  );
  const stored = parseEnv(files.map((file) => disk.readText(file) ?? "").join("\n"));
  const valueOf = (variable: string) => setting(variable)?.text ?? stored[variable];
  const workspace = valueOf("GOPATH") ?? `${home}/go`;
  const usual: Record<string, string | undefined> = {
    GOPATH: workspace,
    GOMODCACHE: `${workspace}/pkg/mod`,
    GOROOT: disk.kind("/usr/local/go") && "/usr/local/go",
  };
  const path = Object.hasOwn(usual, name.text) ? (valueOf(name.text) ?? usual[name.text]) : undefined;
  if (path && /^\/[^:…]*$/.test(path) && !files.some((file) => disk.changed(file)))
    call.prints(textContent(`${path}\n`));
}

function goTool(call: Call): void {
  const [name] = call.operands;
  if (name === undefined) return;
  const file = nearest(call, "go.mod");
  const declared = file !== undefined && call.disk.readText(file)?.includes(`/${name.text}`) === true;
  execDeclared(call, call.operands, declared ? file : undefined);
}

export const go: readonly Spec[] = [
  {
    names: "go",
    environment,
    style: "single-dash",
    leading: "-C=chdir",
    before,
    subcommands: {
      ...each("build vet generate fmt fix", BUILDS),
      test: { ...BUILDS, options: `${BUILD_OPTIONS} ${TEST_OPTIONS}` },
      run: { ...GO, traits: ["runner"], options: BUILD_OPTIONS, stopsAtOperand: true, effects: goRun },
      ...each("version doc help", { ...GO, ...QUERY, options: "-http!" }),
      list: {
        ...GO,
        options: `${BUILD_OPTIONS} -f= -json[=] -m -u -versions`,
        effects(call) {
          if (!call.has("-f", "-json", "-m")) call.prints({ kind: "label" });
          if (call.has("-u", "-versions") || call.operands.some(({ text }) => text.includes("@"))) queryRegistry(call);
        },
      },
      env: { ...GO, ...QUERY, options: "-w! -u!", effects: goEnv },
      get: INSTALLS_NEW,
      install: INSTALLS_GLOBAL,
      clean: { style: "single-dash", options: "-testcache -cache -fuzzcache -n -x", does: "run", effects: usePackages },
      mod: {
        subcommands: {
          ...each("tidy verify init", INSTALLS_LOCKED),
          vendor: VENDORS,
          download: {
            ...GO,
            effects: (call) => install(call, call.operands.some(({ text }) => text.includes("@")) ? "new" : "locked"),
          },
          ...each("graph why", QUERY),
          edit: {
            ...GO,
            options: "-json|-print",
            effects: (call) =>
              call.has("-json")
                ? undefined
                : call.write(call.operands.find(({ text }) => text.endsWith(".mod")) ?? "go.mod", "edit"),
          },
        },
      },
      work: {
        subcommands: {
          sync: INSTALLS_LOCKED,
          vendor: VENDORS,
          ...each("init use edit", { ...GO, effects: (call) => call.write("go.work", "edit") }),
        },
      },
      tool: {
        stopsAtOperand: true,
        effects: goTool,
        subcommands: {
          ...each("cover covdata nm objdump buildid", {
            ...GO,
            ...CHECKS,
            options: "-func=read -html=read -o=replace -w!",
          }),
          pprof: {
            ...GO,
            ...CHECKS,
            options: "-output=replace -list= -peek= -focus= -http=! -tools=!",
            effects: (call) =>
              call.operands.some(({ text }) => text.includes(":")) ? call.unknown("fetches a profile") : undefined,
          },
          dist: { subcommands: { list: QUERY } },
        },
      },
    },
    exampleFiles: { ".git/HEAD": "", "vendor/modules.txt": "" },
    examples: {
      "go mod vendor": ["install:locked", "delete vendor/**"],
      "go work vendor -o notes": ["install:locked", "delete notes/**"],
      "go test -race -run 'A/b' ./...": ["run"],
      "go test -exec /tmp/x ./...": ["run", "unknown"],
      "go build -o bin/shop ./cmd/shop": ["run", "run cmd/shop", "write:replace bin/shop"],
      "go build -ldflags '-s -w' .": ["run"],
      "go build -ldflags=-extld=/tmp/x .": ["run", "unknown"],
      "GOFLAGS=-toolexec=x go vet": ["run", "unknown"],
      "GOOS=linux GOFLAGS=-mod=mod go vet": ["run"],
      "go run . list": ["run", "read .", "run with . list"],
      "go run example.com/tool@latest": [
        "install:new example.com/tool@latest",
        "read example.com/tool@latest",
        "run with example.com/tool@latest",
      ],
      "go test $(go list ./...)": ["run"],
      "go env GOPATH": [],
      "ls $(go env GOMODCACHE)": ["list /home/dev/go/pkg/mod"],
      "GOOS=$(go env GOOS) go vet": ["run"],
      "$(go env GOPATH)/bin/staticcheck ./...": ["run"],
      "go env -w GOFLAGS=-x": ["unknown"],
      "go mod tidy": ["install:locked"],
      "go install ./cmd/shop": ["install:global ./cmd/shop"],
      "go tool cover -func=c.out": ["run", "read c.out"],
    },
  },
  {
    names: "gofmt goimports gofumpt",
    traits: ["formatter"],
    environment,
    style: "single-dash",
    options: "-l -d -e -s -w -r= -local= -extra -format-only -cpuprofile=replace",
    effects: formatsSources(["*.go"], "-w"),
    exampleFiles: { "a.go": "", ".env": "" },
    examples: { "gofmt -l .": ["read **"], "gofmt -s -w a.go": ["read a.go", "write:edit a.go", "run"] },
  },
  {
    names: "golangci-lint",
    environment,
    options: `-c|--config=code -E|--enable= -D|--disable= --timeout= --build-tags= --new-from-rev= --out-format=
      --color=
      --output.text.path|--output.json.path|--output.html.path|--output.checkstyle.path|--output.junit-xml.path|--output.sarif.path=replace
      --cpu-profile-path|--mem-profile-path|--trace-path=replace`,
    otherOptions: "checked",
    before,
    subcommands: {
      ...each("run fmt", { does: "run", effects: usePackages }),
      ...each("version linters formatters help config", QUERY),
      cache: "run",
    },
    examples: { "golangci-lint run --timeout=5m ./...": ["run"], "golangci-lint custom": ["unknown"] },
  },
  {
    ...GO,
    names: "staticcheck revive errcheck ineffassign deadcode gosec gocyclo dupl nilaway stringer mockgen mockery wire",
    environment,
    options:
      "-config=code -o|-out|-output|-destination=replace -source=read -tags= -checks= -exec_only=! -ai-api-provider=! -ai-api-key=secret",
    does: "run",
    before,
    effects: usePackages,
    examples: { "staticcheck ./...": ["run"], "mockgen -destination /etc/m.go": ["run", "write:replace /etc/m.go"] },
  },
  {
    names: "gotestsum",
    environment,
    options: `-f|--format= --format-hide-empty-pkg --format-icons= --hide-summary= --junitfile|--jsonfile=replace
      --packages=code --rerun-fails[=] --max-fails= --no-color --watch --post-run-command=shell --raw-command`,
    effects: (call) => call.exec(call.has("--raw-command") ? call.operands : ["go", "test", ...call.operands]),
    examples: { "gotestsum -f dots -- -race ./...": ["run"], "gotestsum --raw-command -- rm a": ["delete a"] },
  },
  {
    ...CHECKS,
    names: "golines gci",
    options: "-w|--write-output",
    effects: editsWith("-w"),
    subcommands: { write: { ...CHECKS, effects: editOperands } },
    examples: { "golines -w ./a.go": ["run", "read a.go", "write:edit a.go"] },
  },
  {
    names: "ginkgo",
    environment,
    style: "single-dash",
    options:
      "-r -p -v -vv -race -cover -focus= -skip= -label-filter= -timeout= -procs= -fail-fast -randomize-all -tags=",
    does: "run",
    before,
    effects: usePackages,
    examples: { "ginkgo -r --focus Cart ./...": ["run"] },
  },
  {
    names: "gopls",
    environment,
    before,
    subcommands: each("check definition references implementation symbols workspace_symbol call_hierarchy", "run"),
    examples: { "gopls references a.go:3:1": ["run"] },
  },
  {
    names: "benchstat",
    style: "single-dash",
    options: "-col= -row= -table= -filter= -ignore= -format= -alpha= -confidence=",
    operands: "read",
    examples: { "benchstat old.txt new.txt": ["read old.txt", "read new.txt"] },
  },
  {
    ...LOOKS_ELSEWHERE,
    names: "govulncheck",
    environment,
    options: "-version",
    before: alone("-version"),
    examples: { "govulncheck ./...": ["fetch:service"] },
  },
  {
    names: "goreleaser",
    effects: byDefault("send"),
    subcommands: {
      ...each("check build", {
        ...RUNS,
        options: "-f|--config=code -o|--output=replace --clean|--rm-dist",
        effects: emptiesWith("--clean", { usual: "dist", files: ".goreleaser.yml .goreleaser.yaml", key: "dist" }),
      }),
      ...each("release publish", PUBLISHES),
    },
    exampleFiles: { ".git/HEAD": "", ".goreleaser.yaml": "dist: out # here\n", "out/a": "" },
    examples: {
      "goreleaser build --clean": ["run", "delete out/**"],
      "goreleaser check": ["run"],
      "goreleaser release": ["send ?"],
    },
  },
  {
    names: "sqlc templ swag",
    subcommands: each("generate compile diff fmt init", {
      ...CHECKS,
      options: "-o|--output=edit -f|--file=code -cmd|--cmd=!",
    }),
    examples: { "sqlc generate": ["run"], "sqlc push": ["unknown"] },
  },
];
