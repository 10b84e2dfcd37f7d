import type { Overlay } from "../model/disk.ts";
import type { Selection, WriteMode } from "../model/effect.ts";
import type { Runtime } from "../specs/spec.ts";
import type { Node } from "./syntax.ts";

/** A path, or the chosen files below it. It is absolute, but may hold `..`. */
export interface Place {
  readonly path: string;
  readonly selection?: Selection;
}

export interface WriteOperation {
  readonly kind: "write";
  readonly place: Place;
  mode: WriteMode;
  emptiesInput?: true;
}

/** What had to be so for some code to run. */
export interface Condition {
  /** Tells it from other conditions. It is worked out only to compare two versions of a file. */
  readonly key: () => string;
  readonly outer: Condition | undefined;
}

/** What code does, before it is turned into the effects of its shell twin. */
export type Operation = Act & { readonly under?: Condition | undefined; readonly site?: Node | undefined };

type Act =
  | { readonly kind: "list" | "read" | "delete" | "folder"; readonly place: Place; readonly isTree?: boolean }
  | WriteOperation
  | { readonly kind: "copy" | "move"; readonly from: Place; readonly to: Place; readonly into: boolean }
  /** Shell text, or a program and its arguments. */
  | {
      readonly kind: "command";
      readonly command: string | readonly string[];
      readonly cwd: string;
      readonly isFed: boolean;
      readonly repeats: boolean;
    }
  /**
   * Loads code that was not read: the `file`, the installed package in that folder, or with neither a package that is
   * installed elsewhere. `names` are the words of the import.
   */
  | { readonly kind: "import"; readonly file?: string; readonly isPackage?: boolean; readonly names: readonly string[] }
  /** Says why the reading does not hold, given the disk as the call and the program itself leave it. */
  | { readonly kind: "check"; readonly doubt: () => string | undefined }
  /** Text that is handed to something that we do not know, and may be a path. */
  | { readonly kind: "mention"; readonly text: string }
  /** `danger` is known to be grave, though its target is not known. After `unreadable`, anything may have been missed. */
  | { readonly kind: "secret" | "unknown" | "danger" | "unreadable"; readonly note: string };

/** What a program is started with. */
export interface Surroundings {
  readonly runtime: Runtime;
  readonly disk: Overlay;
  readonly cwd: string;
  /** The script. Inline code has none. */
  readonly file: string | undefined;
  /** The file is loaded by an import, and is not the program. */
  readonly isImported?: boolean;
  /** `undefined` stands for a computed word. */
  readonly args: readonly (string | undefined)[];
  /** The value of a variable of the environment, if it is known. */
  variable(name: string): string | undefined;
  /** Whether it has a value, known or not. */
  isSet(name: string): boolean;
  /** Whether it is named like a credential, or may come from an environment file. */
  isSecret(name: string): boolean;
  /** Counts work against the limit of the whole call. */
  spend(steps: number): void;
  /** The text of a module that is to be read as a part of the program. */
  sourceOf(file: string): string | undefined;
}

/** Gives all that a program may do. */
export type Reader = (source: string, around: Surroundings) => Operation[];
