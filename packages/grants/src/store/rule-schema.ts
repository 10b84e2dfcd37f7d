import * as z from "zod/mini";
import { type Check, FIELDS, MAX_TEXT_LENGTH, TEXT } from "./rule-fields.ts";

/** An optional key, with the description that editors show for it. */
export const key = <Schema extends z.ZodMiniType>(schema: Schema, description: string) =>
  z.optional(schema).check(z.describe(description));

const toZod = ([test, complaint]: Check) =>
  test instanceof RegExp ? z.regex(test, complaint) : z.refine<string>(test, complaint);
const checked = (checks: readonly Check[]) =>
  z.string().check(z.minLength(1), z.maxLength(MAX_TEXT_LENGTH), ...[...TEXT, ...checks].map(toZod));

export const text = checked([]);
export const rootedPath = checked(FIELDS.project.checks);

export const ruleSchema = z.strictObject({
  action: z.enum(FIELDS.action.values).check(z.describe("The answer. A deny beats an ask, and an ask beats an allow.")),
  tool: key(checked(FIELDS.tool.checks), "A tool's name. * stands for any text."),
  command: key(checked(FIELDS.command.checks), "The words of one command. A bare * stands for any number of words."),
  effect: key(z.enum(FIELDS.effect.values), "A kind of effect."),
  path: key(checked(FIELDS.path.checks), "A glob: relative to the workspace, absolute, or from ~/."),
  host: key(checked(FIELDS.host.checks), "The host of a fetch or send. * stands for any text."),
  call: key(checked(FIELDS.call.checks), "The digest of one exact call. Learned denials use it."),
  project: key(rootedPath, "The only project in which the rule holds."),
  level: key(z.enum(FIELDS.level.values), "The highest level that an allow covers."),
  class: key(z.enum(FIELDS.class.values), "A policy denial is given once, and a repeat of the call overrides it."),
  reason: key(text, "Told to the agent and to you."),
  danger: key(text, "Your own warning, shown in the dialog."),
});
