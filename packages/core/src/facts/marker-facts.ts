import { localFiles } from "@piexis/shared/disk";
import { markersIn } from "../masks/marker.ts";
import type { GatheredCall } from "./digests.ts";

const MAX_BYTES = 4 * 1024 * 1024;
/** A tool that is told of no file and no code, such as a list of tasks or a search, only passes the marker on. */
const NAMES_FILE_OR_CODE =
  /(?:path|file|dir|ur[il]|target|dest|command|cmd|(?<!de)script|code|patch|diff|input|args)\w*\\?":/i;

/** A marker that the call could put into a file. One that all its files hold already is ordinary text there. */
export function newMarker({ call, effects }: GatheredCall): string | undefined {
  const markers = markersIn(call.input);
  if (markers.length === 0) return undefined;
  const mayWrite = NAMES_FILE_OR_CODE.test(JSON.stringify(call.input)) || /^(?:write|edit)/i.test(call.tool);
  const changes = effects.filter(({ kind, command }) => {
    if (kind === "run") return markersIn(command?.argv).length > 0;
    return kind === "write" || (mayWrite && (kind === "unknown" || kind === "opaque"));
  });
  const holds = (marker: string) =>
    changes.every(
      ({ facts: { location } }) => location && localFiles.readText(location.resolved, MAX_BYTES)?.includes(marker),
    );
  return markers.find((marker) => !holds(marker));
}
