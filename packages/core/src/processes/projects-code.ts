import { relative } from "node:path";
import type { GatheredEffect } from "../facts/facts.ts";

/** The files in which a server's database is looked for. Another may aim it anywhere. */
const DEVELOPMENT_FILE = /^\.env(?:\.(?:local|dev|development|development\.local))?$/;

const loadsUsualFile = (effect: GatheredEffect) =>
  effect.kind === "load" &&
  (Boolean(effect.toolchain) || DEVELOPMENT_FILE.test(relative(effect.command?.cwd ?? "/", effect.path ?? "/")));

/** Whether what these effects leave running is the project's code, and does nothing else but work on files. */
export function startsProjectsCode(effects: readonly GatheredEffect[]): boolean {
  const code = effects.filter(
    (effect) =>
      effect.command?.background &&
      !/^(?:list|read|write|delete|install|process)$/.test(effect.kind) &&
      !loadsUsualFile(effect),
  );
  const isProjects = ({ kind, facts }: GatheredEffect) =>
    kind === "run" ? facts.location?.place === "workspace" : facts.isProjects === true;
  return code.length > 0 && code.every(isProjects);
}
