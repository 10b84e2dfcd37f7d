import { below, childOf, isWithin, memoise, parentOf } from "@piexis/shared";
import { readSettings } from "@piexis/shared/disk";
import type { Ignore } from "ignore";
import { load } from "../../ignore.cjs";
import type { Layout } from "../places/layout.ts";
import { configPath, gitConfigOf } from "./config.ts";
import { type Repository, repositoryAt } from "./repository.ts";

/** The files that each tool reads in every folder. An earlier one beats a later one, however deep that lies. */
const IGNORE_FILES = { git: [".gitignore"], ripgrep: [".rgignore", ".ignore", ".gitignore"] };

interface Layer {
  readonly folder: string;
  readonly file: string;
  readonly rules: Ignore;
}

export interface Scope {
  readonly inRepository: boolean;
  /** Strongest first. */
  readonly layers: readonly Layer[];
}

/** A rule that hides a path, such as `api/.env`, and not a name at any depth. */
const ANCHORED_RULE = /^(?!!|\*\*\/[^/\n]*\/?\s*$).*\/.*\S.*$/gm;

/** The rules as Git applies them, or as ripgrep does when it searches the folder `searched`. */
export function loadIgnoreRules(layout: Layout, searched?: string) {
  const ignore = load();
  const files = IGNORE_FILES[searched === undefined ? "git" : "ripgrep"];
  const scopes = new Map<string, Scope>();
  const create = () => ignore({ ignorecase: false, allowRelativePaths: true });

  /** ripgrep misplaces anchored rules that come from above the searched folder, and then opens what they name. */
  function layerOf(folder: string, file: string, path: string, isGlobal = false): Layer[] {
    const isReliable = searched === undefined || (!isGlobal && isWithin(folder, searched));
    const text = isReliable ? readSettings(path) : readSettings(path).replace(ANCHORED_RULE, "");
    return text ? [{ folder, file, rules: create().add(text) }] : [];
  }

  function repositoryLayers(repository: Repository): Layer[] {
    // ripgrep knows only the user's own setting.
    const settings = gitConfigOf(layout, searched === undefined ? repository : undefined);
    // A setting that may not apply is left out, which errs towards ignoring too little.
    const named = settings.findLast(({ key, conditional }) => key === "core.excludesfile" && !conditional);
    const global = configPath(named?.value ?? `${layout.configHome}/git/ignore`, repository.root, layout);
    return [
      ...layerOf(repository.root, ".gitignore", `${repository.commonDir}/info/exclude`),
      ...layerOf(repository.root, ".gitignore", global, true),
    ];
  }

  /** The library ignores all that lies in an ignored folder, but a tool that is in there has left that behind. */
  function carryInto(folder: string, layer: Layer): Layer {
    const relative = `${below(layer.folder, folder)}/`;
    if (!layer.rules.ignores(relative)) return layer;
    return {
      ...layer,
      rules: create()
        .add(layer.rules)
        .add({ pattern: `!/${relative.replace(/[\\*?[\]]/g, "\\$&")}` }),
    };
  }

  function scopeOf(folder: string, has: (name: string) => boolean = () => true): Scope {
    const known = scopes.get(folder);
    if (known) return known;
    const outer = folder === "/" ? { inRepository: false, layers: [] } : scopeOf(parentOf(folder));
    const repository = has(".git") ? repositoryAt(folder) : undefined;
    const inRepository = outer.inRepository || repository !== undefined;
    const layers = files.flatMap((file) => {
      const isGits = file === ".gitignore";
      const own = has(file) && (inRepository || !isGits) ? layerOf(folder, file, childOf(folder, file)) : [];
      if (isGits && repository) return [...own, ...repositoryLayers(repository)];
      return [...own, ...outer.layers.filter((layer) => layer.file === file).map((layer) => carryInto(folder, layer))];
    });
    const scope = { inRepository, layers };
    scopes.set(folder, scope);
    return scope;
  }

  function verdictOn(path: string, ending: string): "ignored" | "wanted" | undefined {
    for (const { folder, rules } of scopeOf(parentOf(path)).layers) {
      const { ignored, unignored } = rules.test(below(folder, path) + ending);
      if (ignored) return "ignored";
      if (unignored) return "wanted";
    }
    return undefined;
  }
  // Each file asks about all the folders above it.
  const verdictOnFolder = memoise((path) => verdictOn(path, "/"));

  return {
    /** Saves looking for ignore files in a folder whose entries are known. */
    enter: scopeOf,
    /** What the rules say of this entry itself, whatever they say of the folders above it. */
    verdict: (path: string, isFolder: boolean) => (isFolder ? verdictOnFolder(path) : verdictOn(path, "")),
  };
}
export type IgnoreRules = ReturnType<typeof loadIgnoreRules>;
