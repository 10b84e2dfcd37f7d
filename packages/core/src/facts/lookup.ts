import { delimiter, join, resolve } from "node:path";
import type { Environment, Snapshot } from "@piexis/path-policy";
import { isNormal, type Write } from "@piexis/shared";
import { localFiles } from "@piexis/shared/disk";
import type { Ledger } from "../state/ledger.ts";
import type { EarlierSteps } from "./earlier-steps.ts";

/** The means by which the facts of one call are gathered. */
export interface Lookup {
  readonly disk: Snapshot;
  /** The disk as it would be judged with one more root of the workspace. */
  readonly withRoot: (folder: string) => Snapshot;
  readonly ledger: Ledger;
  readonly earlier: EarlierSteps;
  readonly workspace: string;
  readonly cwd: string;
  readonly env: Environment;
  /** What the call would put into files, by real paths. The text stays out of the facts. */
  readonly writes: () => readonly Write[];
  readonly maxResultBytes: number;
}

/** For `locate`, where it matters only where a path is. Whether it is protected takes many looks at the disk. */
export const ONLY_WHERE = { forRead: true, unshown: true } as const;

export const searchFolders = ({ env, cwd }: Lookup): string[] =>
  (env.PATH ?? "").split(delimiter).map((folder) => (isNormal(folder) ? folder : resolve(cwd, folder)));

/** The file that the shell would run for a program's name. */
export const findProgram = (lookup: Lookup, name: string, except?: string): string | undefined =>
  searchFolders(lookup)
    .map((folder) => join(folder, name))
    .find((path) => path !== except && localFiles.kind(path) === "file");
