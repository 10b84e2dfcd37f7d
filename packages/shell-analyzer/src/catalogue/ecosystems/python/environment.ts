import type { Call, Word } from "../../../specs/spec.ts";
import { nearest } from "../../shared.ts";
import { execDeclared, mentioning, usePathsIn } from "../behaviours.ts";
import { installsInto } from "../output.ts";

export const PYTHON_ENVIRONMENT = `PYTHONPATH PYTHONPYCACHEPREFIX UV_CACHE_DIR UV_NO_SYNC UV_FROZEN UV_LOCKED
  UV_OFFLINE UV_NO_CACHE UV_LINK_MODE UV_NO_PROGRESS RUFF_CACHE_DIR MYPY_CACHE_DIR PIP_DISABLE_PIP_VERSION_CHECK
  PIP_NO_CACHE_DIR`;

/** Judges the folders that the harmless variables name. */
export function usePythonVariables(call: Call): void {
  usePathsIn(call, "PYTHONPATH", "code");
  for (const name of ["UV_CACHE_DIR", "RUFF_CACHE_DIR", "MYPY_CACHE_DIR", "PYTHONPYCACHEPREFIX"]) {
    usePathsIn(call, name, "create");
  }
}

/** Starts a command in the project's virtual environment. */
export function execInEnvironment(call: Call, words: readonly Word[] = call.operands): void {
  const [program] = words;
  if (program === undefined) return;
  // The environment may be built first, and its programs come before the system's.
  call.does("run");
  if (program.text.endsWith(".py")) call.exec(["python", ...words]);
  else execDeclared(call, words, mentioning(call, ["pyproject.toml", "Pipfile", "requirements.txt"], program));
}

/** The project's environment may be a link to that of another checkout. */
export function changeEnvironment(call: Call): void {
  const file = nearest(call, "pyproject.toml", "Pipfile");
  installsInto(call, file === undefined ? ".venv" : `${file}/../.venv`);
}
