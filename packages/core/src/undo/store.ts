// All that a gate needs of the store, as one module that it loads on first use.
import type { Config } from "@piexis/grants";
import { abandonCheckpoint } from "./after.ts";
import type { Site } from "./checkpoint.ts";
import { isCheckpoint, type OpenFile, openFiles } from "./folders.ts";
import { tidyIfDue } from "./tidy.ts";

export { abandonCheckpoint, closeCheckpoint } from "./after.ts";
export { amendCheckpoint } from "./amend.ts";
export { makeCheckpoint } from "./before.ts";
export { removeCheckpoint, siteOf } from "./checkpoint.ts";
export { MEGABYTE } from "./contents.ts";
export { madeBy } from "./made.ts";
export { dropUnnamed, tidy, tidyIfDue } from "./tidy.ts";

/** The most calls of one session whose results are waited for. */
const MAX_OPEN = 32;

/** Bounds the store once a checkpoint has been made. Gives a warning if that has cost the user's work. */
export async function makeRoom(site: Site, { session }: OpenFile, limits: Config["undo"], hasGrown: boolean) {
  const open = openFiles(site.store).filter((file) => isCheckpoint(file) && file.session === session);
  for (const file of open.slice(0, -MAX_OPEN)) await abandonCheckpoint(site, file);
  return tidyIfDue(site, limits, hasGrown);
}
