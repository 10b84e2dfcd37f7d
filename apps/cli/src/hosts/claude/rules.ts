// Finds the user's permission rules in Claude Code's settings.
import { dirname, join } from "node:path";
import { type Gate, parseRule, redact, type Rule } from "@piexis/core";
import { asList, fieldsOf, isFields, isWithin, messageOf, parseJson } from "@piexis/shared";
import { localFiles } from "@piexis/shared/disk";
import { settingsIn } from "../../settings/read.ts";
import type { ForeignRule } from "../host.ts";
import { type Bases, splitRule, translate } from "./rule-syntax.ts";
import { MANAGED_FILE, projectFiles } from "./settings.ts";

interface Source {
  readonly file: string;
  readonly bases: Bases;
  readonly project?: string;
  /** Why its allows do not count in Claude Code. */
  readonly distrust?: string;
}

/** `mayNarrow`: it is left out, though it may be an exception to an allow. */
type Found = ForeignRule & { readonly mayNarrow?: boolean };

const ACTIONS = ["deny", "ask", "allow"] as const;

const globOf = (folder: string) => `${folder.replace(/[\\*?[\]{}]/g, "\\$&")}/`;

function isTrusted(folder: string, home: string): boolean {
  const state = localFiles.readText(join(process.env.CLAUDE_CONFIG_DIR || home, ".claude.json"), Infinity);
  const projects = fieldsOf(fieldsOf(parseJson(state ?? "")).projects);
  return Object.entries(projects).some(
    ([path, one]) => path === folder && fieldsOf(one).hasTrustDialogAccepted === true,
  );
}

async function sourcesOf(config: string, gate: Gate): Promise<Source[]> {
  const { project, home } = gate.where;
  const disk = (await gate.paths()).snapshot();
  const own: Source = { file: join(config, "settings.json"), bases: { source: globOf(config), cwd: "" } };
  const sources = [own];
  for (const file of projectFiles().filter((one) => one !== own.file && isWithin(one, project))) {
    const folder = dirname(dirname(file));
    const base = folder === project ? "" : globOf(folder.slice(project.length + 1));
    const isUsers = file.endsWith(".local.json") && (await disk.saveState(disk.locate(file))) !== "saved";
    const counts = isUsers || isTrusted(folder, home) || isTrusted(project, home);
    const distrust = counts ? undefined : "it is the repository's, and you have not trusted this folder in Claude Code";
    sources.push({ file, bases: { source: base, cwd: base }, project, distrust });
  }
  if (settingsIn(MANAGED_FILE).allowManagedPermissionRulesOnly !== true) return sources;
  return sources.map((source) => ({ ...source, distrust: `${MANAGED_FILE} allows only managed rules` }));
}

async function ruleOf(
  { file, bases, project, distrust }: Source,
  action: Rule["action"],
  entry: unknown,
): Promise<Found> {
  const text = await redact(typeof entry === "string" ? entry : JSON.stringify(entry));
  const leftOut = (why: string, isIdle = false) => ({
    file,
    action,
    text,
    why,
    mayNarrow: action !== "allow" && !isIdle,
  });
  if (typeof entry !== "string") return leftOut("it is not text");
  if (text !== entry) return leftOut("it holds what looks like a secret");
  if (action === "allow" && distrust) return leftOut(distrust);
  const translation = translate(action, text, bases);
  if ("why" in translation) return leftOut(translation.why, translation.isIdle);
  try {
    const rules = translation.map((conditions) => parseRule({ action, ...conditions, ...(project && { project }) }));
    return { file, action, text, rules: await Promise.all(rules) };
  } catch (error) {
    return leftOut(messageOf(error).replace(/\.$/, ""));
  }
}

function rulesIn(source: Source): Promise<Found[]> {
  const { file } = source;
  const { permissions = {} } = settingsIn(file);
  if (!isFields(permissions)) throw new Error(`"permissions" in ${file} is not an object.`);
  const listed = ACTIONS.flatMap((action) => {
    const list = permissions[action] ?? [];
    if (!Array.isArray(list)) throw new Error(`"permissions.${action}" in ${file} is not a list.`);
    return list.map((entry) => ruleOf(source, action, entry));
  });
  const folders = asList(permissions.additionalDirectories).map(async (folder) => ({
    file,
    action: "allow" as const,
    text: `the folder ${String(folder)}`,
    why: 'that belongs among the "roots" of config.json',
  }));
  return Promise.all([...listed, ...folders]);
}

/** The tools whose rules bear on each other. */
const familyOf = ({ text }: Found) =>
  splitRule(text.trim())
    .tool.replace(/^(?:Write|MultiEdit|NotebookEdit|Read)$/, "Edit")
    .replace("Monitor", "Bash");

export async function rulesOf(config: string, gate: Gate): Promise<ForeignRule[]> {
  const found = (await Promise.all((await sourcesOf(config, gate)).map(rulesIn))).flat();
  // The other agents would get an allow without its exception.
  return found.map((one) => {
    const narrows = (other: Found) =>
      other.mayNarrow && (familyOf(other) === familyOf(one) || !/^\w+$/.test(familyOf(other)));
    const exception = one.action === "allow" && one.rules ? found.find(narrows) : undefined;
    return exception
      ? { ...one, rules: undefined, why: `it would hold without ${exception.action} ${exception.text}` }
      : one;
  });
}
