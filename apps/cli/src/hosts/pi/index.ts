import { join, resolve } from "node:path";
import { expandHome } from "@piexis/shared";
import type { Host } from "../host.ts";

/** Pi is gated by the extension, so it has no hooks. */
export const pi: Host = {
  name: "pi",
  title: "Pi",
  configFolder: (env, home) => resolve(expandHome(env.PI_CODING_AGENT_DIR || join(home, ".pi/agent"), home)),
  doctor: () => import("./doctor.ts"),
  transcripts: () => import("./transcripts.ts"),
};
