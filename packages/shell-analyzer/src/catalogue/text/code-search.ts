import { defineCommand, type Spec } from "../../specs/spec.ts";
import { below, orHere } from "../files/operands.ts";
import { each } from "../shared.ts";
import { hasInput, searchAll, searched } from "./search.ts";

const SHARED = `-i|--ignore-case -s -v|--invert-match -w|--word-regexp -Q|--literal -l|--files-with-matches -L -c|--count
  -o -A[=] -B[=] -C[=] -m|--max-count= -r|-R -H --nocolor --color --noheading --nogroup --column --python --js --ts --go
  --rust --java --ruby --follow --ignore-dir= -g=`;

export const ag = defineCommand({
  names: "ag ack",
  options: `${SHARED} -S|--smart-case -F -f -u|--unrestricted -U -a -t --hidden -G= --ignore= --depth= --type=`,
  effects(call) {
    // The number after `-A`, `-B` or `-C` may be a word of its own.
    const counts = call.words.filter(
      ({ text }, at) => /^\d+$/.test(text) && /^-[ABC]$/.test(call.words[at - 1]?.text ?? ""),
    );
    const operands = call.operands.filter((word) => !counts.includes(word));
    const isAck = call.program === "ack";
    const lists = call.has("-g") || (isAck && call.has("-f"));
    const paths = operands.slice(lists ? 0 : 1);
    if (paths.length === 0 && hasInput(call) && !lists) return;
    // Their ignore rules are not Git's, so we count on none.
    const selection = { hidden: isAck || call.has("-u", "--hidden"), follow: call.has("--follow", "-f") };
    searchAll(call, orHere(paths), selection, lists || call.has("-l", "-L"));
  },
  examples: {
    "ag -C 2 login": ["read **"],
    "ack -l login src": ["list src/**"],
    "ag --pager x y": ["unknown", "read y/**"],
  },
});

const astGrepRun: Spec["effects"] = (call) => {
  if (call.has("--stdin")) return;
  const everything = call.has("--no-ignore", "--globs");
  const selection = { hidden: everything, ignored: everything, follow: call.has("--follow") };
  for (const path of orHere(searched(call, "-p", "-k"))) {
    call.read(path, below(call, path, selection));
    if (call.has("-U", "-i")) call.write(path, "edit", below(call, path, selection));
  }
};

export const astGrep = defineCommand({
  names: "ast-grep",
  options: `-p|--pattern= -k|--kind= -r|--rewrite= -l|--lang= --selector= --strictness= --debug-query[=] --json[=] --stdin
    -U|--update-all -i|--interactive --no-ignore= --globs= --follow -A|--after= -B|--before= -C|--context= --color=
    --heading= -j|--threads= --files-with-matches`,
  effects(call) {
    if (call.has("-p", "-k")) astGrepRun(call);
    else call.unknown("is used in a way that we do not know");
  },
  subcommands: {
    run: { effects: astGrepRun },
    ...each("scan test", {
      does: "run",
      options: "-c|--config=code --rule=read --inline-rules= --filter= --report-style=",
    }),
  },
  examples: {
    "ast-grep -p 'log($A)' -l ts src": ["read src/**"],
    "ast-grep run -p 'log($A)' -r 'debug($A)' -U src": ["read src/**", "write:edit src/**"],
    "ast-grep scan": ["run"],
  },
});

export const counters = defineCommand({
  names: "tokei cloc scc",
  options: `-e|--exclude= -t|--types|--type= -s|--sort= -f|--files -C|--compact --hidden --no-ignore --exclude-dir=
    --exclude-ext= --include-lang= --exclude-lang= --by-file --quiet --json --md --csv --out|--report-file=replace`,
  effects(call) {
    for (const path of orHere(call.operands)) call.list(path, below(call, path, {}));
  },
  examples: { tokei: ["list **"], "cloc --exclude-dir=vendor src": ["list src/**"] },
});
