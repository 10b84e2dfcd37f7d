import { dirname, join } from "node:path";
import type { TemplateFile } from "@piexis/core";
import { asList, asText, type Fields, fieldsOf, parseJson } from "@piexis/shared";
import { hasEntry, readSettings } from "@piexis/shared/disk";
import type { Invocation, Places } from "../host.ts";
import { skillsIn, theOnly } from "../skills.ts";

const COMMAND = /^\/(\w[\w.-]*(?::\w[\w.-]*)*)(?:\s|$)/;
const SHELL_LINE = /```!([^]*?)```|(?<=^|\s)!`([^`]+)`/g;
const PLACEHOLDER = /\$ARGUMENTS\[(\d+)\]|\$(\d+)\b|\$ARGUMENTS|\$\{CLAUDE_SKILL_DIR\}/g;

/** The skills and commands of this name below a `.claude` folder or a plugin. `git:pr` is `commands/git/pr.md`. */
function named(name: string, root: string, isPersonal: boolean): TemplateFile[] {
  const skills = skillsIn(join(root, "skills")).filter(({ declared, folder }) => [declared, folder].includes(name));
  const command = join(root, "commands", `${name.replaceAll(":", "/")}.md`);
  return [...skills.map(({ path }) => path), ...(hasEntry(command) ? [command] : [])].map((path) => ({
    path,
    isPersonal,
  }));
}

/** The plugins that are installed for the user, or for one of these folders. */
export function pluginsOf({ config, folders }: Omit<Places, "home">) {
  const { plugins } = fieldsOf(parseJson(readSettings(join(config, "plugins/installed_plugins.json"))));
  return Object.entries(fieldsOf(plugins)).flatMap(([id, installs]) =>
    asList(installs)
      .map(fieldsOf)
      .filter(({ scope, projectPath }) => scope === "user" || folders.some((folder) => folder === projectPath))
      .flatMap(({ scope, installPath: root }) =>
        typeof root === "string" ? { id, root, isPersonal: scope === "user" } : [],
      ),
  );
}

function inPlugins(name: string, places: Places): TemplateFile[] {
  const [plugin, ...rest] = name.split(":");
  if (rest.length === 0) return [];
  return pluginsOf(places).flatMap(({ id, root, isPersonal }) =>
    id.startsWith(`${plugin}@`) ? named(rest.join(":"), root, isPersonal) : [],
  );
}

function filesNamed(name: string, places: Places): TemplateFile[] {
  const projects = places.folders.flatMap((folder) => named(name, join(folder, ".claude"), false));
  return [...named(name, places.config, true), ...projects, ...inPlugins(name, places)];
}

/** The prompt arrives as it was typed: `/name arguments`. */
export function invoked(prompt: string, places: Places): Invocation {
  const name = COMMAND.exec(prompt)?.[1];
  return { files: name === undefined ? [] : theOnly(filesNamed(name, places)) };
}

/**
 * The shell lines of the skill that the agent invokes, with its arguments filled in. Claude Code shows us each again
 * as it really is, so one that is missed or misread here is still judged.
 */
export function shellLines({ skill, args }: Fields, places: Places): string[] {
  const name = COMMAND.exec(`/${asText(skill)?.trim().replace(/^\//, "") ?? ""}`)?.[1];
  const given = asText(args)?.trim() ?? "";
  const filled = (line: string, file: string) =>
    line.replace(PLACEHOLDER, (found, long?: string, short?: string) => {
      const index = long ?? short;
      if (index !== undefined) return given.split(/\s+/)[Number(index)] || found;
      return found === "$ARGUMENTS" ? given : dirname(file);
    });
  return (name === undefined ? [] : filesNamed(name, places)).flatMap(({ path }) =>
    [...readSettings(path).matchAll(SHELL_LINE)].flatMap(
      ([, block, inline]) => filled(block ?? inline ?? "", path).trim() || [],
    ),
  );
}
