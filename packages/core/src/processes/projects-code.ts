import type { GatheredEffect } from "../facts/facts.ts";

/** Whether what these effects leave running is the project's code, and does nothing else but work on files. */
export function startsProjectsCode(effects: readonly GatheredEffect[]): boolean {
  const code = effects.filter(
    (effect) => effect.command?.background && !/^(?:list|read|write|delete|install|process)$/.test(effect.kind),
  );
  const isProjects = ({ kind, facts }: GatheredEffect) =>
    kind === "run" ? facts.location?.place === "workspace" : facts.isProjects === true;
  return code.length > 0 && code.every(isProjects);
}
