import { changes, each, reveals } from "../shared.ts";
import type { Call, Spec } from "../../specs/spec.ts";
import {
  CHANGES_REGISTRY,
  install,
  INSTALLS_GLOBAL,
  INSTALLS_LOCKED,
  INSTALLS_NEW,
  PUBLISHES,
  QUERY,
  runProgram,
  RUNS,
} from "./behaviours.ts";

/** MSBuild properties can name commands, imports and folders, so only these plain ones pass. */
const PLAIN_PROPERTY =
  /^(?:(?:Configuration|Platform|TargetFramework|RuntimeIdentifier|Version\w*|TreatWarningsAsErrors|WarningLevel|NoWarn|Nullable|CollectCoverage|CoverletOutputFormat|Threshold|UseSharedCompilation|ContinuousIntegrationBuild|EnforceCodeStyleInBuild|RunAnalyzers|Publish(?:SingleFile|Trimmed|Aot|ReadyToRun)|SelfContained|EnableWindowsTargeting)=[\w.,-]*;?)+$/i;

const OPTIONS = `-c|--configuration= -f|--framework= -r|--runtime= -v|--verbosity= -o|--output|--artifacts-path=edit
  --filter= -l|--logger= --results-directory=edit -s|--settings=code --collect= --project=code --source=!
  --configfile=! -d|--diag=replace -e|--environment=! -p|--property= -t|--target=! --test-adapter-path=code
  --launch-profile= --urls= -nologo -warnaserror -tl:off -tl:false -clp:ErrorsOnly -clp:NoSummary`;

function build(call: Call): void {
  call.does("run");
  const switches = call.operands.filter(({ text }) => /^\/\w+:/.test(text));
  for (const word of call.operands) if (!switches.includes(word)) call.use(word, "code");
  const unread = [...call.values("-p"), ...switches].find(
    ({ text }) => !PLAIN_PROPERTY.test(text.replace(/^(?:\/p)?:/, "")),
  );
  if (unread) call.unknown("sets an MSBuild property or target that is not known", unread);
}

const LISTS_PACKAGES = {
  ...QUERY,
  options: "--outdated|--vulnerable|--deprecated",
  effects: (call: Call) => (call.has("--outdated") ? call.does("query-service") : undefined),
};

export const dotnet: readonly Spec[] = [
  {
    names: "dotnet",
    environment: "DOTNET_CLI_TELEMETRY_OPTOUT DOTNET_NOLOGO DOTNET_CLI_UI_LANGUAGE",
    leading: "--info --list-sdks --list-runtimes",
    stopsAtOperand: true,
    effects(call) {
      const [first, ...args] = call.operands;
      if (first?.text.endsWith(".dll")) call.interpret(first, args);
      else if (first) call.exec([`dotnet-${first.text}`, ...args]);
    },
    subcommands: {
      ...each("build test clean pack publish msbuild format csharpier", {
        options: OPTIONS,
        otherOptions: "checked",
        effects: build,
      }),
      ...each("run watch", {
        options: OPTIONS,
        otherOptions: "checked",
        effects: (call) => runProgram(call, [...call.values("--project"), ...call.operands]),
      }),
      restore: {
        options: "-s|--source|--configfile=",
        otherOptions: "checked",
        effects: (call) => install(call, call.has("-s") ? "new" : "locked"),
      },
      add: {
        otherOptions: "checked",
        effects(call) {
          const at = call.operands.findIndex(({ text }) => text === "reference" || text === "package");
          if (call.operands[at]?.text !== "reference") return install(call, "new", call.operands.slice(at + 1));
          for (const project of call.operands.toSpliced(at, 1)) call.use(project, "code");
        },
      },
      ef: {
        options: `-p|--project|-s|--startup-project=code -c|--context= --no-build --configuration= -v|--verbose
          -o|--output|--output-dir=edit -i|--idempotent`,
        subcommands: {
          migrations: { subcommands: each("add script has-pending-model-changes", { does: "run", operands: "text" }) },
          database: { ...changes("changes the application's database"), otherOptions: "checked" },
        },
      },
      "user-secrets": { ...reveals("handles the application's secrets"), otherOptions: "checked" },
      remove: INSTALLS_LOCKED,
      list: LISTS_PACKAGES,
      package: { subcommands: { list: LISTS_PACKAGES, ...each("add update", INSTALLS_NEW), remove: INSTALLS_LOCKED } },
      sln: RUNS,
      new: {
        ...RUNS,
        options: "-o|--output=edit -n|--name= --force!",
        subcommands: { ...each("install update uninstall", INSTALLS_GLOBAL) },
      },
      ...each("tool workload", {
        subcommands: { list: QUERY, restore: INSTALLS_LOCKED, ...each("install update uninstall", INSTALLS_GLOBAL) },
      }),
      nuget: { subcommands: { push: PUBLISHES, delete: CHANGES_REGISTRY, ...each("list why", QUERY) } },
    },
    examples: {
      "dotnet --info": [],
      "dotnet test -c Release --filter Name~A /p:CollectCoverage=true": ["run"],
      "dotnet build -p:PreBuildEvent=x": ["run", "unknown"],
      "dotnet add src/Web reference src/Core": ["run src/Web", "run src/Core"],
      "dotnet ef migrations add Totals": ["run"],
      "dotnet ef database drop --force": ["remote"],
      "dotnet user-secrets list": ["secret"],
      "dotnet restore": ["install:locked"],
      "dotnet nuget push a.nupkg": ["send ?"],
    },
  },
];
