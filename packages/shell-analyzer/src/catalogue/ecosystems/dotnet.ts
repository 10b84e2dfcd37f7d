import type { Behaviour, Call, Spec } from "../../specs/spec.ts";
import { changes, each, markSecrets, reveals } from "../shared.ts";
import { QUERY, runProgram, RUNS } from "./behaviours.ts";
import { queryRegistry } from "./look-ups.ts";
import {
  CHANGES_REGISTRY,
  CHANGES_SETTINGS,
  install,
  INSTALLS_GLOBAL,
  INSTALLS_LOCKED,
  INSTALLS_NEW,
  PUBLISHES,
} from "./registry.ts";

/** MSBuild properties can name commands, imports and folders, so only these plain ones pass. */
const PLAIN_PROPERTY =
  /^(?:(?:Configuration|Platform|TargetFramework|RuntimeIdentifier|Version\w*|TreatWarningsAsErrors|WarningLevel|NoWarn|Nullable|CollectCoverage|CoverletOutputFormat|Threshold|UseSharedCompilation|ContinuousIntegrationBuild|EnforceCodeStyleInBuild|RunAnalyzers|Publish(?:SingleFile|Trimmed|Aot|ReadyToRun)|SelfContained|EnableWindowsTargeting)=[\w.,-]*;?)+$/i;

const OPTIONS = `-c|--configuration= -f|--framework= -r|--runtime= -v|--verbosity= -o|--output|--artifacts-path=edit
  --filter= -l|--logger= --results-directory=edit -s|--settings=code --collect= --project=code --source=!
  --configfile=! -d|--diag=replace -e|--environment=! -p|--property= -t|--target=! --test-adapter-path=code
  --launch-profile= --urls= --device=! --file= --report=edit -nologo -warnaserror -tl:off -tl:false -clp:ErrorsOnly -clp:NoSummary`;

/** MSBuild's switches can name targets, response files and files to write. `--collect:x` and its like are not among them. */
const SWITCH =
  /^(?:@|\/\w+:|\/(?:nologo|m)$|-(?![lp]:)\w+:|--(?:p|property|t|target|get\w+|flp\d?|fileLogger\w*|pp|preprocess):)/i;
const PLAIN_SWITCH = /^[-/](?:[cfmrv]|verbosity|maxcpucount|nologo|nr|nodeReuse|tl|clp|nowarn|warnaserror)(?::|$)/i;

function build(call: Call): void {
  call.does("run");
  const switches = call.words.filter(({ text }) => SWITCH.test(text));
  for (const word of call.operands) if (!switches.includes(word)) call.use(word, "code");
  const unread = [...call.values("-p"), ...switches].find(
    ({ text }) => !PLAIN_SWITCH.test(text) && !PLAIN_PROPERTY.test(text.replace(/^(?:\/p|--p(?:roperty)?)?:/, "")),
  );
  if (unread) call.unknown("sets an MSBuild property or target that is not known", unread);
}

/** A single source file runs as a script does, with no project. */
function run(call: Call): void {
  const [first] = call.operands;
  const file = call.value("--file") ?? (call.dashes !== 0 && first?.text.endsWith(".cs") ? first : undefined);
  if (file)
    call.interpret(
      file,
      call.operands.filter((word) => word !== file),
    );
  else runProgram(call, [...call.values("--project"), ...call.operands]);
}

const CHANGES_DATABASE: Behaviour = { ...changes("changes the application's database"), otherOptions: "checked" };

const EF: Behaviour = {
  options: `-p|--project|-s|--startup-project=code -c|--context= --no-build --configuration= -v|--verbose
    -o|--output|--output-dir=edit -i|--idempotent`,
  subcommands: {
    migrations: {
      subcommands: {
        ...each("add has-pending-model-changes", { does: "run", operands: "text" }),
        script: { options: "-o|--output=replace", does: "run", operands: "text" },
        remove: CHANGES_DATABASE,
      },
    },
    database: CHANGES_DATABASE,
  },
};

const RESTORES: Behaviour = {
  options: "-s|--source|--configfile|--add-source= --force-evaluate --packages|--artifacts-path=edit",
  otherOptions: "checked",
  effects: (call) => install(call, call.has("-s", "--force-evaluate") ? "new" : "locked"),
};
const MANAGES = { list: QUERY, ...each("install update uninstall", INSTALLS_GLOBAL) };

const LISTS_PACKAGES = {
  ...QUERY,
  options: "--outdated|--vulnerable|--deprecated",
  effects: (call: Call) => (call.has("--outdated") ? queryRegistry(call) : undefined),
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
        effects: run,
      }),
      restore: RESTORES,
      add: {
        otherOptions: "checked",
        effects(call) {
          const at = call.operands.findIndex(({ text }) => text === "reference" || text === "package");
          if (call.operands[at]?.text !== "reference") return install(call, "new", call.operands.slice(at + 1));
          for (const project of call.operands.toSpliced(at, 1)) call.use(project, "code");
        },
      },
      ef: EF,
      ...each("user-secrets user-jwts", {
        ...reveals("handles the application's secrets"),
        otherOptions: "checked",
        options: "-p|--project=checked --id=",
        effects: (call) => markSecrets(call, call.operands.slice(2)),
      }),
      "dev-certs": {
        options: "-c|--check -t|--trust --clean -q|--quiet -ep|--export-path=replace -p|--password=secret",
        effects(call) {
          if (!call.has("--check") || call.has("--clean"))
            call.does("privilege", "changes the development certificate");
        },
      },
      remove: INSTALLS_LOCKED,
      list: LISTS_PACKAGES,
      package: { subcommands: { list: LISTS_PACKAGES, ...each("add update", INSTALLS_NEW), remove: INSTALLS_LOCKED } },
      sln: RUNS,
      new: {
        ...RUNS,
        options: "-o|--output=edit -n|--name= --force! -i|--install|-u|--uninstall=!",
        subcommands: each("install update uninstall", INSTALLS_GLOBAL),
      },
      tool: { subcommands: { ...MANAGES, restore: RESTORES } },
      workload: { subcommands: { ...MANAGES, restore: INSTALLS_GLOBAL } },
      nuget: {
        subcommands: {
          push: { ...PUBLISHES, options: "-k|--api-key|-sk|--symbol-api-key=secret" },
          delete: { ...CHANGES_REGISTRY, options: "-k|--api-key=secret" },
          ...each("list why", QUERY),
          ...each("add update", { ...CHANGES_SETTINGS, options: "-p|--password=secret" }),
          config: { subcommands: { get: reveals("prints settings that may hold a registry token") } },
        },
      },
    },
    examples: {
      "dotnet --info": [],
      "dotnet test -c Release --filter Name~A /p:CollectCoverage=true": ["run"],
      "dotnet build -p:PreBuildEvent=x": ["run", "unknown"],
      "dotnet add src/Web reference src/Core": ["run src/Web", "run src/Core"],
      "dotnet ef migrations add Totals": ["run"],
      "dotnet ef database drop --force": ["remote"],
      "dotnet ef migrations remove --force": ["remote"],
      "dotnet ef migrations script -o a.sql": ["run", "write:replace a.sql"],
      "dotnet build -v:q -m:1 -tl:off -p:Configuration=Release": ["run"],
      "dotnet build -flp:logfile=notes.md": ["run", "unknown"],
      "dotnet msbuild -getProperty:API_TOKEN": ["run", "unknown"],
      "dotnet test --collect:'XPlat Code Coverage' -l:trx /v:q /nologo": ["run"],
      "dotnet build --property:Configuration=Release": ["run"],
      "dotnet build --property:PreBuildEvent=x": ["run", "unknown"],
      "dotnet build @more.rsp": ["run", "unknown"],
      "dotnet run /tmp/a.cs": ["unknown:in /tmp/a.cs"],
      "dotnet run -- a.cs": ["run with a.cs"],
      "dotnet dev-certs https --check --trust": [],
      "dotnet dev-certs https --trust": ["privilege"],
      "dotnet restore --force-evaluate": ["install:new"],
      "dotnet workload restore": ["install:global"],
      "dotnet nuget config get all": ["secret"],
      "dotnet user-secrets list": ["secret"],
      "dotnet restore": ["install:locked"],
      "dotnet nuget push a.nupkg": ["send ?"],
    },
  },
  { names: "dotnet-ef", ...EF, examples: { "dotnet-ef database update 0": ["remote"] } },
];
