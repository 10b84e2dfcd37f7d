import { kindOf } from "../../files/operands.ts";
import type { Call, Runtime, Spec, Word } from "../../../specs/spec.ts";
import { execDeclared, mentioning, QUERY, RUNS } from "../behaviours.ts";
import { install } from "../registry.ts";
import { PYTHON_ENVIRONMENT as environment, usePythonVariables } from "./environment.ts";

/** Modules that do what the program of the same name does. */
const PROGRAM_MODULES = new Set(
  `pip pipx pipenv poetry pdm hatch uv twine pytest tox nox coverage mypy pyright basedpyright ruff black isort flake8 pylint
  pyflakes pycodestyle bandit mkdocs uvicorn gunicorn flask alembic yamllint playwright maturin virtualenv`.split(
    /\s+/,
  ),
);

const RENAMED_MODULES: Readonly<Record<string, string>> = {
  django: "django-admin",
  sphinx: "sphinx-build",
  pre_commit: "pre-commit",
  build: "pyproject-build",
  venv: "virtualenv",
  json: "python:json.tool",
  "json.tool": "python:json.tool",
  unittest: "python:unittest",
  doctest: "python:unittest",
  py_compile: "python:compileall",
  compileall: "python:compileall",
  site: "python:site",
  sysconfig: "python:site",
  platform: "python:site",
};

/** These options can name a module to load, or a place to write to. Python 2 is another language. */
function runtimeOf(call: Call): Runtime {
  const settings = [...call.values("-W"), ...call.values("-X")];
  const isPlain = settings.every(({ text }) => /^(?:utf8|dev|(?:ignore|error|default|always)(?:::\w+)?)$/.test(text));
  const doubt = /^(?:python2|pypy)$/.test(call.program)
    ? "is Python 2"
    : isPlain
      ? undefined
      : "is started with -W or -X";
  return { language: "python", doubt };
}

/** The project's own file for a module, which Python prefers to an installed one. */
function localModule(call: Call, name: string, roots: readonly string[]): string | undefined {
  const path = name.replaceAll(".", "/");
  return roots
    .flatMap((root) => [`${root}${path}.py`, `${root}${path}/__main__.py`])
    .find((file) => call.disk.kind(call.resolve(file) ?? "") === "file");
}

export function runModule(call: Call, [name, ...args]: readonly Word[]): void {
  if (name === undefined) return;
  if (!name.literal) return call.opaque("runs a module whose name is computed", name);
  const renamed = Object.hasOwn(RENAMED_MODULES, name.text) ? RENAMED_MODULES[name.text] : undefined;
  const program = PROGRAM_MODULES.has(name.text) ? name.text : renamed;
  const file = localModule(call, name.text, program === undefined ? ["", "src/"] : [""]);
  const inPackage = file?.includes("/") ? { doubt: "first loads its package" } : {};
  if (file !== undefined) return call.interpret(file, args, { ...runtimeOf(call), isModule: true, ...inPackage });
  if (program !== undefined) return call.exec([program, ...args]);
  const text = `python:${name.text}`;
  execDeclared(
    call,
    [{ ...name, text, prefix: text }, ...args],
    mentioning(call, ["pyproject.toml", "requirements.txt"], name),
  );
}

export function runFile(call: Call, [file, ...args]: readonly Word[]): void {
  if (file === undefined || file.text === "-") return call.inline(undefined, args, runtimeOf(call));
  if (file.literal && /^(?:\.\/)?(?:[\w-]+\/)*manage\.py$/.test(file.text)) {
    call.use(file, "code");
    return call.exec(["django-admin", ...args]);
  }
  call.interpret(file, args, runtimeOf(call));
  if (!file.text.endsWith("setup.py")) return;
  if (args.some(({ text }) => text === "install" || text === "develop")) install(call, "global");
  if (args.some(({ text }) => text === "upload")) call.does("send", "publishes a package");
}

function python(call: Call): void {
  if (call.has("--version")) return;
  // Both options end the interpreter's own, so their value is read as the first operand.
  if (call.has("-c")) call.inline(call.operands[0], call.operands.slice(1), runtimeOf(call));
  else if (call.has("-m")) runModule(call, call.operands);
  else runFile(call, call.operands);
}

export const interpreter: readonly Spec[] = [
  {
    names: `python python3 python2 python3.8 python3.9 python3.10 python3.11 python3.12 python3.13 python3.14
      python3.15 pypy pypy3`,
    traits: ["interpreter", "repl"],
    environment,
    options: "-c -m -V|--version -u -B -b -O -E -I -P -s -S -q -v -W= -X= -i!",
    stopsAtOperand: true,
    before: usePythonVariables,
    effects: python,
    exampleFiles: { "tools/gen.py": "", "src/shop/__main__.py": "", "manage.py": "" },
    examples: {
      "python3 -V": [],
      "python -u tools/gen.py -c": ["unknown:in tools/gen.py"],
      "python -c 'print(1)'": [],
      "python -W ignore::shop.Old -c 'print(1)'": ["unknown"],
      "python -m pytest -q": ["run"],
      "python -m shop": ["unknown:in src/shop/__main__.py"],
      "python -m http.server": ["unknown"],
      "python -m pip install requests": ["install:new requests"],
      "python manage.py test": ["run manage.py", "run"],
      "PYTHONPATH=/tmp/lib python -m unittest": ["run", "run /tmp/lib"],
    },
  },
  {
    names: "python:json.tool",
    environment,
    options: "--sort-keys --no-ensure-ascii --json-lines --indent= --tab --no-indent --compact",
    effects(call) {
      // `-m` looks in the working directory first.
      const shadow = ["json.py", "json/__init__.py"].find((name) => kindOf(call, name) === "file");
      if (shadow) call.interpret(shadow, []);
      const [input, output] = call.operands;
      if (input) call.use(input, "read");
      if (output) call.use(output, "replace");
    },
    examples: {
      "python3 -m json.tool": [],
      "python3 -m json.tool a.json b.json": ["read a.json", "write:replace b.json"],
    },
  },
  {
    ...RUNS,
    names: "python:unittest",
    environment,
    options: "-k= -p|--pattern= -s|--start-directory=code -t|--top-level-directory=code",
    subcommands: { discover: RUNS },
    examples: { "python -m unittest discover -s /tmp/t": ["run", "run /tmp/t"] },
  },
  {
    names: "python:compileall",
    environment,
    options: "-q -f -l -j= -x=",
    does: "run",
    examples: { "python -m py_compile src/a.py": ["run", "read src/a.py"] },
  },
  { ...QUERY, names: "python:site", environment, examples: { "python -m site --user-base": [] } },
];
