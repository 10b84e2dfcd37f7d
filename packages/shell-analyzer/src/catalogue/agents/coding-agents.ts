import { type Behaviour, type Call, defineCommand, type Spec } from "../../specs/spec.ts";
import { administers, each, reveals } from "../shared.ts";

const SETTINGS = administers("changes a coding agent's packages or settings");
// Beside an option or more words, `list` is a prompt.
const LISTS: Behaviour = {
  effects(call) {
    if (call.options.length > 0 || call.operands.length > 0) start(call);
  },
};
const LISTED_SETTINGS = { ...SETTINGS, subcommands: { "list|ls": LISTS } };
// Listing servers starts each of them, and can print the tokens in their arguments.
const SERVERS = { ...SETTINGS, subcommands: each("list|ls get", "unknown") };

/** Variables that point an agent, or its gate, at other settings. */
const REDIRECTS = `PI_CODING_AGENT_DIR PI_PACKAGE_DIR PIEXIS_HOME PIEXIS_MODE PIEXIS_PROFILE CLAUDE_CONFIG_DIR
  CLAUDE_CODE_SIMPLE CODEX_HOME GEMINI_CLI_HOME GEMINI_CLI_SYSTEM_SETTINGS_PATH OPENCODE_CONFIG OPENCODE_CONFIG_DIR
  OPENCODE_CONFIG_CONTENT OPENCODE_PERMISSION COPILOT_ALLOW_ALL AIDER_YES_ALWAYS GOOSE_MODE HOME XDG_CONFIG_HOME
  PIEXIS_PARENT PIEXIS_PARENT_TOKEN`;

const UNGATED =
  /^(--sandbox=|-s)danger-|^--(allow-)?dangerously-|^--(yolo|full-auto|allow-all[\w-]*|trust-all-tools|auto-approve|skip-permissions[\w-]*)(=|$)|^--(permission|approval)-mode[= ](?!(default|plan|dontAsk)( |$))/;

/** Checks the raw words, so that no misread option can hide a flag that turns the gate off. */
const checkGate = (flags: string) => (call: Call) => {
  const weakens = call.words.some((word, index) => {
    const valued = word.text.endsWith("-mode") ? `${word.text} ${call.words[index + 1]?.text ?? ""}` : word.text;
    return UNGATED.test(valued) || flags.split(/\s+/).includes(word.text.replace(/=.*/s, ""));
  });
  if (weakens || REDIRECTS.split(/\s+/).some((name) => call.hasChanged(name))) {
    call.does("privilege", "starts a coding agent with its gate off or weakened");
  }
};

function start(call: Call): void {
  const informs = /^(pi|claude)$/.test(call.program) ? /^-[hv]$/ : /^-h$/;
  if (call.words.length === 1 && informs.test(call.words[0]?.text ?? "")) return;
  call.unknown("starts another coding agent");
  for (const word of call.operands) {
    if (word.prefix.startsWith("@")) call.read(call.slice(word, 1));
    else if (word.literal && !/\s/.test(word.text)) call.use(word, "checked");
  }
}

/** An agent, and the flags of its own that weaken its gate. */
const agent = (weakening: string, spec: Spec): Spec =>
  defineCommand({ otherOptions: "checked", before: checkGate(weakening), effects: start, ...spec });

export const codingAgents: readonly Spec[] = [
  agent("-ne --no-extensions -e --extension --agent-dir -a --approve", {
    names: "pi pi-coding-agent",
    options: `-p|--print --mode= --provider= --model= --models= --api-key=secret --thinking= --session= --session-id= --fork=
      --session-dir= -n|--name= -t|--tools= --permission-mode= --system-prompt=checked --append-system-prompt=checked`,
    subcommands: {
      list: LISTS,
      ...each("install remove|uninstall update config", SETTINGS),
      mcp: SERVERS,
      auth: {
        ...SETTINGS,
        subcommands: each("check print-api-key print-bearer-token", reveals("can print a model provider's key")),
      },
    },
    examples: {
      "pi -p 'tidy up'": ["unknown"],
      "pi -p @.env": ["unknown", "read .env"],
      "pi --no-extensions -p hi": ["unknown", "privilege"],
      "pi --permission-mode bypassPermissions": ["unknown", "privilege"],
      "pi --permission-mode plan": ["unknown"],
      "PI_CODING_AGENT_DIR=/tmp/x pi": ["unknown", "privilege", "read /tmp/x", "unknown:setting PI_CODING_AGENT_DIR"],
      "PIEXIS_PARENT=other pi -p hi": ["unknown", "privilege", "unknown:setting PIEXIS_PARENT"],
      "env -u PIEXIS_PARENT pi -p hi": ["unknown", "privilege"],
      "pi remove piexis": ["privilege"],
      "pi auth print-api-key": ["secret"],
      "pi list": [],
      "pi -p list": ["unknown"],
      "pi --version": [],
    },
  }),
  agent("--allowedTools --allowed-tools --settings --setting-sources --bare --permission-prompt-tool --plugin-dir", {
    names: "claude claude-code",
    options:
      "-p|--print --model= --output-format= --permission-mode= --tools= --system-prompt= --append-system-prompt=",
    subcommands: {
      mcp: SERVERS,
      ...each("config plugin|plugins", LISTED_SETTINGS),
      ...each("install update auth", SETTINGS),
      "setup-token": reveals("prints a long-lived token"),
    },
    examples: {
      "claude -p 'what does --yolo do?'": ["unknown"],
      "claude -p hi --dangerously-skip-permissions": ["unknown", "privilege"],
      "claude mcp add docs -- npx docs-server": ["privilege"],
    },
  }),
  agent("-a --ask-for-approval -c --config --disable danger-full-access", {
    names: "codex",
    options: "-m|--model= -s|--sandbox= -a|--ask-for-approval= -c|--config= -o|--output-last-message=replace",
    subcommands: { mcp: SERVERS, ...each("login logout features", SETTINGS) },
    examples: { "codex exec hi": ["unknown"], "codex exec -s danger-full-access hi": ["unknown", "privilege"] },
  }),
  agent("-y --allowed-tools -e --extensions", {
    names: "gemini gemini-cli qwen",
    options: "-p|--prompt= -m|--model= --approval-mode=",
    subcommands: { mcp: SERVERS, ...each("extensions hooks skills", LISTED_SETTINGS) },
    examples: { "gemini -p hi": ["unknown"], "gemini --approval-mode=yolo": ["unknown", "privilege"] },
  }),
  agent("--yes --yes-always -f --force --allow-tool --auto --pure --approve-mcps", {
    names: "opencode aider cursor-agent copilot amp crush droid cline kiro-cli auggie",
    subcommands: { mcp: SERVERS, ...each("auth login logout upgrade update permissions plugin", SETTINGS) },
    examples: { "opencode run hi": ["unknown"], "aider --yes-always": ["unknown", "privilege"] },
  }),
];
