import { join } from "node:path";
import type { TemplateFile } from "@piexis/core";
import { asList, fieldsOf, parseJson } from "@piexis/shared";
import { hasEntry, readSettings } from "@piexis/shared/disk";
import type { Invocation, Places } from "../host.ts";
import { skillsIn, theOnly } from "../skills.ts";

/** The skills and commands of this name below a `.claude` folder or a plugin. `git:pr` is `commands/git/pr.md`. */
function named(name: string, root: string, isPersonal: boolean): TemplateFile[] {
  const skills = skillsIn(join(root, "skills")).filter(({ declared, folder }) => [declared, folder].includes(name));
  const command = join(root, "commands", `${name.replaceAll(":", "/")}.md`);
  return [...skills.map(({ path }) => path), ...(hasEntry(command) ? [command] : [])].map((path) => ({
    path,
    isPersonal,
  }));
}

function inPlugins(name: string, { config, folders }: Places): TemplateFile[] {
  const [plugin, ...rest] = name.split(":");
  if (rest.length === 0) return [];
  const { plugins } = fieldsOf(parseJson(readSettings(join(config, "plugins/installed_plugins.json"))));
  return Object.entries(fieldsOf(plugins))
    .flatMap(([id, installs]) => (id.startsWith(`${plugin}@`) ? asList(installs).map(fieldsOf) : []))
    .filter(({ scope, projectPath }) => scope === "user" || folders.some((folder) => folder === projectPath))
    .flatMap(({ scope, installPath }) =>
      typeof installPath === "string" ? named(rest.join(":"), installPath, scope === "user") : [],
    );
}

/** The prompt arrives as it was typed: `/name arguments`. */
export function invoked(prompt: string, places: Places): Invocation {
  const name = /^\/(\w[\w.-]*(?::\w[\w.-]*)*)(?:\s|$)/.exec(prompt)?.[1];
  if (name === undefined) return { files: [] };
  const projects = places.folders.flatMap((folder) => named(name, join(folder, ".claude"), false));
  return { files: theOnly([...named(name, places.config, true), ...projects, ...inPlugins(name, places)]) };
}
