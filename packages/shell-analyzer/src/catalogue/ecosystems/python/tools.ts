import type { Behaviour, Call, Spec } from "../../../specs/spec.ts";
import { each } from "../../shared.ts";
import { byDefault, CHECKS, QUERY, RUNS } from "../behaviours.ts";
import { editOperands, editsUnless, editsWith, readSources } from "../formatting.ts";
import { empties, emptiesWith } from "../output.ts";
import { INSTALLS_LOCKED, LOGIN_OPTIONS, LOOKS_ELSEWHERE, PUBLISHES } from "../registry.ts";
import { PYTHON_ENVIRONMENT as environment, usePythonVariables as before } from "./environment.ts";
import { runFile, runModule } from "./interpreter.ts";

const RUNNER = { ...RUNS, environment, before } as const;
const CHECKER = { ...CHECKS, environment, before } as const;

/** Ruff loads no code, but the project's settings can turn a check into a fix. */
function ruff(call: Call, rewrites: boolean): void {
  readSources(call, ["*.py", "*.pyi", "*.ipynb"], call.operands.length > 0 ? call.operands : ["."]);
  for (const setting of call.values("--config")) {
    if (/^[^=]*\.toml$/.test(setting.text)) call.use(setting, "code");
    else call.unknown("overrides a setting of Ruff", setting);
  }
  if (rewrites) editOperands(call);
  if (rewrites || (call.subcommands[0] === "check" && mayFix(call))) call.does("run");
}

function mayFix({ cwd, disk }: Call): boolean {
  const files = ["ruff.toml", ".ruff.toml", "pyproject.toml"].map((name) => disk.findUp(cwd ?? "/", [name]));
  return files.some(
    (file) => file !== undefined && /^\s*fix(?:-only)?\s*=\s*true/m.test(disk.readText(file) ?? "fix=true"),
  );
}

const CHANGES_DATABASE: Behaviour = { ...QUERY, does: "remote", note: "changes the application's database" };

export const tools: readonly Spec[] = [
  {
    ...RUNNER,
    names: "pytest py.test",
    promptsWith: "--pdb --trace",
    options: `-k= -m= -p= -n|--numprocesses= -W= -r= -c|--config-file=code --rootdir|--confcutdir=code --basetemp|--output=
      --alluredir= --clean-alluredir --benchmark-json=replace --codecov|--reportportal|--testrail! --codecov-token=secret
      --tb= --maxfail= -o|--override-ini=
      --junitxml|--junit-xml|--html|--log-file|--report-log|--json-report-file=replace --debug[=replace] --cov[=]
      --cov-report= --cov-config=read --ignore|--ignore-glob|--deselect= --durations= --timeout= --pastebin=! --tx=!`,
    effects(call) {
      empties({ option: "--basetemp" })(call);
      emptiesWith("--clean-alluredir", { option: "--alluredir" })(call);
      for (const word of call.values("--cov-report")) {
        const colon = word.text.indexOf(":");
        if (colon > 0 && !word.text.startsWith("term")) call.write(call.slice(word, colon + 1), "edit");
      }
      const list = call.operands.find(({ text }) => text.startsWith("@"));
      if (list) call.unknown("takes its arguments from a file", list);
      const unread = call.values("-o").find(({ text }) => /^(?:addopts=.|cache_dir|log_file|pythonpath)/.test(text));
      if (unread) call.unknown("overrides a setting that names files or options", unread);
    },
    examples: {
      "pytest -q -k 'a/b' --tb=short": ["run"],
      "pytest /tmp/x.py": ["run", "run /tmp/x.py"],
      "pytest --basetemp=src": ["run", "delete src/**"],
      "pytest --cov --cov-report xml:/etc/x": ["run", "write:edit /etc/x"],
      "pytest --alluredir notes": ["run", "write:edit notes"],
      "pytest --alluredir notes --clean-alluredir": ["run", "delete notes/**"],
      "pytest --cov --codecov": ["run", "unknown"],
      "pytest -o addopts=": ["run"],
    },
  },
  {
    names: "ruff",
    environment,
    before,
    options: `-q|--quiet -v|--verbose -s|--silent -n|--no-cache --cache-dir=create --isolated --config= --preview
      --no-preview --diff --exclude= --extend-exclude= --force-exclude --target-version= --line-length=
      --output-format= --stdin-filename=`,
    subcommands: {
      check: {
        options: `--fix|--fix-only|--add-noqa --unsafe-fixes --no-fix --show-fixes --select= --ignore=
          --extend-select= --statistics --extend-ignore= --per-file-ignores= --fixable= --unfixable= -e|--exit-zero
          --exit-non-zero-on-fix --show-files --show-settings --ignore-noqa -o|--output-file=replace`,
        effects: (call) => ruff(call, call.has("--fix") && !call.has("--diff")),
      },
      format: { options: "--check --range=", effects: (call) => ruff(call, !call.has("--check", "--diff")) },
      ...each("rule config linter version", QUERY),
      clean: "run",
    },
    exampleFiles: { "src/a.py": "", ".env": "" },
    examples: {
      "ruff check src": ["read src/**"],
      "ruff check --fix src/a.py": ["read src/a.py", "write:edit src/a.py", "run"],
      "ruff format --check src/a.py": ["read src/a.py"],
    },
  },
  {
    ...CHECKER,
    names: "black isort",
    traits: ["formatter"],
    options: `--check|--check-only|--diff -l|--line-length= -t|--target-version= --config|--settings-path=read
      --profile= --exclude=`,
    effects: editsUnless("--check"),
    examples: {
      "black --check src/a.py": ["run", "read src/a.py"],
      "isort src/a.py": ["run", "read src/a.py", "write:edit src/a.py"],
    },
  },
  {
    ...CHECKER,
    names: "autopep8 yapf autoflake docformatter codespell",
    traits: ["formatter"],
    options: "-i|--in-place|-w|--write-changes",
    effects: editsWith("-i"),
    examples: { "yapf -i src/a.py": ["run", "read src/a.py", "write:edit src/a.py"] },
  },
  {
    ...CHECKER,
    names: "mypy dmypy",
    options: `--config-file=code --python-executable=code --cache-dir=edit --junit-xml=replace -p|--package=
      -m|--module= -c= --html-report|--txt-report|--xml-report|--linecount-report|--cobertura-xml-report=edit
      --exclude= --install-types!`,
    examples: { "mypy --strict": ["run"], "mypy --install-types": ["run", "unknown"] },
  },
  {
    ...CHECKER,
    names: `pyright basedpyright ty pyrefly flake8 pylint pyflakes pycodestyle pydocstyle bandit vulture radon deptry
      lint-imports`,
    options: `--project|--rcfile|--config|--pythonpath|--python=code -o|--output|--output-file=replace --init-hook=!
      --load-plugins=code --exclude= --ignore= --select= --disable=`,
    examples: { pyright: ["run"], "pylint --init-hook 'import os'": ["run", "unknown"] },
  },
  {
    names: "coverage",
    environment,
    before,
    options: "--rcfile=code --data-file=edit --include= --omit=",
    subcommands: {
      run: {
        options:
          "--data-file=replace -m|--module -a|--append --branch -p|--parallel-mode --source= --context= --concurrency=",
        stopsAtOperand: true,
        effects: (call) => (call.has("-m") ? runModule : runFile)(call, call.operands),
      },
      ...each("report html xml json lcov annotate", { ...CHECKS, options: "-o=replace -d|--directory=edit" }),
      erase: { ...CHECKS, options: "--data-file=delete" },
      combine: { ...CHECKS, effects: editOperands },
    },
    examples: {
      "coverage erase --data-file a.db": ["run", "delete a.db"],
      "coverage run -m pytest": ["run"],
      "coverage xml -o c.xml": ["run", "write:replace c.xml"],
    },
  },
  {
    names: "django-admin",
    environment,
    options: "--settings= --pythonpath=code -v|--verbosity= --no-color --deploy --template=!",
    otherOptions: "checked",
    effects: byDefault("run"),
    subcommands: {
      ...each(
        "test check runserver makemigrations showmigrations sqlmigrate makemessages compilemessages startapp help",
        CHECKS,
      ),
      ...each("migrate flush loaddata createsuperuser changepassword clearsessions dbshell reset_db", CHANGES_DATABASE),
      diffsettings: "secret",
      ...each("shell shell_plus", "unknown"),
    },
    examples: {
      "django-admin check --deploy": ["run"],
      "django-admin flush --noinput": ["remote"],
      "django-admin shell": ["unknown"],
    },
  },
  {
    ...RUNNER,
    names: "uvicorn gunicorn hypercorn daphne",
    options: `--host= --port= -b|--bind= --app-dir|--chdir|-c|--config=code --env-file=load -p|--pid=replace
      --log-file|--access-logfile|--error-logfile=append --root-path=`,
    operands: "text",
    examples: { "uvicorn app:api --reload": ["run"], "uvicorn app:api --env-file .env": ["run", "load .env"] },
  },
  {
    names: "flask fastapi streamlit",
    environment,
    options: "-A|--app=code --debug -e|--env-file=load -h|--host= -p|--port=",
    subcommands: { ...each("run dev routes", RUNS) },
    examples: { "flask run -p 5000": ["run"], "flask db upgrade": ["unknown"] },
  },
  {
    ...RUNNER,
    names: "pyproject-build",
    options: "-o|--outdir=edit",
    examples: { "python -m build --wheel": ["run"] },
  },
  {
    names: "twine maturin flit",
    subcommands: {
      ...each("check build sdist", { ...CHECKS, options: "-o|--out=edit" }),
      develop: INSTALLS_LOCKED,
      ...each("upload publish register", { ...PUBLISHES, options: `${LOGIN_OPTIONS} -p=secret` }),
    },
    examples: { "maturin develop": ["install:locked"], "twine upload dist/a.whl": ["send ?"] },
  },
  {
    ...LOOKS_ELSEWHERE,
    names: "pip-audit",
    options: "--fix! -o|--output=replace",
    examples: { "pip-audit": ["fetch:service"] },
  },
];
