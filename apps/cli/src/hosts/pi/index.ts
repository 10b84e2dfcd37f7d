import { piFolderOf } from "@piexis/core/hosts/pi";
import type { Host } from "../host.ts";

/** Pi is gated by the extension, so it has no hooks. */
export const pi: Host = {
  name: "pi",
  title: "Pi",
  configFolder: piFolderOf,
  doctor: () => import("./doctor.ts"),
};
