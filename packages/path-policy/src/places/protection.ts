import { below, childOf, isWithin, lazy, memoise, nameOf, parentOf, words } from "@piexis/shared";
import { hardLinkIdOf, hasEntry, readStart, type Watch, watching } from "@piexis/shared/disk";
import type { Location } from "../types.ts";
import { gitPrograms, HOOK, submodulesOf } from "./git-programs.ts";
import { ONLY_WORDS } from "./known-places.ts";
import type { Layout } from "./layout.ts";
import { aliasesOf, findLinks, leadsInto, type Link } from "./links.ts";
import { PathTable } from "./path-table.ts";
import { AGENTS, isSkillFile, mayHoldSkills, skillActs } from "./skills.ts";

/** Names that are protected at any depth, with all that lies in them. Each is a pattern in which a dot is a dot. */
const PROTECTED_NAMES: readonly (readonly [label: string, patterns: string])[] = [
  ["Git's own folder", ".git"],
  [
    "another agent's settings",
    `.claude$ .claude/settings[^/]*.json .claude/hooks .claude/skills/[^/]+/(?:.claude-plugin|hooks/hooks.json)
     .codex(?!/(?:skills|prompts)(?:/|$)) .(?:gemini|qwen|opencode)(?!/(?:skill|command|agent)s?(?:/|$))
     opencode.jsonc? .mcp.json .cursor/(?:hooks|hooks.json|mcp.json|cli.json|cli-config.json) .vscode/mcp.json
     .github/hooks .windsurf/hooks.json .kiro/(?:settings|hooks) .roo/mcp.json .amp/settings.json
     .factory/(?:settings[^/]*.json|hooks|mcp.json) .aider.conf.yml`,
  ],
  [HOOK, ".husky .githooks .lefthook (?:.)?lefthook(?:-local)?.(?:ya?ml|toml|json) .pre-commit-config.ya?ml"],
  ["a file that a tool runs unprompted", ".envrc .vscode/tasks.json .exrc .nvim.lua .dir-locals.el"],
];
/** How each of those names starts, and each folder of skills. */
export const mayBeProtected = (name: string): boolean => /^(?:\.|lefthook|opencode)/i.test(name);
/** The folders in which one of them may be a link, from the top of a project. */
const MAY_HOLD_LINKS = new RegExp(
  String.raw`^\.(?:${AGENTS}|vscode|husky|githooks|lefthook)(?:/(?:(?:skill|command|agent)s?(?:/[^/]+)?|hooks|settings|plugins?|prompts))?$`,
  "i",
);

/** Agents keep checkouts of ordinary projects in these. */
const AGENT_WORKTREES = /^.*\/\.(?:claude|codex|gemini|cursor)\/worktrees(?=\/[^/]+)/is;

const ACTING_SKILL = "an agent's skill that runs commands or grants tools";
const MAX_SKILL_BYTES = 1024 * 1024;

/** What one checkout protects beyond its names. */
interface Guarded {
  readonly table: PathTable;
  readonly hardLinks: readonly string[];
  readonly links: readonly Link[];
  readonly submodules: readonly string[];
}

/** Gives a function that says, for one call, what must not change. */
export function protectionFor(fixed: Layout) {
  const { workspace, roots, home, configDirName } = fixed;
  const piFolder = `${configDirName.replace(/[^\w.]/g, "\\$&")}(?!/(?:agent/)?themes(?:/|$))`;
  const rules = lazy(() =>
    [["Pi's own folder", piFolder] as const, ...PROTECTED_NAMES].map(([label, patterns]) => ({
      label,
      pattern: new RegExp(`/(?:${words(patterns).join("|").replaceAll(".", "\\.")})(?:/|$)`, "i"),
    })),
  );

  function nameLabelOf(path: string): string | undefined {
    // What the folders above the workspace are called does not protect the work in it.
    const above = isWithin(path, workspace) ? workspace.lastIndexOf("/") : 0;
    const own = path.slice(above).replace(AGENT_WORKTREES, "");
    return rules().find(({ pattern }) => pattern.test(own))?.label;
  }

  function linksOf(top: string, watch: Watch): Link[] {
    const isPis = (path: string) => [configDirName, `${configDirName}/extensions`].includes(below(top, path));
    const enters = (path: string) => path === top || MAY_HOLD_LINKS.test(below(top, path)) || isPis(path);
    const counts = (path: string) => enters(path) || nameLabelOf(path) !== undefined || mayHoldSkills(path);
    // A link from a protected folder back to the project does not protect all of it.
    return findLinks(top, { counts, enters }, watch).filter(
      ({ from, to }) => from !== top && !(nameLabelOf(from) && roots.some((root) => isWithin(root, to))),
    );
  }

  const homeLinks = watching((watch) => linksOf(home, watch));
  const guardedBy = memoise((top) =>
    watching((watch): Guarded => {
      const { entries, hardLinks } = gitPrograms(fixed, top, watch);
      const links = linksOf(top, watch);
      return { table: new PathTable(entries), hardLinks, links, submodules: submodulesOf(top, watch) };
    }),
  );

  return (layout: Layout) => {
    const withSubmodules: (top: string) => Guarded[] = memoise((top) => {
      const guarded = guardedBy(top)();
      return [guarded, ...guarded.submodules.filter((path) => hasEntry(`${path}/.git`)).flatMap(withSubmodules)];
    });
    const everywhere = lazy(() => roots.flatMap(withSubmodules));
    /** The roots' own, and those of the nested repositories that hold this folder. */
    const guardsIn: (folder: string) => Guarded[] = memoise((folder) => {
      if (!roots.some((root) => folder !== root && isWithin(folder, root))) return everywhere();
      const outer = guardsIn(parentOf(folder));
      return hasEntry(childOf(folder, ".git")) ? [...outer, ...withSubmodules(folder)] : outer;
    });
    const linksInHome = lazy(homeLinks);
    const linksIn = memoise((folder) => [...linksInHome(), ...guardsIn(folder).flatMap(({ links }) => links)]);
    const placeLabelOf = (path: string) => layout.protectedPlaces().labelOf(path);

    const addressesOf = (path: string) =>
      [path, ...aliasesOf(linksIn(parentOf(path)), path)].map((address) => address.replace(AGENT_WORKTREES, ""));
    const isActingSkill = (path: string, text: string) =>
      addressesOf(path).some((address) => isSkillFile(address) && skillActs(address, text));

    function skillKindOf(path: string): Location["skill"] {
      const addresses = addressesOf(path);
      if (addresses.some(isSkillFile)) return "file";
      return addresses.some(mayHoldSkills) ? "folder" : undefined;
    }

    function skillLabelOf(path: string): string | undefined {
      const bytes = skillKindOf(path) === "file" ? readStart(path, MAX_SKILL_BYTES) : undefined;
      const acts = bytes && (bytes.length === MAX_SKILL_BYTES || isActingSkill(path, bytes.toString()));
      return acts ? ACTING_SKILL : undefined;
    }

    function linkLabelOf(path: string): string | undefined {
      const aliases = aliasesOf(linksIn(parentOf(path)), path).filter((alias) => !ONLY_WORDS.test(alias));
      return aliases.map(nameLabelOf).find(Boolean);
    }

    function gitLabelOf(path: string): string | undefined {
      const isLinked = ({ hardLinks }: Guarded) => hardLinks.some((id) => id === hardLinkIdOf(path));
      const labels = guardsIn(parentOf(path)).map((one) => (isLinked(one) ? HOOK : one.table.labelOf(path)));
      return labels.find(Boolean);
    }

    return {
      /** What the path is, in words, if it is protected. */
      labelOf: (path: string) =>
        placeLabelOf(path) ?? nameLabelOf(path) ?? gitLabelOf(path) ?? linkLabelOf(path) ?? skillLabelOf(path),
      /** The same, but only for a place with a fixed address. */
      placeLabelOf,
      /** Whether an agent would load it as a skill, or look for skills in it, at this address or through a link. */
      skillKindOf,
      isActingSkill,
      /** A quick test that every protected file passes if its folder is not protected. */
      filterFor(folder: string) {
        const links = linksIn(folder);
        const anyNameCounts =
          nameOf(folder).startsWith(".") ||
          mayHoldSkills(folder) ||
          layout.protectedPlaces().touches(folder) ||
          guardsIn(folder).some(({ table, hardLinks }) => hardLinks.length > 0 || table.touches(folder)) ||
          leadsInto(links, folder) ||
          aliasesOf(links, folder).length > 0;
        return (name: string) => anyNameCounts || mayBeProtected(name);
      },
    };
  };
}
export type Protection = ReturnType<ReturnType<typeof protectionFor>>;
