import { posix } from "node:path";
import { type Behaviour, type Call, defineCommand, type Word } from "../../specs/spec.ts";
import { administers, ASKS, each, nearest, REPORTS, reveals } from "../shared.ts";
import { INSTALLS, REMOVES } from "./packages.ts";

/** Prints the shell text that puts a tool on the `PATH`. Its operands name a shell. */
const activation = (options: string): Behaviour => ({
  options,
  effects(call) {
    if (call.operands.every(({ text }) => /^(?:-|bash|zsh|sh)$/.test(text))) call.activates();
    else call.unknown("sets up a shell in a way that is not known");
  },
});

/** `rbenv init` with no `-` writes itself into the shell's start-up file. */
const INIT: Behaviour = {
  ...activation("--path --no-rehash --no-push-path"),
  before(call) {
    const prints = call.words.some(({ text }) => text === "-" || text === "--path");
    if (!prints) call.unknown("may change the shell's start-up file");
  },
};

const isVersion = ({ literal, text }: Word) => literal && /^(?:lts\/[\w*-]+|\w[\w.+-]*)$/.test(text);

/** Chooses among the installed versions, for this shell alone. */
function selects(call: Call): void {
  const staysInShell = call.subcommands[0] === "shell" || /^(?:nvm|fnm|sdk|rvm|gvm)$/.test(call.program);
  if (!staysInShell || !call.operands.every(isVersion)) call.unknown("switches a tool's version");
}

function execUnder(call: Call): void {
  const [first, ...rest] = call.operands;
  const namesVersion = call.program === "nvm" && first && /^(?:v?\d[\d.]*|lts\/[\w*-]+|node|default)$/.test(first.text);
  call.exec(namesVersion ? rest : call.operands);
}

export const managers = defineCommand({
  names: "nvm fnm asdf pyenv rbenv nodenv goenv jenv volta sdk rvm gvm",
  options: "--bare --silent --lts[=] --no-colors --silent-if-unchanged",
  subcommands: {
    ...each("list|ls current version version-name versions which where whence prefix root shims", REPORTS),
    ...each("ls-remote|list-remote latest", ASKS),
    ...each("install|i global default alias plugin rehash reshim", INSTALLS),
    ...each("init virtualenv-init", INIT),
    env: {
      ...activation("--use-on-cd --shell= --version-file-strategy= --resolve-engines[=] --log-level="),
      // asdf's prints the environment, or starts a program.
      before: (call) =>
        /^(?:fnm|sdk)$/.test(call.program) ? undefined : call.unknown("shows or uses a tool's environment"),
    },
    ...each("use shell deactivate", { effects: selects }),
    uninstall: REMOVES,
    exec: { traits: ["wrapper"], options: "--using=", stopsAtOperand: true, effects: execUnder },
  },
  examples: {
    "nvm use 22": [],
    "nvm exec 22 rm a": ["delete a"],
    "pyenv install 3.13": ["install:global 3.13"],
    "rbenv exec rm a": ["delete a"],
    "rbenv init": ["unknown"],
    'eval "$(pyenv init -)"': [],
    'eval "$(pyenv init - | tr a b)"': ["opaque"],
    'eval "$(fnm env --use-on-cd)"': [],
    "source <(fnm env)": [],
    "source ~/.nvm/nvm.sh": ["load /home/dev/.nvm/nvm.sh"],
  },
});

const DIRENV_LOADS = /^(?:dotenv|dotenv_if_exists)(?: +([\w./-]+))?$/;
const DIRENV_SELECTS = /^(?:$|#|watch_file [\w./ -]+$|strict_env$|(?:export )?\w+=(?:[^\s$`;&|<>()\\]*|"[^"$`\\]*")$)/;

/** An `.envrc` is a script. One that only sets variables and names environment files is mere loading. */
function loadEnvrc(call: Call): void {
  const file = nearest(call, ".envrc") ?? nearest(call, ".env");
  if (file === undefined) return;
  call.load(file, true);
  if (!file.endsWith(".envrc")) return;
  for (const line of (call.disk.readText(file) ?? "").split("\n").map((text) => text.trim())) {
    const loads = DIRENV_LOADS.exec(line);
    if (loads) call.load(posix.resolve(file, "..", loads[1] ?? ".env"), true);
    else if (!DIRENV_SELECTS.test(line)) return call.unknown("runs a folder's .envrc");
  }
}

const SHOWS = reveals("prints the environment that a folder sets");

export const direnv = defineCommand({
  names: "direnv",
  subcommands: {
    ...each("status version", REPORTS),
    ...each("allow|permit|grant edit", administers("lets a folder's .envrc run unprompted")),
    ...each("dump dotenv", SHOWS),
    hook: {
      effects(call) {
        loadEnvrc(call);
        call.activates();
      },
    },
    export: {
      effects(call) {
        loadEnvrc(call);
        if (!/^(?:ba|z)sh$/.test(call.operands[0]?.text ?? "") || !call.activates()) call.does("secret", SHOWS.note);
      },
    },
    exec: {
      traits: ["wrapper"],
      stopsAtOperand: true,
      effects(call) {
        const [folder, ...command] = call.operands;
        if (folder && call.resolve(folder) === call.cwd) loadEnvrc(call);
        else call.unknown("runs another folder's .envrc");
        call.exec(command);
      },
    },
  },
  exampleFiles: { ".envrc": "dotenv\nexport A=1\n", ".env": "B=2\n", "web/.envrc": "use flake\n" },
  examples: {
    "direnv allow": ["privilege"],
    "direnv status": [],
    "direnv exec . rm a": ["load .envrc", "load .env", "delete a"],
    "direnv exec . printenv B": ["load .envrc", "load .env", "secret"],
    "cd web && direnv exec . true": ["load web/.envrc", "unknown"],
    'eval "$(direnv export bash)"': ["load .envrc", "load .env"],
    'eval "$(direnv export bash)"; echo $B': ["load .envrc", "load .env", "secret"],
    'echo "$(direnv export bash)"': ["load .envrc", "load .env", "secret"],
  },
});

/** Programs that choose the versions of tools, or the variables, that a folder gets. */
