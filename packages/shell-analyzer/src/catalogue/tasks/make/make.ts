import { type Call, defineCommand, type Word } from "../../../specs/spec.ts";
import { arePlain, shellQuote, unread } from "../recipe.ts";
import { constant, type Scope, TooComplex, UNKNOWN, type Variable } from "./expander.ts";
import { goalMaker } from "./goals.ts";
import { Makefile, POWERFUL } from "./makefile.ts";
import { parseAssignment } from "./syntax.ts";

const NAMES = ["GNUmakefile", "makefile", "Makefile"];

const USUAL_COMPILER = /^(cc|c\+\+|gcc|g\+\+|clang(\+\+)?)(-\d+)?$/;

const isOverride = (word: Word) => word.prefix.includes("=");

function overrides(call: Call): Record<string, Variable> {
  const given: Record<string, Variable> = {};
  const passed: string[] = [];
  for (const word of call.operands.filter(isOverride)) {
    const assignment = parseAssignment(word.literal ? word.text : word.prefix + UNKNOWN);
    if (!assignment) continue;
    const { name, value, operator } = assignment;
    const plain = arePlain([value]) || USUAL_COMPILER.test(value);
    const acts = operator === "!=" || /\$[({]/.test(name + value);
    if (acts || (POWERFUL.test(name) && !USUAL_COMPILER.test(value) && !name.endsWith("LDFLAGS"))) {
      call.unknown(`sets ${name}, which can change what make runs`, word);
    }
    if (!word.literal && word.content?.kind !== "token") call.opaque("pastes a computed value into a recipe", word);
    given[name] = { texts: [value], simple: false, origin: plain ? "argument" : "caller", fixed: true };
    passed.push(shellQuote(`${name}=${value}`));
  }
  const dryRun = call.has("--dry-run") ? ["-n"] : [];
  const origin = Object.values(given).some((variable) => variable.origin === "caller") ? "caller" : "file";
  return { MAKE: { ...constant(["make", ...dryRun, ...passed].join(" ")), origin }, ...given };
}

function follow(call: Call, cwd: string, named: readonly Word[]): void {
  const asked = named.map(({ text }) => text).join(" ");
  const goalsVariable: Variable = { ...constant(asked), origin: /[^\w ./:-]/.test(asked) ? "caller" : "argument" };
  const makefile = new Makefile(call, cwd, { MAKECMDGOALS: goalsVariable, ...overrides(call) });
  const chosen = call.values("--file");
  const found =
    chosen.length > 0
      ? chosen.map(({ text }) => text)
      : NAMES.filter((name) => call.disk.kind(`${cwd}/${name}`)).slice(0, 1);
  const [first] = found;
  if (first === undefined || !found.every((name) => makefile.read(name))) {
    if (chosen.length > 0 || (first && call.disk.changed(`${cwd}/${first}`)))
      call.unknown("runs a Makefile that cannot be read");
    else if (first) unread(call, `${cwd}/${first}`, "runs a Makefile that cannot be read");
    else for (const goal of named.length > 0 ? named : ["build"]) call.task(goal, []);
    return;
  }
  const file = call.resolve(first) ?? first;

  const scope: Scope = new Map();
  const makeGoal = goalMaker(call, makefile, cwd);
  for (const name of makefile.files) makeGoal(name, scope, false);
  const dryRun = call.has("--dry-run", "--question");
  for (const goal of named) {
    if (!goal.literal) call.opaque("makes a computed target", goal);
    else if (!makeGoal(goal.text, scope, dryRun)) call.task(goal, [], file);
  }
  if (named.length > 0) return;
  const defaults = makefile.expander.words("$(.DEFAULT_GOAL)", scope);
  for (const goal of defaults.length > 0 ? defaults : makefile.firstTargets) makeGoal(goal, scope, dryRun);
}

function effects(call: Call): void {
  if (call.cwd === undefined) return call.opaque("runs make in a folder that is not known");
  if (call.has("--print-data-base")) call.does("secret", "prints the environment among its variables");
  // `-j` and `-l` take a separate number too.
  const named = call.operands.filter(
    (word) => !isOverride(word) && !(call.has("--jobs", "--load-average") && isCount(word)),
  );
  try {
    follow(call, call.cwd, named);
  } catch (error) {
    if (!(error instanceof TooComplex)) throw error;
    call.emit({ kind: "opaque", cause: "limit", note: "runs a Makefile that is too complex to follow" });
  }
}

const isCount = (word: Word) => (word.literal ? /^[\d.]+$/.test(word.text) : word.content?.kind === "token");

export const make = defineCommand({
  names: "make gmake",
  traits: ["runner"],
  abbreviations: true,
  environment: "V",
  options: `--directory|-C=chdir --file|-f|--makefile=read --dry-run|-n|--just-print|--recon --question|-q --jobs|-j[=]
    --load-average|-l[=] --always-make|-B --keep-going|-k --no-keep-going|-S --ignore-errors|-i --silent|-s|--quiet --no-silent
    --print-directory|-w --no-print-directory --output-sync|-O[=] --no-builtin-rules|-r --no-builtin-variables|-R -d --debug[=]
    --trace --print-data-base|-p --warn-undefined-variables --old-file|-o= --what-if|-W= --shuffle[=] --touch|-t!
    --include-dir|-I=! --eval|-E=! --environment-overrides|-e!`,
  effects,
  exampleFiles: {
    Makefile: `include rules.mk
OUT ?= dist
ifdef CI
  CACHE = .ci
else
  CACHE = .cache
endif
.PHONY: all
all: $(OUT)/a.txt
$(OUT)/%.txt: src/%.txt
	@cat $< > $@
clean: ; -$(RM) -r $(OUT) $(CACHE)
nuke:
	rm -rf $$HOME/data
nested:
	$(MAKE) -C sub
tool:
	$(TOOL) --check
`,
    "rules.mk": "TOOL := frobnicate\n",
    "sub/Makefile": "STAMP := $(shell touch stamp)\nfirst:\n\trm x\n",
  },
  examples: {
    make: ["run", "read src/a.txt", "write:replace dist/a.txt"],
    "make -j 4 clean": ["run", "delete dist/**", "delete .ci/**", "delete .cache/**"],
    "make clean OUT=src": ["run", "delete src/**", "delete .ci/**", "delete .cache/**"],
    "make nuke": ["run", "delete /home/dev/data/**"],
    "make -n nuke": ["run"],
    "make -pn nuke": ["run", "secret"],
    "make -n -C sub": ["run sub", "write:create sub/stamp"],
    "make nested": ["run", "run sub", "write:create sub/stamp", "delete sub/x"],
    "make tool": ["run", "unknown:in Makefile"],
    "make tool TOOL=other": ["run", "unknown"],
    "make -C elsewhere test": ["unknown:task test elsewhere"],
  },
});
