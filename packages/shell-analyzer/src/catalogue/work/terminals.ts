import { type Behaviour, type Call, defineCommand, type Spec, type Word } from "../../specs/spec.ts";
import { each, QUERY, REPORTS, reveals } from "../shared.ts";

/** A tmux command whose operands are a shell command. It runs in the server's environment and folder. */
const starts = (options: string): Behaviour => ({
  options,
  stopsAtOperand: true,
  effects(call) {
    const launch = { cwd: call.value("-c") ?? (call.subcommands[0] === "new-session" ? call.cwd : null) ?? null };
    const [command, ...rest] = call.operands;
    if (command && rest.length === 0) call.shell(command, launch);
    else if (command) call.exec(call.operands, launch);
    call.unknown("leaves a terminal session running");
  },
});

function sendKeys(call: Call): void {
  const typed = call.operands.filter(
    (word) => !/^(Enter|Escape|Tab|Up|Down|Left|Right|BSpace|[CM]-.)$/.test(word.text),
  );
  call.unknown("types into a terminal session");
  // The pane may hold a shell, so a single line that is entered there is judged as a command.
  const [line] = typed;
  const entered = /^(Enter|C-m)$/.test(call.operands.at(-1)?.text ?? "");
  if (line && entered && typed.length === 1) call.shell(line, { cwd: null });
}

/** A target that names no session, such as `:`, `!` or `0`, is one of the panes that the user is working in. */
function capturePane(call: Call): void {
  const namesSession = ({ text }: Word) => /^=?[A-Za-z_][\w-]*(?::[\w.-]*)?$/.test(text);
  if (!call.has("-t") || !call.values("-t").every(namesSession)) call.unknown("may show the user's own terminal");
}

export const tmux = defineCommand({
  names: "tmux",
  leading: "-L= -S= -f=read! -2 -u -V",
  before(call) {
    // tmux splits its own arguments at `;` and runs `#(...)` in formats.
    const hidden = call.words.find(
      (word) => /;$|#\{[ET]:|#\(/.test(word.text) || (!word.literal && word.content?.kind !== "token"),
    );
    // A format can name any variable of the session, and the start of what was copied.
    const shown = call.words.find((word) => /#\{[^}]*(?:[A-Z]{2}|buffer_sample)/.test(word.text));
    if (shown) call.emit({ kind: "secret", note: "can print a session's environment" }, shown);
    if (hidden) call.opaque("chains tmux commands or runs one from a format", hidden);
  },
  effects(call) {
    if (!call.has("-V") || call.operands.length > 0) call.unknown("controls a terminal session");
  },
  subcommands: {
    ...each("list-sessions|ls list-windows|lsw list-panes|lsp has-session|has", {
      options: "-a -s -t= -F=",
      operands: "text",
    }),
    ...each("list-clients|lsc list-keys|lsk list-commands|lscm", { options: "-t= -F= -T= -N", operands: "text" }),
    ...each("show-options|show show-window-options|showw", { options: "-g -s -w -p -q -v -A -t=", operands: "text" }),
    "display-message|display": { options: "-p -t= -F=", operands: "text" },
    "capture-pane|capturep": { options: "-p -e -J -N -a -q -t= -S= -E=", effects: capturePane },
    "new-session|new": starts("-d -A -P -s= -n= -x= -y= -c="),
    ...each("new-window|neww split-window|splitw", starts("-d -h -v -P -t= -n= -l= -c=")),
    "send-keys|send": { options: "-l -R -t= -N=", effects: sendKeys },
    "show-buffer|showb": { options: "-b=", ...reveals("prints what was copied in a terminal") },
    "show-environment|showenv": { otherOptions: "inert", ...reveals("prints a session's environment") },
    ...each("kill-session kill-server kill-window kill-pane", {
      ...QUERY,
      does: "process",
      note: "ends a terminal session",
    }),
  },
  examples: {
    "tmux display-message -p '#S #{pane_current_path}'": [],
    "tmux display -p '#{API_KEY}'": ["secret"],
    "tmux capture-pane -p": ["unknown"],
    "tmux capture-pane -t dev -p": [],
    "tmux capture-pane -t dev:0.1 -p": [],
    "tmux capture-pane -t '' -p": ["unknown"],
    "tmux capture-pane -t :.+ -p": ["unknown"],
    "tmux capture-pane -t %0 -p": ["unknown"],
    "tmux new -d -s dev 'rm a'": ["delete a", "unknown"],
    "tmux send-keys -t dev 'rm -rf /srv' Enter": ["delete /srv/**", "unknown"],
    "tmux ls -F '#(rm a)'": ["opaque"],
    "tmux kill-server": ["process"],
  },
});

const ENDS: Behaviour = { ...QUERY, does: "process", note: "ends a terminal session" };

export const terminals: readonly Spec[] = [
  {
    names: "screen",
    stopsAtOperand: true,
    otherOptions: "checked",
    options: "-S= -p= -X -d -m",
    effects(call) {
      if (
        call.words.length <= 2 &&
        /^-(?:ls|list|v)(?: \w[\w.-]*)?$/.test(call.words.map(({ text }) => text).join(" "))
      )
        return;
      call.unknown("controls a terminal session");
      if (call.has("-m") && call.operands.length > 0) call.exec(call.operands);
    },
    examples: { "screen -ls": [], "screen -dmS job rm a": ["unknown", "delete a"] },
  },
  {
    names: "zellij",
    leading: "-s|--session=",
    effects: (call) => call.unknown("controls a terminal session"),
    subcommands: {
      "list-sessions|ls": { ...REPORTS, options: "-n|--no-formatting -s|--short -r|--reverse" },
      "action|ac": {
        subcommands: each("query-tab-names list-clients list-tabs current-tab-info", { ...REPORTS, options: "--json" }),
      },
      "run|r": {
        options: "-f|--floating -c|--close-on-exit -n|--name= -d|--direction= --cwd=chdir",
        effects(call) {
          call.unknown("leaves a terminal session running");
          call.exec(call.operands);
        },
      },
      ...each("kill-session|k kill-all-sessions|ka delete-session|d delete-all-sessions|da", ENDS),
    },
    examples: {
      "zellij ls -s": [],
      "zellij run -- rm a": ["unknown", "delete a"],
      "zellij action write-chars a": ["unknown"],
    },
  },
  {
    names: "wezterm",
    effects: (call) => call.unknown("opens a terminal"),
    subcommands: { cli: { subcommands: each("list list-clients", { ...REPORTS, options: "--format=" }) } },
    examples: { "wezterm cli list --format json": [], "wezterm cli send-text a": ["unknown"] },
  },
  {
    names: "tmuxinator tmuxp sesh",
    effects: (call) => call.unknown("starts a terminal session"),
    subcommands: { "list|ls": { ...REPORTS, options: "--json -n" } },
    examples: { "tmuxinator list": [], "tmuxp load dev": ["unknown"] },
  },
];
