import { OPTION_NOTATION, ROLES, SHORTHANDS } from "@piexis/shared";
import type { Behaviour } from "@piexis/shell-analyzer";
import * as z from "zod/mini";
import { ACTIVITIES, ANSWERS, MODES } from "../model.ts";
import { BUILT_IN_PROFILES } from "../rules/profiles.ts";
import { VERSION } from "./json.ts";
import { FIELDS } from "./rule-fields.ts";
import { key, rootedPath, ruleSchema, text } from "./rule-schema.ts";

const options = z
  .string()
  .check(
    z.regex(new RegExp(`^\\s*(?:${OPTION_NOTATION}(?:\\s+|$))*$`), "must list options such as -v|--verbose -o=replace"),
  );

const behaviour = {
  options: key(options, "The known options, apart by spaces: -v|--verbose -o|--output=replace"),
  leading: key(options, "Options that count only before the subcommand."),
  style: key(z.enum(["gnu", "single-dash"]), "Whether short options cluster, as in gnu."),
  abbreviations: key(z.boolean(), "A long option may be cut to any unique start."),
  stopsAtOperand: key(z.boolean(), "Options end at the first operand."),
  otherOptions: key(z.enum(["unknown", "checked", "inert"]), "What an option that is not listed means."),
  operands: key(z.enum(ROLES), "What the program does with each operand."),
  does: key(z.enum(SHORTHANDS), "What the program does besides."),
  note: key(text, 'Words that finish "This command ...".'),
  prints: key(z.enum(["token", "label", "lines"]), "What the program prints."),
  subcommands: key(
    z.record(
      z.string(),
      z.union(
        [z.enum(SHORTHANDS), z.lazy((): z.ZodMiniType<Behaviour> => subcommand)],
        `must be an object, or one of ${SHORTHANDS.join(", ")}`,
      ),
    ),
    "Subcommands by name, with aliases joined by |.",
  ),
};
const subcommand: z.ZodMiniType<Behaviour> = z.strictObject(behaviour);

const spec = z.strictObject({
  names: text.check(z.describe("Names of the program, apart by spaces.")),
  environment: key(text, "Variables that may be set for it, apart by spaces. A name may end in *."),
  help: key(z.boolean(), "Whether --help and --version do nothing else."),
  ...behaviour,
});

export const toolEffect = z.strictObject({
  effect: z.enum([...FIELDS.effect.values, "shell"]),
  path: key(text, "The input field that holds the path."),
  command: key(text, "The input field that holds the Bash text."),
  url: key(text, "The input field that holds the address."),
});

const header = {
  $schema: key(z.string(), "This schema, for editors."),
  version: key(z.literal(VERSION), "The version of the format."),
};

const reviewer = {
  provider: key(text, "The reviewer's provider."),
  model: key(text, "The reviewer's model."),
  timeoutMs: key(z.int().check(z.positive(), z.maximum(600_000)), "How long a review may take."),
};

const shared = {
  ...header,
  initialized: key(
    z.union([z.boolean(), z.string()], "must be true or false"),
    "Set by /piexis-init. It changes nothing.",
  ),
  background: key(z.strictObject({ models: z.optional(z.array(text)) }), "The models for background tasks."),
};

export const modelsSchema = z.strictObject({
  ...shared,
  classifier: key(z.strictObject(reviewer), "The model that reviews calls in Auto."),
});

const ownReviewer = z.strictObject({
  ...reviewer,
  baseUrl: key(
    text.check(z.regex(/^https?:\/\/[^\s/@]+(?:\/\S*)?$/, "must be an http or https address, with no login in it")),
    "The address of the reviewer's API.",
  ),
  apiKeyEnv: key(
    text.check(z.regex(/^[A-Za-z_]\w*$/, "must be the name of an environment variable, never the key itself")),
    "The name of the variable that holds the key.",
  ),
});

export const configSchema = z.strictObject({
  ...shared,
  mode: key(z.enum(MODES.filter((mode) => mode !== "bypassPermissions")), "The starting mode."),
  profile: key(text, "The starting profile."),
  classifier: key(
    z.union([z.literal("off"), ownReviewer], 'must be "off" or an object'),
    "The model that reviews calls in Auto.",
  ),
  roots: key(z.array(rootedPath), "Further workspace roots."),
  tools: key(z.record(z.string(), z.array(toolEffect)), "What other extensions' tools do. An empty list is nothing."),
  commands: key(z.array(spec), "Specs for programs that Piexis does not know."),
  trustedShellOwners: key(z.array(text), "Extensions whose own bash tool counts as plain Bash."),
  learnDenials: key(z.boolean(), 'Two identical "Deny once" answers become a standing deny.'),
  reviewScripts: key(
    z.boolean(),
    "By default the reviewer sees scripts that the agent wrote and runs. true adds those that it changed.",
  ),
  reviewProposals: key(
    z.boolean(),
    "Shows the reviewer the end of the reply that your message answers. On by default.",
  ),
  standingRequests: key(
    z.array(text),
    "What you ask of the agent in every request. The reviewer takes them as your words.",
  ),
  alert: key(
    z.enum(["bell", "notification", "off"]),
    "How Pi's terminal calls you when a dialog waits or the run is stopped. The default is bell.",
  ),
  mutedWarnings: key(z.array(text), "Ids of built-in warnings to hide. No verdict changes."),
  undo: key(
    z.strictObject({
      maxMegabytes: z.optional(z.number().check(z.nonnegative())),
      maxDays: z.optional(z.number().check(z.nonnegative())),
    }),
    "Limits on the copies kept for undo.",
  ),
});

export type Settings = z.infer<typeof configSchema>;

const profileKeys = {
  ...header,
  description: key(text, "Shown in the list of profiles."),
  extends: key(z.enum(Object.keys(BUILT_IN_PROFILES)), "The built-in profile to start from."),
  defaults: key(
    z.strictObject(Object.fromEntries(ACTIVITIES.map((activity) => [activity, z.optional(z.enum(ANSWERS))]))),
    "An answer for each activity.",
  ),
};

export const profileSchema = z.strictObject({
  ...profileKeys,
  rules: key(z.array(ruleSchema), "Rules that hold while the profile is chosen."),
});

/** A profile's rules are read one by one, like the lines of a rule file. */
export const profileOutlineSchema = z.strictObject({ ...profileKeys, rules: z.optional(z.array(z.unknown())) });
