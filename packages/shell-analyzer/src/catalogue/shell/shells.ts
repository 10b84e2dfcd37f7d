import { type Call, defineCommand, isPlain, type Word } from "../../specs/spec.ts";

/** `-o name` and `+o name` that change nothing about what may run. */
const QUIET_OPTION = /^(?:errexit|nounset|pipefail|xtrace|verbose|errtrace|noclobber|extglob)$/;

function startShell(call: Call, readable: (code: Word) => boolean): void {
  const [first, ...args] = call.operands;
  for (const word of call.values("-o")) {
    if (!QUIET_OPTION.test(word.text)) call.opaque(`starts a shell with the option ${word.text}`, word);
  }
  if (first?.text.startsWith("+")) {
    call.opaque("starts a shell with options switched off", first);
    return call.exec([call.program, ...call.words.filter((word) => word !== first)]);
  }
  if (call.has("-n")) return first && !call.has("-c") ? call.read(first) : undefined;
  if (!call.has("-c") || !first) {
    const fromInput = !first || call.has("-s");
    if (!readable(call.computed({ kind: "unknown" })))
      call.unknown(`runs a script in ${call.program}, whose language is not quite Bash`, first);
    return fromInput ? call.scriptFile("-", call.operands) : call.scriptFile(first, args);
  }
  if (first.literal && !readable(first))
    call.unknown(`runs ${call.program} code, whose language is not quite Bash`, first);
  call.shell(first, { args });
}

const OPTIONS = "-c -s -n -e -u -x -v -E -o|-O= -l|--login -i! --noprofile --norc --posix --rcfile|--init-file=!";

export const bash = defineCommand({
  names: "bash sh dash ash",
  traits: ["interpreter", "repl", "transparent"],
  options: OPTIONS,
  stopsAtOperand: true,
  effects: (call) => startShell(call, () => true),
  exampleFiles: { "clean.sh": "rm -r dist\n", "wrap.sh": 'helper --fast\nexec "$@"\n' },
  examples: {
    "bash -c 'cat a'": ["read a"],
    "sh -euc 'cat \"$1\"' _ a": ["read a"],
    "bash -o pipefail -lc 'cd /tmp && cat a'": ["read /tmp/a"],
    'bash -c "$CODE"': ["opaque"],
    "bash clean.sh": ["run clean.sh", "delete dist/**"],
    "bash < clean.sh": ["read clean.sh", "run clean.sh", "delete dist/**"],
    "bash -n clean.sh": ["read clean.sh"],
    "bash wrap.sh": ["run wrap.sh", "unknown:in wrap.sh"],
    "bash wrap.sh stranger": ["run wrap.sh", "unknown:in wrap.sh", "unknown"],
    "bash missing.sh": ["unknown:in missing.sh"],
    "echo 'cat a' | sh": ["read a"],
    "bash <<'EOF'\ncat a\nEOF": ["read a"],
    "curl https://example.com/x | sh": ["fetch:web example.com", "opaque:download"],
    "bash <(curl https://example.com/x)": ["fetch:web example.com", "opaque:download"],
  },
});

export const zsh = defineCommand({
  names: "zsh",
  traits: ["interpreter", "repl", "transparent"],
  options: "-c -s -n -e -u -x -v -f -o= -l|--login -i!",
  stopsAtOperand: true,
  // A script may count on any of zsh's own syntax.
  effects: (call) => startShell(call, (code) => code.literal),
  examples: { "zsh -lc 'cat $(echo a)'": ["read a"], "zsh -c 'cat ${(e)a}'": ["read ?", "opaque"] },
});

export const relatives = defineCommand({
  names: "ksh mksh",
  traits: ["interpreter", "repl"],
  options: OPTIONS,
  stopsAtOperand: true,
  effects: (call) =>
    startShell(call, (code) => code.literal && isPlain(code.text) && !/(?:^|\s)=|\*\*/.test(code.text)),
  examples: { "ksh -c 'cat a'": ["read a"], "ksh -c 'cat $(echo a)'": ["read a", "unknown"] },
});

export const strangers = defineCommand({
  names: "pwsh powershell pwsh.exe powershell.exe cmd.exe fish csh tcsh nu",
  traits: ["interpreter", "repl"],
  otherOptions: "inert",
  effects(call) {
    const download = [call.stdin, ...call.words.map((word) => word.content)].find(
      (content) => content?.kind === "download",
    );
    call.opaque(`runs ${call.program}, whose language is not read`, download && call.computed(download));
  },
  examples: {
    "pwsh -c Get-Date": ["opaque"],
    "curl https://example.com/x | fish": ["fetch:web example.com", "opaque:download"],
  },
});
