// How the tools of a package are described. What a description leaves out, such as a later version's, is `unknown`.
import { fieldsOf, isFields } from "@piexis/shared";
import type { Action } from "@piexis/shell-analyzer";
import { argumentOf, type Described, MalformedCall, type Surroundings, type ToolCall } from "../../calls/call.ts";
import { placesOf } from "../mapping.ts";

export type Does = (call: ToolCall, around: Surroundings) => Action[];

/** One way to use a tool. The first that fits a call describes it. */
export interface Use {
  /** The values that select it, apart by spaces. `-` stands for an argument that is left out. */
  readonly when?: Readonly<Record<string, string>>;
  /** Its other arguments, apart by spaces. `options.view` is one key of an object. */
  readonly takes?: string;
  readonly does?: readonly Does[];
  /** Its result holds text from the web or from an MCP server. */
  readonly untrusted?: true;
  /** The call that it makes. */
  readonly makes?: (call: ToolCall, around: Surroundings) => Described["inner"];
}

export interface Package {
  /** Where its makers publish it, as `packageOf` spells that. */
  readonly sources: readonly string[];
  readonly tools: Readonly<Record<string, readonly Use[]>>;
  /** For the tools that it registers under names of the user's choosing. */
  readonly others?: (call: ToolCall, around: Surroundings) => Described | undefined;
}

/** Some models fill in every argument, and give an empty text for those that they do not mean. */
const isGiven = (value: unknown) => value !== undefined && value !== null && value !== "";

/** What some arguments hold, each of which is a text or a list of texts. */
export function textsOf(call: ToolCall, names: string): string[] {
  const values = names.split(" ").flatMap((name) => argumentOf(call, name) ?? []);
  if (values.every((value) => typeof value === "string")) return values.filter((value) => value !== "");
  throw new MalformedCall(`${call.tool} needs text in "${names}"`);
}

export const always =
  (action: Action): Does =>
  () => [action];

export const unknown = (note: string): Does => always({ kind: "unknown", note });

/** An effect on each path that some arguments name, or else on the working directory. */
export const onPaths =
  (names: string, effect: (path: string) => Action): Does =>
  (call, around) => {
    const given = textsOf(call, names);
    if (given.some((path) => path.startsWith("-")))
      return [{ kind: "unknown", note: "has a path that a program would take for an option" }];
    return (given.length > 0 ? given : ["."]).flatMap((path) => placesOf(path, around)).map(effect);
  };

function fits(call: ToolCall, { when = {} }: Use): boolean {
  return Object.entries(when).every(([name, values]) => {
    const value = argumentOf(call, name);
    const word = typeof value === "string" || typeof value === "boolean" ? String(value) : undefined;
    return word !== "-" && values.split(" ").includes(isGiven(value) ? (word ?? "") : "-");
  });
}

function strayArgument(call: ToolCall, { when = {}, takes = "" }: Use): string | undefined {
  const known = new Set([...Object.keys(when), ...takes.split(" ")]);
  const stray = (fields: unknown, prefix: string): string[] =>
    Object.entries(fieldsOf(fields)).flatMap(([key, value]) => {
      if (known.has(prefix + key) || !isGiven(value)) return [];
      return prefix === "" && isFields(value) ? stray(value, `${key}.`) : [prefix + key];
    });
  return stray(call.input, "")[0];
}

/** What a call does by the first use that fits it, if one does. */
export function describeBy(uses: readonly Use[], call: ToolCall, around: Surroundings): Described | undefined {
  const use = uses.find((one) => fits(call, one));
  if (!use) return undefined;
  const actions = use.does?.flatMap((does) => does(call, around)) ?? [];
  const stray = strayArgument(call, use);
  if (stray !== undefined && !actions.some(({ kind }) => kind === "unknown"))
    actions.push({ kind: "unknown", note: `has the argument "${stray}", which could change what it does` });
  return { actions, untrusted: use.untrusted, inner: use.makes?.(call, around) };
}
