import { printable } from "@piexis/shared";
import { expect, test } from "vitest";
import { jsonLine } from "./style.ts";

test("a line of JSON can be printed, and reads back as it was", () => {
  const value = { command: "echo é😀 \u001b[2J \u009b2J \u007f \u202e \u2028 \u{e0041} \ud800" };
  const line = jsonLine(value).trimEnd();
  expect([printable(line), JSON.parse(line)]).toEqual([line, value]);
  expect(line).toContain("é😀");
});
