import { join } from "node:path";
import type { Invocation, Places } from "../host.ts";
import { skillsIn, theOnly } from "../skills.ts";

/** The prompt arrives as it was typed, and `$name` anywhere in it invokes a skill. */
export function invoked(prompt: string, { config, home, folders }: Places): Invocation {
  const names = new Set([...prompt.matchAll(/\$([\w-]+)/g)].map(([, name]) => name));
  if (names.size === 0) return { files: [] };
  const below = (roots: string[], isPersonal: boolean) =>
    roots.flatMap((root) => skillsIn(join(root, "skills"))).map((skill) => ({ ...skill, isPersonal }));
  const projects = folders.flatMap((folder) => [join(folder, ".agents"), join(folder, ".codex")]);
  const skills = [...below([join(home, ".agents"), config], true), ...below(projects, false)];
  return {
    files: [...names].flatMap((name) =>
      theOnly(skills.filter(({ declared, folder }) => (declared ?? folder) === name)),
    ),
  };
}
