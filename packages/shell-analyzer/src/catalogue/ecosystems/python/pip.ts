import type { Behaviour, Call, Spec, Word } from "../../../specs/spec.ts";
import { each } from "../../shared.ts";
import { isWithinCwd, QUERY } from "../behaviours.ts";
import { queryRegistry } from "../look-ups.ts";
import { CHANGES_SETTINGS, install, INSTALLS_GLOBAL, INSTALLS_NEW, LOOKS_UP, showsSettings } from "../registry.ts";
import { changeEnvironment, PYTHON_ENVIRONMENT as environment, usePythonVariables } from "./environment.ts";

/** Options of pip and uv that take packages from somewhere else, or newer than the project says. */
export const SOURCE_OPTIONS = `-i|--index-url|--extra-index-url|--index|--default-index|-f|--find-links|--trusted-host=
  -U|--upgrade -P|--upgrade-package=`;

/** A folder of the project, as opposed to a package's name, address or archive. */
function isLocal(call: Call, word: Word): boolean {
  const isFolder = word.literal && /^\.|\//.test(word.text) && !/[:@]|\.(?:whl|gz|bz2|zip)$/.test(word.text);
  return isFolder && isWithinCwd(call, call.resolve(word.text.replace(/\[.*\]$/, "")) ?? "");
}

function pipInstall(call: Call): void {
  const lists = [...call.values("--requirement"), ...(call.subcommands.includes("sync") ? call.operands : [])];
  const named = [...call.operands, ...call.values("--editable")].filter((word) => !lists.includes(word));
  const packages = named.filter((word) => !isLocal(call, word));
  if (call.has("--user", "--system", "--break-system-packages", "--target")) return install(call, "global", packages);
  const foreign = lists.filter((word) => !isProjectList(call, word));
  const locked = packages.length + foreign.length === 0 && !call.has("--index-url", "--upgrade", "--upgrade-package");
  install(call, locked ? "locked" : "new", packages);
  if (call.program === "uv" && !call.has("--dry-run")) changeEnvironment(call);
  for (const list of lists) if (!list.text.includes("://")) call.use(list, "read");
}

function isProjectList(call: Call, word: Word): boolean {
  const path = call.resolve(word);
  return (
    path !== undefined &&
    !word.text.includes("://") &&
    word.text !== "-" &&
    isWithinCwd(call, path) &&
    /(?:requirements|constraints|\.lock$|pyproject\.toml$)/.test(word.text) &&
    !call.disk.changed(path)
  );
}

export const PIP_SUBCOMMANDS = {
  ...each("install sync", {
    options: `${SOURCE_OPTIONS} -r|--requirement|--requirements= -c|--constraint|--constraints=read -e|--editable=
      --user --system --break-system-packages -t|--target|--prefix|--root= --no-deps --no-build-isolation
      --force-reinstall|--reinstall --no-index --pre --dry-run --require-hashes --only-binary= --no-binary=
      --prefer-binary --group= --extra= --all-extras --progress-bar= --no-warn-script-location --root-user-action=`,
    effects: pipInstall,
  }),
  uninstall: INSTALLS_GLOBAL,
  ...each("list freeze show check tree inspect debug help", {
    ...QUERY,
    options: "-o|--outdated -u|--uptodate",
    effects: (call) => (call.has("--outdated", "--uptodate") ? queryRegistry(call) : undefined),
  }),
  ...each("index search", LOOKS_UP),
  ...each("download wheel compile lock", INSTALLS_NEW),
} satisfies Behaviour["subcommands"];

export const pip: readonly Spec[] = [
  {
    names: "pip pip3 pip3.10 pip3.11 pip3.12 pip3.13 pip3.14",
    environment,
    options: `-V|--version -q|--quiet -v|--verbose --no-cache-dir --cache-dir=create --disable-pip-version-check
      --no-input --no-color --require-virtualenv --isolated --timeout= --retries= --log|--log-file=append --python=!`,
    before: usePythonVariables,
    subcommands: {
      ...PIP_SUBCOMMANDS,
      cache: { subcommands: { ...each("dir info list", QUERY) } },
      config: {
        subcommands: { ...each("get list debug", showsSettings), ...each("set unset edit", CHANGES_SETTINGS) },
      },
    },
    examples: {
      "pip install -r requirements.txt": ["install:locked", "read requirements.txt"],
      "pip install -q -e '.[dev]'": ["install:locked"],
      "pip install -r /tmp/r.txt": ["install:new", "read /tmp/r.txt"],
      "pip install -e . -i https://example.com": ["install:new"],
      "pip install ./x.whl": ["install:new ./x.whl"],
      "pip install --user black": ["install:global black"],
      "pip list --format=json": [],
      "pip list --outdated": ["fetch:registry"],
      "pip index versions ruff": ["fetch:registry"],
      "pip index versions ruff -i https://example.com": ["fetch:service"],
    },
  },
  { ...INSTALLS_NEW, names: "pip-compile pip-sync", examples: { "pip-compile": ["install:new"] } },
  {
    names: "pipx",
    subcommands: {
      ...each("list environment", QUERY),
      ...each("install upgrade upgrade-all inject uninstall reinstall ensurepath", INSTALLS_GLOBAL),
      run: { traits: ["runner"], options: "--spec|--from=", stopsAtOperand: true, effects: runDownloaded },
    },
    examples: { "pipx install ruff": ["install:global ruff"], "pipx run pytest": ["install:new pytest", "run"] },
  },
];

/** `uvx` and `pipx run`, which never use the project's own copy. */
export function runDownloaded(call: Call): void {
  const [tool, ...args] = call.operands;
  if (tool === undefined) return;
  install(call, "new", [call.value("--from") ?? tool]);
  const end = tool.literal ? tool.text.search(/[@=[]/) : -1;
  call.exec([end > 0 ? call.slice(tool, 0, end) : tool, ...args]);
}
