import { administers, each, QUERY, reveals } from "../shared.ts";
import { type Behaviour, type Call, defineCommand, type Spec } from "../../specs/spec.ts";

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

const tmux = defineCommand({
  names: "tmux",
  leading: "-L= -S= -f=read! -2 -u -V",
  before(call) {
    // tmux splits its own arguments at `;` and runs `#(...)` in formats.
    const hidden = call.words.find(
      (word) => /;$|#\{[ET]:|#\(/.test(word.text) || (!word.literal && word.content?.kind !== "token"),
    );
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
    "capture-pane|capturep": { options: "-p -e -J -N -a -q -t= -S= -E=", operands: "text" },
    "new-session|new": starts("-d -A -P -s= -n= -x= -y= -c="),
    ...each("new-window|neww split-window|splitw", starts("-d -h -v -P -t= -n= -l= -c=")),
    "send-keys|send": { options: "-l -R -t= -N=", effects: sendKeys },
    "show-environment|showenv": { otherOptions: "inert", ...reveals("prints a session's environment") },
    ...each("kill-session kill-server kill-window kill-pane", {
      ...QUERY,
      does: "process",
      note: "ends a terminal session",
    }),
  },
  examples: {
    "tmux capture-pane -t dev -p": [],
    "tmux new -d -s dev 'rm a'": ["delete a", "unknown"],
    "tmux send-keys -t dev 'rm -rf /srv' Enter": ["delete /srv/**", "unknown"],
    "tmux ls -F '#(rm a)'": ["opaque"],
    "tmux kill-server": ["process"],
  },
});

export const desktop: readonly Spec[] = [
  tmux,
  defineCommand({
    names: "screen",
    stopsAtOperand: true,
    otherOptions: "checked",
    options: "-S= -p= -X -d -m",
    effects(call) {
      if (call.words.length === 1 && /^-(ls|list)$/.test(call.words[0]?.text ?? "")) return;
      call.unknown("controls a terminal session");
      if (call.has("-m") && call.operands.length > 0) call.exec(call.operands);
    },
    examples: { "screen -ls": [], "screen -dmS job rm a": ["unknown", "delete a"] },
  }),
  defineCommand({
    names: "open xdg-open wslview code cursor subl idea zed",
    otherOptions: "checked",
    options: "--install-extension= --uninstall-extension=",
    effects(call) {
      if (call.has("--install-extension", "--uninstall-extension")) call.does("install-global");
      else call.unknown("opens an application, which may run what it is given");
      for (const word of call.operands) if (!word.prefix.includes("://")) call.use(word, "checked");
    },
    examples: { "open https://example.com": ["unknown"], "code --install-extension a.b": ["install:global"] },
  }),
  defineCommand({
    names: "pbcopy pbpaste wl-copy wl-paste xclip xsel",
    otherOptions: "checked",
    does: "unknown",
    note: "uses the clipboard, which may hold a password or the user's only copy of something",
    examples: { pbpaste: ["unknown"] },
  }),
  defineCommand({
    names: "osascript",
    traits: ["interpreter"],
    options: "-e= -l= -s=",
    effects(call) {
      call.unknown("runs a script that can control any application");
      if (call.words.length === 0) call.inline(undefined, []);
    },
    examples: { "osascript -e 'quit app \"Mail\"'": ["unknown"] },
  }),
  defineCommand({
    names: "defaults",
    otherOptions: "inert",
    ...administers("changes an application's or the system's preferences"),
    subcommands: each("read read-type domains find export", {
      does: "unknown",
      note: "prints applications' preferences",
    }),
    examples: { "defaults read com.apple.dock": ["unknown"], "defaults write com.apple.dock a 1": ["privilege"] },
  }),
];
