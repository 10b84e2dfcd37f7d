import { defineCommand, type Spec } from "../../specs/spec.ts";
import { administers, each } from "../shared.ts";

export const desktop: readonly Spec[] = [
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
