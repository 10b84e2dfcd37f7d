import { type Behaviour, type Call, defineCommand, type Spec, textContent } from "../../specs/spec.ts";
import { queryRegistry } from "../ecosystems/look-ups.ts";
import { ASKS, each, LISTS_WHEN_BARE, REPORTS } from "../shared.ts";

const changesSoftware = (note: string): Behaviour => ({
  otherOptions: "checked",
  operands: "text",
  does: "install-global",
  note,
});
export const INSTALLS = changesSoftware("installs software on this machine");
export const REMOVES = changesSoftware("removes software from this machine");

export const packages: readonly Spec[] = [
  defineCommand({
    names: "apt apt-get apt-cache apt-mark aptitude",
    options: `-y|--yes -q|--quiet -a|--all-versions -n|--names-only --installed --upgradable -t= -o|--option=!
      -c|--config-file=read!`,
    subcommands: {
      ...each("list search show showpkg policy depends rdepends madison showmanual showhold", REPORTS),
      ...each("install reinstall update upgrade full-upgrade dist-upgrade build-dep", INSTALLS),
      ...each("remove purge autoremove clean", REMOVES),
    },
    environment: "DEBIAN_FRONTEND",
    examples: { "apt list --installed": [], "apt-get install -y --no-install-recommends jq": ["install:global jq"] },
  }),
  defineCommand({
    names: "dpkg dpkg-query",
    options: `-l|--list -L|--listfiles -s|--status -S|--search -W|--show -f|--showformat= --print-architecture
      --get-selections --compare-versions -i|--install|-r|--remove|-P|--purge|--configure`,
    effects(call) {
      if (call.has("--install")) call.does("install-global", "changes the software on this machine");
    },
    examples: { "dpkg -l jq": [], "dpkg -i a.deb": ["install:global a.deb"] },
  }),
  defineCommand({
    names: "pacman yay paru rpm",
    otherOptions: "inert",
    effects(call) {
      const [mode, ...names] = call.words;
      const query = call.program === "rpm" ? /^-q[ailf]*$/ : /^-(Q[deilmoqst]*|S[si])$/;
      if (query.test(mode?.text ?? "") && names.every((word) => word.literal && /^[\w/][\w./+-]*$/.test(word.text)))
        return;
      call.does("install-global", "changes the software on this machine");
    },
    examples: { "pacman -Qi jq": [], "pacman -Syu jq": ["install:global jq"], "rpm -qa": [] },
  }),
  defineCommand({
    names: "dnf yum microdnf zypper apk port snap flatpak winget choco scoop pkg",
    options: "-y -q -e --installed",
    subcommands: {
      ...each("list info search provides installed", ASKS),
      ...each("install|add|in reinstall update|up upgrade refresh", INSTALLS),
      ...each("remove|del|rm uninstall erase autoremove", REMOVES),
    },
    examples: { "apk add --no-cache jq": ["install:global jq"], "dnf search jq": ["fetch:service"] },
  }),
  defineCommand({
    names: "brew",
    environment: "HOMEBREW_NO_*",
    options: "--prefix --cellar --repository --cache --versions --formula --cask --installed --tree --json[=] -1 -v -q",
    effects(call) {
      const prefix = call.has("--prefix") && call.options.length === 1 ? brewPrefix(call) : undefined;
      if (prefix !== undefined) call.prints(textContent(`${prefix}\n`));
      else if (call.has("--prefix", "--cellar", "--repository", "--cache")) call.prints({ kind: "label" });
      else call.unknown("uses a Homebrew command that is not known");
    },
    subcommands: {
      ...each("list|ls leaves config", REPORTS),
      shellenv: { effects: (call) => void call.activates() },
      ...each("info search outdated deps uses desc", { effects: queryRegistry }),
      doctor: ASKS,
      ...each("install reinstall upgrade update tap link bundle pin", INSTALLS),
      ...each("uninstall|remove|rm untap unlink cleanup autoremove", REMOVES),
      services: {
        ...LISTS_WHEN_BARE,
        subcommands: {
          ...each("list info", REPORTS),
          ...each("start stop restart run kill", { does: "process", note: "starts or stops a service" }),
        },
      },
    },
    examples: {
      "brew --prefix openssl": [],
      'eval "$(/opt/homebrew/bin/brew shellenv)"': [],
      'ls "$(brew --prefix openssl@3)/lib"': ["list /opt/homebrew/opt/openssl@3/lib"],
      "brew services list": [],
      "brew services stop redis": ["process"],
      "brew install jq": ["install:global jq"],
    },
  }),
  defineCommand({
    names: "nix",
    options: "-L|--print-build-logs --no-link --json --show-trace --extra-experimental-features=",
    subcommands: {
      ...each("build fmt", { effects: buildFlake }),
      flake: { subcommands: each("check show metadata", { effects: buildFlake }) },
      ...each("develop shell", {
        options: "-c|--command",
        stopsAtOperand: true,
        before(call) {
          const at = call.words.findIndex((word) => word.text === "-c" || word.text === "--command");
          if (at === 0 && call.subcommands[0] === "develop") call.does("run");
          else call.unknown("starts a shell with packages that may be new");
          if (at >= 0) call.exec(call.words.slice(at + 1));
          return false;
        },
      }),
      search: ASKS,
      profile: { subcommands: { list: REPORTS, ...each("install|add upgrade", INSTALLS), remove: REMOVES } },
    },
    examples: {
      "nix build .#app": ["run"],
      "nix build github:a/b": ["unknown"],
      "nix shell -c rm a": ["unknown", "delete a"],
      "nix develop -c rm a": ["run", "delete a"],
    },
  }),
];

/** Where Homebrew, or one of its packages, is installed. */
function brewPrefix(call: Call): string | undefined {
  const prefix =
    ["/opt/homebrew", "/usr/local", "/home/linuxbrew/.linuxbrew"].find((folder) =>
      call.disk.kind(`${folder}/bin/brew`),
    ) ?? "/opt/homebrew";
  const [name, ...others] = call.operands;
  if (name === undefined) return prefix;
  return others.length === 0 && name.literal && /^\w[\w.@+-]*$/.test(name.text)
    ? `${prefix}/opt/${name.text}`
    : undefined;
}

function buildFlake(call: Call): void {
  if (call.operands.every((word) => /^\.(#|$)/.test(word.prefix) && (word.literal || word.prefix !== ".")))
    call.does("run");
  else call.unknown("builds a flake from outside the project");
}
