import { lazy } from "@piexis/shared";

/** Pi's loader hands a half-loaded module to a second import that overlaps the first, so there is only ever one. */
export const piPackages = lazy(() => import("./index.ts"));

/** The first of these packages that is known to register a tool of this name. For records, which name no owner. */
export async function packageWith(tool: string, sources: readonly string[]): Promise<string | undefined> {
  const { describesTool } = await piPackages();
  return sources.find((source) => describesTool(source, tool));
}
