import type { EffectKind } from "@piexis/shell-analyzer";
import * as z from "zod/mini";
import { hasShellOperator, parseCommandPattern } from "../command-pattern.ts";
import { EFFECT_WORDS } from "../describe.ts";
import { ANSWERS, LEVELS } from "../model.ts";

export const EFFECT_KINDS = Object.keys(EFFECT_WORDS) as EffectKind[];

/** An optional key, with the description that editors show for it. */
export const key = <Schema extends z.ZodMiniType>(schema: Schema, description: string) =>
  z.optional(schema).check(z.describe(description));

export const text = z.string().check(
  z.minLength(1),
  z.maxLength(4096),
  z.refine((value) => !value.includes("\uFFFD"), "is not UTF-8 text. Save the file as UTF-8"),
);

export const rootedPath = text.check(z.regex(/^(?:\/|~$|~\/)/, "must be an absolute path, or start with ~/"));

const command = text.check(
  z.refine((value) => parseCommandPattern(value) !== undefined, "must name a program and close its quotes"),
  z.refine((value) => !hasShellOperator(value), "must be one command, with no pipe, list or redirection"),
);

const path = text.check(
  z.refine(
    (value) => !/^(?:!|\$|~[^/])/.test(value),
    "must not start with !, $ or ~name. Put ./ before a file so named",
  ),
  // Each further star multiplies the time that a glob can take.
  z.refine((value) => !/(?:(?<!\\)\*[^/*]+){5}/.test(value), "has too many stars in one name"),
);

const host = text.check(
  z.regex(/^[\w.*:[\]-]+$/, "must be an ASCII host name such as *.example.com, with no scheme or path"),
);

export const ruleSchema = z.strictObject({
  action: z.enum(ANSWERS).check(z.describe("The answer. A deny beats an ask, and an ask beats an allow.")),
  tool: key(text, "A tool's name. * stands for any text."),
  command: key(command, "The words of one command. A bare * stands for any number of words."),
  effect: key(z.enum(EFFECT_KINDS), "A kind of effect."),
  path: key(path, "A glob: relative to the workspace, absolute, or from ~/."),
  host: key(host, "The host of a fetch or send. * stands for any text."),
  project: key(rootedPath, "The only project in which the rule holds."),
  level: key(z.enum(LEVELS), "The highest level that an allow covers."),
  class: key(z.enum(["security", "policy"]), "A policy denial is given once, and a repeat of the call overrides it."),
  reason: key(text, "Told to the agent and to you."),
  danger: key(text, "Your own warning, shown in the dialog."),
});
