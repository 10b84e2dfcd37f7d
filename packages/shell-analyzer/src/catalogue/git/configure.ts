import type { Behaviour, Call, Word, WordLike } from "../../specs/spec.ts";
import { each } from "../shared.ts";
import { canonicalKey, isTrue } from "./config-file.ts";
import { change, configFile, locate, open, printSettings, query } from "./repository.ts";
import { isRoutine } from "./settings.ts";

const MAY_HOLD_TOKEN = /url|extraheader|proxy|token|pass|secret|credential|auth(?!or)|api-?key|^http|remote$/i;

/** The file that an option chooses in place of the repository's. */
function chosenFile(call: Call): WordLike | undefined {
  if (call.has("--global"))
    return call.home === undefined ? call.computed({ kind: "unknown" }) : `${call.home}/.gitconfig`;
  return call.has("--system") ? "/etc/gitconfig" : call.value("--file");
}

function show(call: Call, key: Word | undefined): void {
  const repository = query(call);
  const file = call.value("--file");
  if (file) return call.read(file);
  const pattern = call.has("--get-regexp", "--regexp", "--get-urlmatch");
  const narrow =
    key?.literal && (!pattern || /^\^?(user|alias|core|color|pull|push|diff|merge|commit)[\w.\\*]*$/.test(key.text));
  if (call.has("--name-only") || (narrow && !MAY_HOLD_TOKEN.test(key.text))) return;
  const chosen = chosenFile(call);
  if (chosen) call.read(chosen);
  else if (call.has("--local") || (narrow && /^(remote|branch)\./.test(key.text))) call.read(configFile(repository));
  else printSettings(call, repository);
}

function set(call: Call): void {
  const [key, value] = call.operands;
  const file = chosenFile(call);
  const whole = call.has("--edit", "--rename-section", "--remove-section") || call.subcommands.at(-1) === "edit";
  const routine = key?.literal && isRoutine(canonicalKey(key.text), value?.literal ? value.text : undefined);
  if (/\.gpgsign$/i.test(key?.text ?? "") && !isTrue(value?.text))
    call.emit({ kind: "bypass", note: "switches off signing" });
  if (routine && !whole && file === undefined) change(call, open(call), { operation: "maintain" });
  else call.write(file ?? configFile(locate(call)), "edit");
}

function config(call: Call): void {
  const [key, value] = call.operands;
  if (call.has("--list")) return show(call, undefined);
  if (call.has("--get", "--get-all", "--get-regexp", "--get-urlmatch")) return show(call, key);
  const edits = call.has(
    "--add",
    "--replace-all",
    "--unset",
    "--unset-all",
    "--rename-section",
    "--remove-section",
    "--edit",
  );
  // A computed word may split into a key and a value.
  if (edits || value || key?.literal === false) set(call);
  else show(call, key);
}

export const configure: Readonly<Record<string, Behaviour>> = {
  config: {
    options: `--global --system --local --worktree --file|-f= --list|-l --get --get-all --get-regexp --get-urlmatch --add
      --replace-all --unset --unset-all --rename-section --remove-section --edit|-e! --type|-t= --bool --int --bool-or-int
      --path --null|-z --name-only --show-origin --show-scope --includes --no-includes --default= --fixed-value --all
      --regexp --value= --append --show-names`,
    effects: config,
    subcommands: {
      list: { effects: (call) => show(call, undefined) },
      get: { effects: (call) => show(call, call.operands[0]) },
      ...each("set unset", { effects: set }),
      ...each("edit rename-section remove-section", { effects: set }),
    },
  },
  credential: {
    subcommands: {
      fill: { does: "secret", note: "prints a stored Git credential" },
      ...each("approve reject", { does: "privilege", note: "changes a stored Git credential" }),
    },
  },
};
