/** The files that Git itself would choose. */
export type GitSet = (
  | { readonly kind: "tracked" }
  /** Tracked files that differ from `HEAD`, staged or not. `indexed` leaves out those whose removal is staged. */
  | { readonly kind: "changed"; readonly indexed?: true }
  /** Those of them that are staged or in conflict. */
  | { readonly kind: "staged" }
  /** Files with lines that only the index holds. With `abandoned`, just those that have no newer version on the disk. */
  | { readonly kind: "only-staged"; readonly abandoned?: true }
  /** Untracked files that a rule ignores. */
  | { readonly kind: "ignored" }
  /** No file but those that `submodules` adds. */
  | { readonly kind: "none" }
  /** Files that Git does not track. `Selection.ignored` says whether ignored ones count. */
  | { readonly kind: "untracked" }
  /** Changed and untracked files together, as `git add` takes them. */
  | { readonly kind: "stageable" }
  /** Files whose contents this query prints. No revision starts with a dash. */
  | {
      readonly kind: "history";
      readonly query: "diff" | "show" | "log" | "tree";
      readonly revisions: readonly string[];
      /** Git's options that add whole kinds of refs to the revisions. */
      readonly refs?: readonly ("--all" | "--branches" | "--tags" | "--remotes" | "--reflog")[];
    }
) & {
  /** What it takes of each submodule, at any depth: its tracked files, its changed ones, or its whole folder. */
  readonly submodules?: "tracked" | "changed" | "whole";
  /** Leaves out the files that Git is told not to look at, which otherwise count as changed. */
  readonly watched?: true;
};

export interface Revision {
  /** As Git spells it. */
  readonly name: string;
  /** What is brought in: all its files, the difference that a range spans, or what commits did, or its reverse. */
  readonly part: "tree" | "diff" | "commits" | "reverted";
}

/** What a Git command puts into the work tree. Git overwrites the ignored files that are in its way. */
export interface Arrival {
  readonly revisions: readonly Revision[];
  /** It may bring more than they hold now, as after a fetch. */
  readonly unseen?: boolean;
  /** It also resets the tracked files that have changed. A merge does so if it fails, and then applies the changes again. */
  readonly restores?: "always" | "on-failure";
  /** The changed files go into Git first, through their filters, and so do the untracked ones at or below these paths. */
  readonly stores?: readonly string[];
  /** It does not stop at an untracked file either. */
  readonly forced?: boolean;
  /** It does the same in submodules. */
  readonly submodules?: boolean;
}

/** Which files below a folder a recursive tool takes. `{}` is all of them, with symlinks not followed. */
export interface Selection {
  /** `false` if the tool skips dot files. */
  readonly hidden?: boolean;
  /** `false` if the tool skips what `.gitignore` names. */
  readonly ignored?: boolean;
  /** Whose reading of the ignore files that is. The default is ripgrep's. */
  readonly ignoresLike?: "ugrep";
  /** `true` if the tool follows the symlinks that it meets. */
  readonly follow?: boolean;
  /** `true` if it is handed the names of symlinks too, and so opens the files that they lead to. */
  readonly opensLinks?: boolean;
  /** `true` if each name is cut at its blanks on the way to the tool. */
  readonly cutsNames?: boolean;
  /** A file must match one. A glob with no slash is matched against the name, any other against the relative path. */
  readonly include?: readonly string[];
  /** `true` if matching `include` overrides `hidden` and `ignored`, as ripgrep's `-g` does. */
  readonly includeWins?: boolean;
  readonly excludeFiles?: readonly string[];
  readonly excludeFolders?: readonly string[];
  readonly ignoreCase?: boolean;
  /** 1 is the folder's own entries. */
  readonly maxDepth?: number;
  readonly git?: GitSet;
  /** How this tool is told to skip a file, with `{}` for its name: `--exclude={}`. */
  readonly exclusion?: string;
}
