import type { Arrival, GitSet, Revision, Selection, Write } from "@piexis/shared";

export type { Arrival, GitSet, Revision, Selection };

/** Offsets into the analysed text. Whatever a script does points at the command that started the script. */
export interface Span {
  readonly start: number;
  readonly end: number;
}

/** What kind of program a command is. Specs declare most, and the last four also follow from how it is used. */
export type Trait =
  /** Its arguments or its input are themselves a program. */
  | "interpreter"
  /** It runs whatever its later words say, however many words come first. */
  | "wrapper"
  /** It starts its command once, and leaves that command's output as it is. */
  | "transparent"
  /** Its next word chooses the script, task or program that runs. */
  | "runner"
  /** Its arguments are the text that it prints. */
  | "prints-arguments"
  /** It empties the file that it writes before it has read all of its input. */
  | "writes-as-it-reads"
  /** What it puts out is the contents of the files that it reads, unchanged. */
  | "copies"
  /** All that it creates is folders. */
  | "makes-folders"
  /** It has a prompt: with nothing to run, always, or unless its output goes elsewhere. */
  | "repl"
  | "console"
  | "pager"
  /** It makes a link to a file. */
  | "links"
  /** It rewrites files without naming them. */
  | "formatter"
  /** What it does may be decided by its input, which its words do not show. */
  | "obeys-input"
  /** Commands could be typed into it. Only with `openInput`. */
  | "opens-prompt";

/** One step on the way from the analysed text to a command. */
export type Via = Pick<Command, "words" | "computed" | "traits"> &
  ({ readonly kind: "wrapper" } | { readonly kind: "script"; readonly file: string });

/** Where a command's standard input comes from. */
export type Input =
  /** `open` is the caller's input, into which anything may yet be typed. */
  | { readonly kind: "none" | "open" | "unknown" }
  | { readonly kind: "pipe" }
  | { readonly kind: "file"; readonly path: Target }
  /** A heredoc or here-string. It has no `text` if a part of it is computed. */
  | { readonly kind: "text"; readonly text?: string };

/** Where a command's standard output goes. */
export type Output =
  /** `captured` is by a substitution. */
  | { readonly kind: "caller" | "captured" | "discarded" | "unknown" }
  | { readonly kind: "pipe" }
  | { readonly kind: "file"; readonly path: Target };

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
  /** The environment files whose variables it is given, if there are any. */
  readonly loaded?: readonly string[];
  /** Whether every word is known before the command runs. */
  readonly literal: boolean;
  /** The words that are not, as they stand in `argv` and `words`. */
  readonly computed: readonly string[];
  /** The texts of the analysis's `secrets` that its words, its environment or its `via` hold. */
  readonly secrets: readonly string[];
  /** Those of its last subcommand. */
  readonly traits: readonly Trait[];
  readonly input: Input;
  readonly output: Output;
  /** Set if nothing waits for it, so that it may outlast the call. */
  readonly background?: true;
  /** The ids of the commands that add a commit or a worktree or move a file, and without whose success it does not run. */
  readonly after?: readonly number[];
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
  | {
      readonly kind: "read";
      readonly path: Target;
      readonly recursive?: Selection;
      /** Set if the whole file is sure to reach the caller. With a number, only if it has at most that many lines. */
      readonly shown?: true | number;
    }
  | {
      readonly kind: "write";
      readonly path: Target;
      readonly mode: WriteMode;
      readonly recursive?: Selection;
      /** The file or folder that is copied or moved here. A recursive write then touches only the names found there. */
      readonly from?: string;
      /** Set if it empties a file that the same command or pipeline has yet to read, as `sort f > f` does. */
      readonly emptiesInput?: true;
      /** Set if the command names another path, which an earlier step has moved or linked from this one. */
      readonly indirect?: true;
      /** Set if each file that `recursive` takes below `from` lands here under its bare name. */
      readonly flat?: true;
    }
  | {
      readonly kind: "delete";
      /** A symlink is removed itself, unless the path ends in `/`. */
      readonly path: Target;
      readonly recursive?: Selection;
      /** Set for a move, which loses nothing. */
      readonly movedTo?: string;
      /** Set if nothing is left at the path once that move has succeeded. */
      readonly vacates?: true;
      /** As for the write that goes with the move. */
      readonly flat?: true;
      /** As for a write. */
      readonly indirect?: true;
      /** Set if the path came from a glob: the folder in which the glob was expanded. */
      readonly globbedIn?: string;
      /** Set if Git removes it only as a worktree of this checkout. */
      readonly worktreeOf?: string;
    };

/** A file, or the chosen files below a folder. */
export interface GitScope {
  readonly path: Target;
  readonly files: Selection;
}

export interface NewCommit {
  /** The first line of its message, if the command spells that out. */
  readonly subject?: string;
}

export type Rewrite =
  | ({ readonly how: "amend" } & NewCommit)
  /** Of the commits that `branch`, or else `HEAD`, has and `to` lacks. */
  | {
      readonly how: "reset" | "rebase";
      readonly to: string;
      readonly branch?: string;
      /** Set if a reset goes only as far as where `to` forked off. */
      readonly toFork?: true;
    };

export type GitChange =
  /** `maintain` is housekeeping such as `init`, `gc` and adding a worktree. */
  (
    | { readonly operation: "branch" | "merge" }
    | {
        readonly operation: "commit";
        /** Set if success means one new commit on top of `HEAD`. */
        readonly adds?: NewCommit;
      }
    | { readonly operation: "maintain"; readonly addsWorktree?: string }
    | {
        readonly operation: "stage";
        /** Set if files are put into the index or taken out. Otherwise they go back to a revision's. */
        readonly how?: "add" | "remove";
        /** That revision, unless it is `HEAD`. */
        readonly source?: string;
        /** The ignored files that it adds all the same. */
        readonly forces?: GitScope;
        /** The paths that Git stops tracking, but leaves on the disk. */
        readonly untracks?: readonly Target[];
      }
    | {
        readonly operation: "stash";
        /** What a new entry is made of. There is no entry if that is nothing. */
        readonly saves?: readonly GitScope[];
        /** The entry that it brings back, as written: `stash@{0}` or a commit. */
        readonly applies?: string;
        /** Set if that entry is then dropped. */
        readonly pops?: true;
        /** The commit of the changes that a merge or rebase put aside by itself, and now brings back. */
        readonly autostash?: string;
      }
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
    | {
        readonly operation: "rewrite";
        /** Set if it happens once, to commits that are known, and keeps all of their changes. */
        readonly keeps?: Rewrite;
      }
    | { readonly operation: "drop-stash" | "filter-history" | "expire-reflog" }
  ) & {
    /** What it puts into the work tree: into all of it, or for a discard into the chosen part. */
    readonly brings?: Arrival;
    /** Set if it leaves the current branch: the revision that `HEAD` is afterwards. */
    readonly switchesTo?: string;
    /** The files whose staged version it replaces, and which would lose something by that. */
    readonly restages?: readonly GitScope[];
  };

export interface Push {
  readonly repository: Target;
  readonly force: "none" | "lease" | "force";
  readonly mirror: boolean;
  readonly deletes: boolean;
  /** Destination branches, `HEAD` for the current one. `undefined` if they are computed, or all of them. */
  readonly branches: readonly string[] | undefined;
  /** Set if no remote-tracking branch may show afterwards what was pushed, as with an address or a tag. */
  readonly untracked?: true;
}

/** A way in which a command chooses processes. */
export type ProcessSelection = (
  | { readonly by: "id"; readonly id: number }
  /** One that the same call has started. */
  | { readonly by: "job" }
  /** As `pgrep` matches: the name, or with `full` the whole command line. */
  | {
      readonly by: "pattern";
      readonly pattern: string;
      readonly full: boolean;
      readonly exact: boolean;
      readonly ignoreCase: boolean;
    }
  /** `bound` adds a server's connections to its listening sockets, and `any` its clients too. */
  | { readonly by: "port"; readonly port: number; readonly sockets: "listening" | "bound" | "any" }
) & {
  /** Each stands for itself and for the group that it leads. */
  readonly groups?: true;
  /** Each stands for its children. */
  readonly children?: true;
};

/** Where code that was not read comes from. Code that an earlier step of the call replaces has no origin. */
export type Origin =
  /** A script, task definition or program file. Build output names the manifest that it is `builtFrom`. */
  | {
      readonly kind: "file";
      readonly file: string;
      readonly builtFrom?: string;
      /** Set if code only imports it. The `file` of a package is its folder. */
      readonly imported?: "module" | "package";
      /** The name of the script that is asked for, if it is not there: not in this manifest, or no such file. */
      readonly missing?: string;
    }
  /** A program of a package that the manifest `file` declares. */
  | {
      readonly kind: "dependency";
      readonly file: string;
      /** The script that says what it is to do, unless the caller does. */
      readonly writtenIn?: string | undefined;
      /** Those of its arguments that name something on the disk. */
      readonly paths: readonly string[];
    }
  /** A task of the project at `path`, whose body was not found. */
  | { readonly kind: "task"; readonly name: string; readonly path: Target }
  /** A script that was read, but an earlier Git command may put another revision in its place. */
  | { readonly kind: "revision" }
  /** A variable among the command's `environment`, which only the code that it starts understands. */
  | { readonly kind: "setting"; readonly name: string };

/** What would happen, without where in the text it comes from. */
export type Action = (
  | PathAction
  | ({ readonly kind: "git"; readonly repository: Target } & GitChange)
  /** Runs the code of the project at `path`, a folder or one file. */
  | { readonly kind: "run"; readonly path: Target }
  /** Puts a file's variables into an environment, and shows them to nobody. */
  | {
      readonly kind: "load";
      readonly path: string;
      /** Set if it is a version manager's own script or program. */
      readonly toolchain?: true;
      /** Set if no command of this text gets the variables, so that they can only be meant for a later one. */
      readonly leftInShell?: true;
    }
  | {
      readonly kind: "install";
      readonly scope: "locked" | "new" | "global";
      /** The project that is installed into. */
      readonly path: Target;
      readonly packages: readonly string[];
      /** The `package.json` files whose dependencies it may change, if not only the one at `path`. */
      readonly manifests?: readonly string[];
      /** For `locked`: the lock file that it goes by, if there is one. */
      readonly lockFile?: string;
      /** For `locked`: the manifests that no lock file is known to cover, or a lock file that only repeats them. */
      readonly uncovered?: readonly string[];
    }
  | {
      readonly kind: "fetch";
      readonly host: string | undefined;
      /** A configured Git remote, a read-only query of a forge, the project's registry or a service, or any address. */
      readonly source: "remote" | "forge" | "registry" | "service" | "web";
      /** For `registry`: the files that could name another one. */
      readonly settings?: readonly string[];
    }
  | {
      readonly kind: "send";
      readonly host: string | undefined;
      readonly push?: Push;
      /** Set if tests would use a database there. The host may come from an environment file, so no note has it. */
      readonly database?: true;
      /** Set for a plain HTTP request to this port of this machine, with any method but `DELETE`. */
      readonly port?: number;
    }
  | { readonly kind: "remote" }
  | {
      readonly kind: "process";
      /** `own` is a process that the same call started. */
      readonly target: "own" | "other" | "fork-bomb";
      /** Which others, if that is known. */
      readonly selects?: readonly ProcessSelection[];
    }
  | { readonly kind: "privilege" }
  | { readonly kind: "bypass" }
  | { readonly kind: "secret"; readonly isVariable?: true }
  | { readonly kind: "unknown"; readonly origin?: Origin }
  | { readonly kind: "opaque"; readonly cause?: "download" | "limit" | "syntax" }
) & {
  /** Plain words that finish "This command ...": `merges a pull request`. Set wherever the kind alone says too little. */
  readonly note?: string;
  /** For `run` and `unknown`: the words that unread code is given, where a spec has judged the rest of the command. */
  readonly given?: readonly string[];
};

export type Effect = Action & {
  readonly command: Command;
  /** The word that caused it, or else the whole command. */
  readonly span: Span;
  /** Set if the shell does it for a redirection, and not the program. */
  readonly redirect?: true;
};

export type EffectKind = Action["kind"];

/**
 * Says whether a Python or JavaScript file is to be read, which the project's own is not. With `saved`, only for what it
 * does that this earlier text of it did not.
 */
export type Reading = (
  file: string,
  use: { readonly command: Command; readonly isImport: boolean },
) => { readonly saved?: string } | undefined;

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
  /** `undefined` if it is spelt only in a script. */
  readonly span: Span | undefined;
}

/** A stretch of a heredoc or here-string, or of the words that are printed into a file. It holds no substitution. */
export interface Contents {
  readonly span: Span;
  /** It is a file's text and no more. Otherwise some program may act on it, and a shell may run it. */
  readonly saved: boolean;
  readonly savedTo: readonly Target[];
  /** Set if one of those files is handed to an interpreter that is no shell. */
  readonly isInterpreted?: true;
}

export interface Analysis {
  /** In the order in which they would run. A wrapper stands here too, before the command that it starts. */
  readonly commands: readonly Command[];
  readonly effects: readonly Effect[];
  readonly scripts: readonly Script[];
  /** In the order of the text, with no overlap. */
  readonly contents: readonly Contents[];
  readonly secrets: readonly Secret[];
  /** In order. Where a step may write one text or another, both stand here. */
  readonly writes: readonly Write[];
}
