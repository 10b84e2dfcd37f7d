import * as z from "zod/mini";
import { VERSION } from "../src/store/json.ts";
import { ruleSchema } from "../src/store/rule-schema.ts";
import { configSchema, modelsSchema, profileSchema } from "../src/store/settings-schema.ts";

const render = (title: string, schema: z.ZodMiniType): string =>
  `${JSON.stringify({ title, ...z.toJSONSchema(schema, { io: "input", target: "draft-7" }) }, null, 2)}\n`;

const line = z.union([ruleSchema, z.strictObject({ version: z.literal(VERSION) })]);

/** The files of `schemas/`, by name. */
export const schemaFiles = {
  "rule.json": render("One line of a Piexis rule file", line),
  "config.json": render("Piexis's config.json", configSchema),
  "profile.json": render("A Piexis profile", profileSchema),
  "permission-modes.json": render("A repository's .pi/permission-modes.json", modelsSchema),
};
