import { posix } from "node:path";
import type { Call } from "../../../specs/spec.ts";
import { isShell, runRecipe, unread } from "../recipe.ts";
import { constant, isComputed, type Scope, TooComplex } from "./expander.ts";
import { stemOf, withStem } from "./functions.ts";
import { type Makefile, POWERFUL, type Rule } from "./makefile.ts";

const MAX_TARGETS = 5000;
const MAX_DEPTH = 64;

/** Follows goals through their prerequisites to their recipes. Every target counts as out of date. */
export function goalMaker(call: Call, makefile: Makefile, cwd: string) {
  const madeIn = new Map<Scope, Set<string>>();
  let count = 0;

  /** `false` if no rule says how to make it. `chain` holds the rules that led here. */
  function make(name: string, outer: Scope, dryRun: boolean, chain: readonly Rule[] = []): boolean {
    const target = name.replace(/^\.\/(?=.)/, "");
    const made = madeIn.get(outer) ?? new Set();
    if (made.has(target) || chain.some((rule) => rule.target === target)) return true;
    if (++count > MAX_TARGETS || chain.length > MAX_DEPTH) throw new TooComplex();
    // Make drops a prerequisite that leads back to its own target.
    const isOnward = (other: string) => other !== target && !chain.some((rule) => rule.target === other);
    const rules = rulesFor(target, chain).map((rule) => ({
      ...rule,
      prerequisites: rule.prerequisites.filter(isOnward),
    }));
    if (rules.length === 0) return false;
    madeIn.set(outer, made.add(target));

    const scope = makefile.scopeFor(target, outer);
    const all = rules.flatMap(({ prerequisites }) => prerequisites);
    for (const rule of rules) {
      for (const prerequisite of rule.prerequisites) {
        if (prerequisite.includes("$")) unread(call, rule.file, "has prerequisites that are expanded twice");
        else if (!isComputed(prerequisite)) make(prerequisite, scope, dryRun, [...chain, rule]);
      }
    }
    for (const rule of rules) if (rule.recipe.length > 0) follow(rule, automatic(rule, all, scope), dryRun);
    return true;
  }

  function rulesFor(target: string, chain: readonly Rule[]): Rule[] {
    const { rules, patterns } = makefile;
    const explicit = rules.get(target) ?? [];
    const phony = rules.get(".PHONY")?.some(({ prerequisites }) => prerequisites.includes(target));
    if (explicit.some(({ recipe }) => recipe.length > 0) || (phony && explicit.length > 0)) return explicit;

    const unused = patterns.filter((pattern) => !chain.some(({ recipe }) => recipe === pattern.recipe));
    const matching = unused.filter((pattern) => pattern.target !== "%").flatMap((pattern) => instance(pattern, target));
    if (matching.length > 0) return [...explicit, ...matching];
    const anything = unused.filter((pattern) => pattern.target === "%");
    const fallbacks = [...anything, ...(explicit.length > 0 ? [] : (rules.get(".DEFAULT") ?? []))];
    if (fallbacks.length === 0) return explicit;
    // A file that exists is up to date for a rule that has no prerequisites.
    const exists = call.disk.kind(posix.resolve(cwd, target)) !== undefined;
    const needed = fallbacks.filter(({ prerequisites }) => !exists || prerequisites.length > 0);
    return [...explicit, ...needed.flatMap((rule) => instance({ ...rule, target: "%" }, target))];
  }

  /** Shell text that sets the exported variables. A computed one matters only if it steers programs or is used by name. */
  function exportsOf(recipe: string, scope: Scope): string {
    const { exported, concealed, assignedNames, rules, expander } = makefile;
    const all = exported.has("*") || rules.has(".EXPORT_ALL_VARIABLES");
    // Make passes on every variable that came from the environment, whether or not it is exported.
    const inherited = ["PATH", "HOME"].filter((name) => assignedNames.has(name));
    const names = new Set([...exported, ...(all ? assignedNames : inherited)]);
    let text = "";
    for (const name of names) {
      if (!/^(?!SHELL$|MAKE)[A-Za-z_]\w*$/.test(name) || concealed.has(name)) continue;
      const ways = [...new Set(expander.expand(`$(${name})`, scope))];
      const shown = POWERFUL.test(name) || !ways.some(isComputed);
      if (!shown && !recipe.includes(name)) continue;
      const settings = ways.map((value) => `${shown ? "export " : ""}${name}='${value.replaceAll("'", `'"'"'`)}'`);
      text += `${settings.map((setting) => expander.render(setting)).join(" || ")}\n`;
    }
    return text;
  }

  function follow(rule: Rule, scope: Scope, dryRun: boolean): void {
    const { expander, rules } = makefile;
    const { file } = rule;
    expander.altered = false;
    if (!expander.expand("$(SHELL)", scope).every((shell) => isShell(shell.trim()))) {
      unread(call, file, "runs its recipes with a program that is not a shell");
    }
    const exports = exportsOf(rule.recipe.join(), scope);
    const alteredAll = rule.altered || expander.altered;
    const oneShell = rules.has(".ONESHELL");
    for (const line of oneShell ? [rule.recipe.join("\n")] : rule.recipe) {
      expander.altered = false;
      const ways = new Set(expander.expand(line, scope));
      const altered = alteredAll || expander.altered;
      for (const text of ways) {
        const commands = text.split(/(?<!\\)\n/);
        // Even a dry run starts the lines that are marked with `+` or that call make.
        if (dryRun && !/\$[({]MAKE[)}]/.test(line) && !commands.some((one) => /^[\s@-]*\+/.test(one))) continue;
        const bare = commands.map((command) => command.replace(/^[\s@+-]+/, ""));
        for (const command of oneShell ? [bare.join("\n")] : bare) {
          if (command !== "") runRecipe(call, { file, body: exports + expander.render(command), cwd: cwd, altered });
        }
      }
    }
  }

  return make;
}

/** A pattern with no slash is matched against the name, and the folder is put back afterwards. */
function instance(pattern: Rule, target: string): Rule[] {
  const folder = pattern.target.includes("/") ? "" : target.slice(0, target.lastIndexOf("/") + 1);
  const stem = stemOf(pattern.target, target.slice(folder.length));
  if (!stem) return [];
  const prerequisites = pattern.prerequisites.map((one) => (one.includes("%") ? folder + withStem(one, stem) : one));
  // The stem is pasted into the recipe, and it may come from the command line.
  return [
    { ...pattern, target, prerequisites, stem: folder + stem, altered: pattern.altered || /[^\w./+@:-]/.test(target) },
  ];
}

function automatic(rule: Rule, all: readonly string[], outer: Scope): Scope {
  const scope = new Map(outer);
  const first = rule.prerequisites[0] ?? all[0];
  const values = {
    "@": [rule.target],
    "<": first ? [first] : [],
    "^": all,
    "+": all,
    "?": all,
    "*": [rule.stem ?? ""],
  };
  for (const [name, paths] of Object.entries(values)) {
    scope.set(name, constant(paths.join(" ")));
    scope.set(`${name}D`, constant(paths.map((path) => posix.dirname(path)).join(" ")));
    scope.set(`${name}F`, constant(paths.map((path) => posix.basename(path)).join(" ")));
  }
  return scope;
}
