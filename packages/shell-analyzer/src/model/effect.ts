import type { GitSet, Selection } from "@piexis/shared";

export type { GitSet, Selection };

/** Offsets into the analysed text. Whatever a script does points at the command that started the script. */
export interface Span {
  readonly start: number;
  readonly end: number;
}

/** One step on the way from the analysed text to a command. */
export type Via =
  | { readonly kind: "wrapper"; readonly words: readonly string[] }
  | { readonly kind: "script"; readonly words: readonly string[]; readonly file: string };

/** One simple command, after its wrappers. */
export interface Command {
  /** Tells it from the other commands of the same analysis. */
  readonly id: number;
  /** The program and its arguments. A computed word stands as it was written. */
  readonly argv: readonly string[];
  /** What rules match: the program's base name, its subcommands spelled out, then the rest. No global options. */
  readonly words: readonly string[];
  /** The program and its subcommands, such as `git stash drop`. Always the start of `words`. */
  readonly name: string;
  /** The options given, each in every spelling that its spec lists, or as written if the spec lacks it. */
  readonly options: readonly string[];
  /** `NAME=value` for each variable that the text put into the program's environment. */
  readonly environment: readonly string[];
  /** Whether every word is known before the command runs. */
  readonly literal: boolean;
  readonly cwd: string | undefined;
  readonly span: Span;
  /** Outermost first. */
  readonly via: readonly Via[];
}

/** An absolute path, or `undefined` if it is computed. A computed path always comes with an `opaque` effect. */
export type Target = string | undefined;

export type WriteMode =
  /** The old contents are gone. */
  | "replace"
  | "append"
  /** Part of the file changes, as with `sed -i`. */
  | "edit"
  /** Only if it is missing: `mkdir`, `touch`, `cp -n`. */
  | "create"
  /** Mode, owner or attributes. */
  | "permissions";

export type PathAction =
  | {
      readonly kind: "list";
      readonly path: Target;
      readonly recursive?: Selection;
      /** Set if the path is a symlink that the program describes and does not follow. */
      readonly keepLink?: true;
    }
  | { readonly kind: "read"; readonly path: Target; readonly recursive?: Selection }
  | {
      readonly kind: "write";
      readonly path: Target;
      readonly mode: WriteMode;
      readonly recursive?: Selection;
      /** The file or folder that is copied or moved here. A recursive write then touches only the names found there. */
      readonly from?: string;
    }
  | {
      readonly kind: "delete";
      /** A symlink is removed itself, unless the path ends in `/`. */
      readonly path: Target;
      readonly recursive?: Selection;
      /** Set for a move, which loses nothing. */
      readonly movedTo?: string;
      /** Set if the path came from a glob: the folder in which the glob was expanded. */
      readonly globbedIn?: string;
    };

export type GitChange =
  /** Changes that lose nothing. `maintain` is housekeeping such as `init`, `gc` and adding a worktree. */
  | { readonly operation: "stage" | "commit" | "branch" | "stash" | "merge" | "maintain" }
  /** Throws away the uncommitted state of the chosen files. */
  | {
      readonly operation: "discard";
      readonly path: Target;
      readonly files: Selection;
      /** Set for the two commands that sweep whatever is there at the time. */
      readonly sweep?: "reset-hard" | "clean";
    }
  /** Deletes or moves a ref by force. `ref` is `undefined` if it is computed. */
  | { readonly operation: "drop-ref"; readonly ref: string | undefined }
  /** Amend, rebase, or a reset to another commit. */
  | { readonly operation: "rewrite" }
  | { readonly operation: "drop-stash" | "filter-history" | "expire-reflog" };

export interface Push {
  readonly repository: Target;
  readonly force: "none" | "lease" | "force";
  readonly mirror: boolean;
  readonly deletes: boolean;
  /** Destination branches, `HEAD` for the current one. `undefined` if they are computed, or all of them. */
  readonly branches: readonly string[] | undefined;
}

/** What would happen, without where in the text it comes from. */
export type Action = (
  | PathAction
  | ({ readonly kind: "git"; readonly repository: Target } & GitChange)
  /** Runs the code of the project at `path`, a folder or one file. */
  | { readonly kind: "run"; readonly path: Target }
  | {
      readonly kind: "install";
      readonly scope: "locked" | "new" | "global";
      /** The project that is installed into. */
      readonly path: Target;
      readonly packages: readonly string[];
    }
  | {
      readonly kind: "fetch";
      readonly host: string | undefined;
      /** A configured Git remote, a read-only query of a forge, a package registry or service, or any address. */
      readonly source: "remote" | "forge" | "service" | "web";
    }
  | { readonly kind: "send"; readonly host: string | undefined; readonly push?: Push }
  | { readonly kind: "remote" }
  /** `own` is a process that the same call started. */
  | { readonly kind: "process"; readonly target: "own" | "other" | "fork-bomb" }
  | { readonly kind: "privilege" }
  | { readonly kind: "bypass" }
  | { readonly kind: "secret" }
  | {
      readonly kind: "unknown";
      /**
       * The script, task definition or program file that is all we do not know. If that file is the project's, this
       * is the project's own code. Never set when the name or the arguments hold a warning word.
       */
      readonly definedIn?: string;
      /** Set if that file is build output. It is then the project's if this manifest is. */
      readonly builtFrom?: string;
    }
  | { readonly kind: "opaque"; readonly cause?: "download" | "limit" | "syntax" }
) & {
  /** Plain words that finish "This command ...": `merges a pull request`. Set wherever the kind alone says too little. */
  readonly note?: string;
};

export type Effect = Action & {
  readonly command: Command;
  /** The word that caused it, or else the whole command. */
  readonly span: Span;
  /** Set if the shell does it for a redirection, and not the program. */
  readonly redirect?: true;
};

export type EffectKind = Action["kind"];

export const EFFECT_KINDS = [
  "list",
  "read",
  "write",
  "delete",
  "git",
  "run",
  "install",
  "fetch",
  "send",
  "remote",
  "process",
  "privilege",
  "bypass",
  "secret",
  "unknown",
  "opaque",
] as const satisfies readonly EffectKind[];

/** A script or task definition that was followed. */
export interface Script {
  readonly file: string;
  /** The part of the file that would run. */
  readonly body: string;
}

/** A password or token that the text spells out. */
export interface Secret {
  /** Its value, as it stands in `argv`, `words`, `environment` and notes. */
  readonly text: string;
  readonly span: Span;
}

export interface Analysis {
  /** In the order in which they would run. A wrapper stands here too, before the command that it starts. */
  readonly commands: readonly Command[];
  readonly effects: readonly Effect[];
  readonly scripts: readonly Script[];
  readonly secrets: readonly Secret[];
}
