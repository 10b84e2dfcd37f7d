/** The files that Git itself would choose. */
export type GitSet =
  | { readonly kind: "tracked" }
  /** Tracked files that differ from `HEAD`, staged or not. `indexed` leaves out those whose removal is staged. */
  | { readonly kind: "changed"; readonly indexed?: true }
  /** Files that Git does not track. `Selection.ignored` says whether ignored ones count. */
  | { readonly kind: "untracked" }
  /** Changed and untracked files together, as `git add` takes them. */
  | { readonly kind: "stageable" }
  /** Files whose contents this query prints. No revision starts with a dash. */
  | { readonly kind: "history"; readonly query: "diff" | "show" | "log"; readonly revisions: readonly string[] };

/** Which files below a folder a recursive tool takes. `{}` is all of them, with symlinks not followed. */
export interface Selection {
  /** `false` if the tool skips dot files. */
  readonly hidden?: boolean;
  /** `false` if the tool skips what `.gitignore` names. */
  readonly ignored?: boolean;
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
