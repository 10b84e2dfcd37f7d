import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { schemaFiles } from "../scripts/schemas.ts";

test.for(Object.entries(schemaFiles).map(([name, text]) => ({ name, text })))(
  "$name is what `pnpm schemas` writes",
  ({ name, text }) => {
    expect(readFileSync(new URL(`../schemas/${name}`, import.meta.url), "utf8")).toBe(text);
  },
);
