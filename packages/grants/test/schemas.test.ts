import { readFileSync } from "node:fs";
import { DEEDS, EFFECT_KINDS } from "@piexis/shell-analyzer";
import { expect, test } from "vitest";
import { schemaFiles } from "../scripts/schemas.ts";

test.for(Object.entries(schemaFiles).map(([name, text]) => ({ name, text })))(
  "$name is what `pnpm schemas` writes",
  ({ name, text }) => {
    expect(readFileSync(new URL(`../schemas/${name}`, import.meta.url), "utf8")).toBe(text);
  },
);

test("the schemas know every effect and deed of the analyzer", () => {
  expect(JSON.parse(schemaFiles["rule.json"]).anyOf[0].properties.effect.enum).toEqual(EFFECT_KINDS);
  expect(JSON.parse(schemaFiles["config.json"]).properties.commands.items.properties.does.enum).toEqual(DEEDS);
});
