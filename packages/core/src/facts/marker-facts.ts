import { localFiles } from "@piexis/shared/disk";
import { markersIn } from "../masks/marker.ts";
import type { GatheredCall } from "./digests.ts";

const MAX_BYTES = 4 * 1024 * 1024;

/** A marker that the call could put into a file. One that all its files hold already is ordinary text there. */
export function newMarker({ call, effects }: GatheredCall): string | undefined {
  const changes = effects.filter(({ kind }) => kind === "write" || kind === "unknown" || kind === "opaque");
  const holds = (marker: string) =>
    changes.every(
      ({ facts: { location } }) => location && localFiles.readText(location.resolved, MAX_BYTES)?.includes(marker),
    );
  return changes.length === 0 ? undefined : markersIn(call.input).find((marker) => !holds(marker));
}
