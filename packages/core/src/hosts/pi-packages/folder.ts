import { join, resolve } from "node:path";

/** Pi's own folder. */
export const piFolderOf = (env: Readonly<Record<string, string | undefined>>, home: string): string =>
  resolve((env.PI_CODING_AGENT_DIR || join(home, ".pi/agent")).replace(/^~(?=\/|$)/, () => home));
