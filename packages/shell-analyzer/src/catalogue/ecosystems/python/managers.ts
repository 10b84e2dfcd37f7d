import { type Behaviour, type Call, type Spec, type Word, textContent } from "../../../specs/spec.ts";
import { each, nearest } from "../../shared.ts";
import { CHECKS, QUERY, RUNS, sameAs, texts } from "../behaviours.ts";
import { field, readManifest, stringsOf } from "../manifests.ts";
import { empties, emptiesWith, emptyFolder } from "../output.ts";
import {
  CHANGES_SETTINGS,
  HANDLES_LOGIN,
  install,
  INSTALLS_GLOBAL,
  INSTALLS_LOCKED,
  INSTALLS_NEW,
  lockedUnless,
  LOGIN_OPTIONS,
  LOOKS_UP,
  PUBLISHES,
} from "../registry.ts";
import {
  changeEnvironment,
  execInEnvironment,
  PYTHON_ENVIRONMENT as environment,
  usePythonVariables,
} from "./environment.ts";
import { runFile, runModule } from "./interpreter.ts";
import { PIP_SUBCOMMANDS, runDownloaded, SOURCE_OPTIONS } from "./pip.ts";

const UV_PROJECT_OPTIONS = `${SOURCE_OPTIONS} --frozen --locked --no-sync --extra= --all-extras --no-extra= --group=
  --all-groups --only-group= --no-group= --no-default-groups --dev --no-dev --only-dev --package= --all-packages
  --active --isolated --no-project --no-editable --exact --inexact --no-install-project --no-install-workspace
  --reinstall --reinstall-package= --refresh --no-build-isolation --compile-bytecode --link-mode= --no-sources --check
  --dry-run`;

const UV_TOOL_RUN: Behaviour = {
  traits: ["runner"],
  options: `${SOURCE_OPTIONS} --from= -w|--with= -p|--python= -q|--quiet --isolated`,
  stopsAtOperand: true,
  effects: runDownloaded,
};

const syncsWith =
  (...newer: string[]) =>
  (call: Call) => {
    lockedUnless(...newer)(call);
    if (!call.subcommands.includes("lock") && !call.has("--dry-run", "--check")) changeEnvironment(call);
  };

function uvRun(call: Call): void {
  if (call.has("--exact")) changeEnvironment(call);
  if (call.has("--with", "--index-url", "--upgrade", "--upgrade-package")) install(call, "new", call.values("--with"));
  const [first] = call.operands;
  if (call.has("--module")) runModule(call, call.operands);
  else if (first?.text.includes("://"))
    call.emit({ kind: "opaque", cause: "download", note: "runs code from the web" }, first);
  else if (call.has("--script") || first?.text === "-") runFile(call, call.operands);
  else execInEnvironment(call);
}

function makeEnvironment(call: Call): void {
  const folders = call.operands.length > 0 ? call.operands : [".venv"];
  for (const folder of folders) {
    if (call.has("--clear")) emptyFolder(call, folder);
    call.makeFolder(folder, true);
  }
}

/** The `run` of a tool that keeps scripts in a table of `name`. What is not a script is a command. */
const scriptsIn = (name: string, ...table: string[]): Behaviour => ({
  traits: ["runner"],
  stopsAtOperand: true,
  effects(call) {
    const [script, ...args] = call.operands;
    const file = nearest(call, name);
    const scripts = file === undefined ? undefined : field(readManifest(call, file), ...table);
    if (script === undefined) return;
    if (file !== undefined && scripts === undefined && call.disk.changed(file))
      call.unknown("runs a script that an earlier step changes");
    if (file !== undefined && field(scripts, script.text) !== undefined)
      followScript(call, file, scripts, script.text, args);
    else if (script.text.includes(":")) call.task(script, args);
    else execInEnvironment(call);
  },
});

function followScript(call: Call, file: string, scripts: unknown, first: string, args: readonly Word[]): void {
  const names = new Set([`pre_${first}`, first, `post_${first}`]);
  for (const name of names) {
    const script = field(scripts, name);
    if (script === undefined) continue;
    const steps = ["cmd", "shell", "composite", "sequence", "ref", "deps"].map((key) => field(script, key));
    const listed = field(script, "cmd");
    const bodies = Array.isArray(listed) ? [stringsOf(listed).join(" ")] : stringsOf([script, ...steps].flat());
    if (bodies.length === 0) call.task(name, args, file);
    for (const body of bodies) {
      const [head = ""] = body.split(" ");
      if (head !== name && field(scripts, head) !== undefined) names.add(head);
      else {
        const text = body.replace(/\{args(?::([^}]*))?\}/g, (_, fallback = "") => (args.length > 0 ? "" : fallback));
        call.script(file, text, { cwd: `${file}/..`, append: name === first ? args : [] });
      }
    }
  }
}

/** For tools whose tasks we do not read. A task may have any name, so only the usual tools are taken for programs. */
function runTaskOrTool(call: Call): void {
  const [name, ...args] = call.operands;
  if (name === undefined) return;
  if (/^(?:python3?|pytest|ruff|mypy|black)$/.test(name.text)) execInEnvironment(call);
  else call.task(name, args);
}

const GROUP_OPTIONS = `--with= --without= --only= -E|--extras= --all-extras --all-groups --no-root --sync --no-dev
  -d|--dev -G|--group= --prod --frozen-lockfile --check --deploy --ignore-pipfile --no-update --dry-run`;

const DIST = { option: "-o", usual: "dist" };

const PROJECT_SUBCOMMANDS = {
  ...each("install sync lock", { options: GROUP_OPTIONS, effects: syncsWith() }),
  ...each("add update upgrade", INSTALLS_NEW),
  ...each("remove uninstall", { ...INSTALLS_LOCKED, effects: changeEnvironment }),
  ...each("show list info graph check about verify requirements", QUERY),
  ...each("search outdated", LOOKS_UP),
  build: { ...RUNS, options: "-o|--output|--out|--output-dir= --clean", effects: emptiesWith("--clean", DIST) },
  export: {
    ...QUERY,
    options: "-o|--output=replace --with-credentials|--expandvars",
    effects: (call) => (call.has("--with-credentials") ? call.does("secret", "prints registry logins") : undefined),
  },
  publish: { ...PUBLISHES, options: `${LOGIN_OPTIONS} -p|-P|-a|--auth=secret` },
  self: INSTALLS_GLOBAL,
  config: CHANGES_SETTINGS,
  env: { subcommands: { ...each("info list show find activate", QUERY) } },
  version: {
    effects: (call) => (call.operands.length > 0 ? call.write("pyproject.toml", "edit") : undefined),
    otherOptions: "checked",
  },
} satisfies Behaviour["subcommands"];

const MANAGER_OPTIONS = "-q|--quiet -v|--verbose -n|--no-interaction --no-ansi --no-cache";
const MANAGER = { environment, before: usePythonVariables, options: MANAGER_OPTIONS };

export const managers: readonly Spec[] = [
  {
    names: "uv",
    environment,
    options: `-V|--version -q|--quiet -v|--verbose --color= --no-progress --offline -n|--no-cache --cache-dir=create
      --native-tls --directory=chdir --project=code -p|--python=code --no-config --no-python-downloads
      --managed-python --preview`,
    before: usePythonVariables,
    subcommands: {
      run: {
        traits: ["runner"],
        options: `${UV_PROJECT_OPTIONS} -w|--with|--with-editable|--with-requirements= -m|--module -s|--script
          --env-file=load`,
        stopsAtOperand: true,
        effects: uvRun,
      },
      ...each("sync lock", {
        options: UV_PROJECT_OPTIONS,
        effects: syncsWith("--index-url", "--upgrade", "--upgrade-package"),
      }),
      add: INSTALLS_NEW,
      remove: { ...INSTALLS_LOCKED, options: "--script=edit", effects: changeEnvironment },
      pip: { subcommands: PIP_SUBCOMMANDS },
      venv: {
        options: "-c|--clear --force --seed --allow-existing --system-site-packages --prompt=",
        effects: makeEnvironment,
      },
      ...each("tree help", QUERY),
      export: { ...QUERY, options: "-o|--output-file=replace" },
      version: {
        options: "--bump= --short --dry-run",
        effects: (call) =>
          call.has("--bump") || call.operands.length > 0 ? call.write("pyproject.toml", "edit") : undefined,
      },
      build: { ...RUNS, options: "-o|--out-dir= --clear", effects: emptiesWith("--clear", DIST) },
      format: CHECKS,
      init: { operands: "create", does: "run", otherOptions: "checked" },
      publish: { ...PUBLISHES, options: `${LOGIN_OPTIONS} -p|-t=secret` },
      auth: HANDLES_LOGIN,
      tool: {
        subcommands: {
          run: UV_TOOL_RUN,
          ...each("list dir", QUERY),
          ...each("install upgrade uninstall", INSTALLS_GLOBAL),
        },
      },
      python: {
        subcommands: { ...each("list find dir", QUERY), ...each("install upgrade uninstall", INSTALLS_GLOBAL) },
      },
      cache: { subcommands: { ...each("dir size", QUERY) } },
      self: { subcommands: { version: QUERY, update: INSTALLS_GLOBAL } },
    },
    exampleFiles: { "pyproject.toml": '[project.scripts]\nshop = "shop:main"\n' },
    examples: {
      "uv run --extra dev pytest -q": ["run"],
      "UV_CACHE_DIR=.cache uv sync": ["write:create .cache", "install:locked"],
      "uv run --with rich pytest": ["install:new rich", "run"],
      "uv run shop list": ["run", "unknown:in pyproject.toml"],
      "uv run stranger": ["run", "unknown"],
      "uv build -o notes": ["run", "write:edit notes"],
      "uv build -o notes --clear": ["run", "delete notes/**"],
      "uv lock --upgrade": ["install:new"],
      "uv pip install --system -e .": ["install:global"],
      "uv venv --clear src": ["delete src/**", "write:create src"],
    },
  },
  { ...UV_TOOL_RUN, names: "uvx", environment, examples: { "uvx mypy@latest": ["install:new mypy@latest", "run"] } },
  {
    names: "virtualenv",
    options:
      "--clear -p|--python=code --system-site-packages --without-pip --copies --symlinks --upgrade-deps --prompt= -q",
    effects: makeEnvironment,
    examples: { "python3 -m venv .venv": ["write:create .venv"] },
  },
  {
    names: "poetry",
    environment,
    before: usePythonVariables,
    options: `${MANAGER_OPTIONS} -C|--directory=chdir -P|--project=code`,
    subcommands: {
      ...PROJECT_SUBCOMMANDS,
      run: { traits: ["runner"], stopsAtOperand: true, effects: execInEnvironment },
    },
    exampleFiles: { ".git/HEAD": "", "dist/a.whl": "" },
    examples: {
      "poetry build": ["run"],
      "poetry build --clean": ["run", "delete dist/**"],
      "poetry build --clean -o notes": ["run", "delete notes/**"],
      "poetry export --with-credentials": ["secret"],
      "poetry install --with dev": ["install:locked"],
      "poetry run pytest -x": ["run"],
      "poetry add rich": ["install:new rich"],
    },
  },
  {
    ...MANAGER,
    names: "pipenv",
    subcommands: { ...PROJECT_SUBCOMMANDS, run: scriptsIn("Pipfile", "scripts") },
    exampleFiles: { Pipfile: '[scripts]\nclean = "rm -r out"\n' },
    examples: { "pipenv run clean": ["run", "delete out/**"], "pipenv install rich": ["install:new rich"] },
  },
  {
    ...MANAGER,
    names: "pdm",
    subcommands: {
      ...PROJECT_SUBCOMMANDS,
      run: scriptsIn("pyproject.toml", "tool", "pdm", "scripts"),
      build: {
        ...RUNS,
        abbreviations: true,
        options: "-o|--out-dir|-d|--dest= --no-clean -p|--project=chdir",
        effects: (call) =>
          call.has("--no-clean") ? call.write(call.value("-o") ?? "dist", "edit") : empties(DIST)(call),
      },
    },
    exampleFiles: { "pyproject.toml": '[tool.pdm.scripts]\nall = { composite = ["tidy", "pytest"] }\ntidy = "rm a"\n' },
    examples: {
      "pdm build -d notes": ["run", "delete notes/**"],
      "pdm build -d notes --no-clean": ["run", "write:edit notes"],
      "pdm run all": ["run", "delete a"],
      "pdm publish": ["send ?"],
    },
  },
  {
    ...MANAGER,
    names: "hatch",
    subcommands: {
      ...PROJECT_SUBCOMMANDS,
      run: scriptsIn("pyproject.toml", "tool", "hatch", "envs", "default", "scripts"),
      test: sameAs("pytest"),
      fmt: CHECKS,
      build: { ...RUNS, options: "-t|--target=", operands: "edit" },
    },
    examples: {
      "hatch run lint:all": ["unknown:task lint:all"],
      "hatch test": ["run"],
    },
  },
  {
    names: "pixi rye",
    environment,
    before: usePythonVariables,
    options: "-q|--quiet -v|--verbose --frozen --locked -e|--environment=",
    subcommands: {
      ...PROJECT_SUBCOMMANDS,
      build: { ...PROJECT_SUBCOMMANDS.build, options: "-o|--out|--output-dir= -c|--clean" },
      run: { traits: ["runner"], stopsAtOperand: true, effects: runTaskOrTool },
    },
    examples: {
      "pixi run test": ["unknown:task test"],
      "rye build -c -o notes": ["run", "delete notes/**"],
      "rye run pytest -q": ["run"],
      "pixi add numpy": ["install:new numpy"],
    },
  },
  {
    names: "conda mamba micromamba",
    environment,
    subcommands: {
      run: {
        traits: ["runner"],
        options: "-n|--name= --cwd=chdir --no-capture-output --live-stream",
        stopsAtOperand: true,
        effects: execInEnvironment,
      },
      ...each("list info activate deactivate", {
        ...QUERY,
        options: "--unsafe-channels|--auth",
        effects(call) {
          if (call.has("--auth")) call.does("secret", "prints registry tokens");
          const base = call.has("--base") && call.options.length === 1 ? condaBase(call) : undefined;
          if (base !== undefined) call.prints(textContent(`${base}\n`));
          // An environment's own scripts run as it is activated.
          const [name] = call.subcommands[0] === "activate" ? call.operands : [];
          if (name && (!name.literal || name.text.includes("/"))) call.use(name, "code");
        },
      }),
      ...each("shell.bash shell.zsh shell.posix shell", {
        subcommands: { hook: { options: "-s|--shell=", effects: (call) => void call.activates() } },
      }),
      search: LOOKS_UP,
      ...each("install create update upgrade remove uninstall", INSTALLS_GLOBAL),
      env: {
        subcommands: {
          list: QUERY,
          export: { ...QUERY, options: "-f|--file=replace" },
          ...each("create update remove", INSTALLS_GLOBAL),
        },
      },
    },
    examples: {
      "conda run -n dev pytest": ["run"],
      "conda info --unsafe-channels": ["secret"],
      "conda env list": [],
      'eval "$(conda shell.bash hook)" && conda activate shop': [],
      "conda activate /tmp/env": ["run /tmp/env"],
      "conda install numpy": ["install:global numpy"],
    },
  },
  {
    names: "tox nox",
    environment,
    options: `-e|-s|--session|--sessions|--envlist|-t|--tags|-m= -c|--conf|-f|--noxfile=code --workdir|--envdir=edit
      -x|--override=! --result-json|--report=replace --devenv= --force-dep|--installpkg|--index-url=! --showconfig!`,
    otherOptions: "checked",
    effects(call) {
      call.does("run");
      empties({ option: "--devenv" })(call);
      const before = call.operands
        .slice(0, call.dashes)
        .filter(({ text }) => !/^(?:run|r|run-parallel|p|list|l)$/.test(text));
      const names = texts([...call.values("-e"), ...before]).flatMap((name) => name.split(","));
      for (const name of names)
        if (!/^(?:py|pypy)?[\d.]*$|^(?:mypy|ruff|flake8|black|style|typing|cov\w*|pre-commit)$|^py\d+-/.test(name))
          call.task(name, []);
      if (call.dashes !== undefined) call.exec(["pytest", ...call.operands.slice(call.dashes)]);
    },
    examples: {
      "tox -e py312,lint": ["run", "unknown:task lint"],
      "nox -s release": ["run", "unknown:task release"],
      "tox --devenv notes": ["run", "delete notes/**"],
      "tox -- --basetemp src": ["run", "delete src/**"],
    },
  },
];

function condaBase(call: Call): string | undefined {
  const program = call.inherited("CONDA_EXE")?.text;
  if (program !== undefined) return /^(\/.+)\/bin\/conda$/.exec(program)?.[1];
  const usual = ["miniconda3", "anaconda3", "miniforge3"].map((name) => `${call.home}/${name}`);
  return [...usual, "/opt/conda"].find((folder) => call.disk.kind(`${folder}/bin/conda`));
}
