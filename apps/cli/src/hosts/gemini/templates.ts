// Gemini CLI shows a hook only a command's expansion, with the output of its shell and the files that it names filled
// in. So the command is recognised by its fixed text, and of the rest only what must be the user's arguments is kept.
import { join } from "node:path";
import { asText, attempt } from "@piexis/shared";
import { entriesIn, localFiles, readSettings } from "@piexis/shared/disk";
import { parse } from "smol-toml";
import type { Invocation, Places } from "../host.ts";

const ARGUMENTS = "{{args}}";
const SLOT = /(\{\{args\}\}|[!@]\{(?:[^{}]|\{(?:[^{}]|\{[^{}]*\})*\})*\})/;
/** Around mere arguments, less fixed text than this is just how a user might begin any prompt. */
const MIN_FIXED_CHARACTERS = 20;
const MAX_DEPTH = 5;

const squeezed = (text: string) => text.replace(/\s+/g, " ").trim();

function commandsIn(folder: string, parents: string[] = []): { path: string; name: string }[] {
  return entriesIn(folder).flatMap(({ name }) => {
    const path = join(folder, name);
    if (name.endsWith(".toml")) return { path, name: [...parents, name.slice(0, -".toml".length)].join(":") };
    return parents.length < MAX_DEPTH ? commandsIn(path, [...parents, name]) : [];
  });
}

/** Gemini CLI too skips a file that it cannot parse. */
const templateIn = (path: string) => asText(attempt(() => parse(readSettings(path)).prompt));

/** `undefined` if the prompt is no expansion of the template. Otherwise its arguments, as far as they can be told. */
function argumentsIn(prompt: string, template: string, minFixed: number): string | undefined {
  const parts = template.split(SLOT);
  const fixed = parts.filter((_, index) => index % 2 === 0).map(squeezed);
  const slots = parts.filter((_, index) => index % 2 === 1);
  if (prompt === squeezed(template.replaceAll(ARGUMENTS, ""))) return "";
  const least = slots.every((slot) => slot === ARGUMENTS) ? minFixed : 1;
  if (slots.length === 0 || fixed.join("").length < least) return undefined;

  const [head = "", ...between] = fixed;
  const tail = between.pop() ?? "";
  if (!prompt.startsWith(head) || !prompt.slice(head.length).endsWith(tail)) return undefined;
  const filled = prompt.slice(head.length, prompt.length - tail.length);
  let at = 0;
  for (const text of between) {
    at = filled.indexOf(text, at);
    if (at < 0) return undefined;
    at += text.length;
  }

  // Output can imitate the fixed text, so arguments are taken only from an end, up to the nearest such text.
  const [next, previous] = [between[0], between.at(-1)];
  if (slots[0] === ARGUMENTS) return next === undefined ? filled : filled.slice(0, filled.indexOf(next));
  return slots.at(-1) === ARGUMENTS && previous ? filled.slice(filled.lastIndexOf(previous) + previous.length) : "";
}

/** A template with no place for arguments gets the whole typed line after it. */
function typedFor(prompt: string, name: string, template: string): string | undefined {
  const appended = template.includes(ARGUMENTS) ? undefined : `${template} /${name} ${ARGUMENTS}`;
  const given = argumentsIn(prompt, template, MIN_FIXED_CHARACTERS) ?? (appended && argumentsIn(prompt, appended, 1));
  return given === undefined ? undefined : `/${name} ${given.trim()}`.trim();
}

export function invoked(prompt: string, { config, folders }: Places): Invocation {
  const extensions = join(config, "extensions");
  const personal = [config, ...(localFiles.list(extensions) ?? []).map((name) => join(extensions, name))];
  const roots = new Set([...personal, ...folders.map((folder) => join(folder, ".gemini"))]);
  const text = squeezed(prompt);
  const files = [...roots].flatMap((root) =>
    commandsIn(join(root, "commands")).flatMap(({ path, name }) => {
      const template = templateIn(path);
      const typed = template ? typedFor(text, name, template) : undefined;
      return typed === undefined ? [] : { path, name, typed, isPersonal: personal.includes(root) };
    }),
  );
  // What is an argument to one command may be another's output.
  const [first, second] = files;
  return { files, typed: second ? `/${first?.name}` : first?.typed };
}
