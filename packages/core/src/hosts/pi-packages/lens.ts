import { type Does, onPaths, type Package } from "./uses.ts";

/** What ast-grep and the scans take of a folder. */
const SOURCES = { hidden: false, ignored: false };

const reads = onPaths("path paths", (path) => ({ kind: "read", path, recursive: SOURCES }));
const edits = (names: string) => onPaths(names, (path) => ({ kind: "write", path, mode: "edit", recursive: SOURCES }));
const usesIndex: Does = (_call, { cwd }) => [{ kind: "list", path: cwd }];
const checks: Does = (_call, { cwd }) => [{ kind: "run", path: cwd }];

const MATCH = "pattern lang paths insideKind hasKind follows precedes strictness";
const MARK = "filePath line message rule tool reason";
const NAVIGATION = `definition typeDefinition declaration references hover signatureHelp documentSymbol findSymbol \
workspaceSymbol codeAction rename implementation prepareCallHierarchy incomingCalls outgoingCalls \
workspaceDiagnostics capabilities`;

/** As of 3.8.73. A rename that is applied is left out, since only the language server knows which files it changes. */
export const lens: Package = {
  sources: ["npm:pi-lens", "git:github.com/apmantza/pi-lens"],
  tools: {
    read_symbol: [{ takes: "path symbol kind", does: [reads] }],
    read_enclosing: [{ takes: "path line kinds maxLines onOversize aroundLine", does: [reads] }],
    module_report: [{ takes: "path maxRefsPerSymbol focus view blastRadius blastRadiusDepth", does: [reads] }],
    project_report: [{ takes: "limit focus view", does: [usesIndex] }],
    symbol_search: [{ takes: "query limit paths lang", does: [usesIndex] }],
    ast_grep_search: [
      { takes: `${MATCH} selector context rule skip maxMatches groupByFile validateOnly`, does: [reads] },
    ],
    ast_grep_replace: [
      { when: { apply: "- false" }, takes: `${MATCH} rewrite`, does: [reads] },
      { when: { apply: "true" }, takes: `${MATCH} rewrite`, does: [reads, edits("paths")] },
    ],
    ast_grep_outline: [{ takes: "paths lang items view type match pubMembers", does: [reads] }],
    ast_grep_dump: [{ takes: "source lang includeAnonymous" }],
    lsp_navigation: [
      {
        when: { operation: NAVIGATION, apply: "- false" },
        takes: `path line character symbol endLine endCharacter newName query kinds exactMatch topLevelOnly \
maxResults callHierarchyItem`,
        does: [reads],
      },
    ],
    lsp_diagnostics: [{ takes: "path paths severity concurrency waitMs serverScope", does: [reads, checks] }],
    lens_diagnostics: [
      { when: { mode: "- delta all" }, takes: "severity paths" },
      {
        when: { mode: "full" },
        takes: "severity paths refreshRunners maxProjectFiles maxLspFiles",
        does: [reads, checks],
      },
    ],
    lens_diagnostic_mark: [
      { when: { disposition: "false-positive defer flagged" }, takes: MARK },
      { when: { disposition: "suppress" }, takes: MARK, does: [edits("filePath")] },
    ],
    pi_lens_activate_tools: [{ takes: "tools" }],
  },
};
