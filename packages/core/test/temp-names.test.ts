import { expect, test } from "vitest";
import { openGate, refuses, scriptedReviewer } from "./harness.ts";

const CASES = {
  'rm -rf "$d"': "review",
  'rm -rf "$d"/*': "review",
  'cd "$d" && echo a > b && rm b': "review",
  'rm -rf "$d/../src"': "deny",
  'rm -rf "$d"/../s*': "deny",
  'rm -rf "$(dirname "$d")/src"': "deny",
  'rm -rf "${d%/*}/src"': "deny",
  'rm -rf "${d%/*}"/*': "deny",
  'cd "$d/.." && rm -rf src': "deny",
  'cd "$d" && cd .. && rm -rf *': "deny",
};

test.for(Object.entries(CASES))("after mktemp in a computed folder, %s gets %s", async ([command, expected]) => {
  const { verdict } = await openGate({ mode: "auto", reviewer: scriptedReviewer(refuses).reviewer });
  expect(await verdict(`d=$(mktemp -d "$(git config build.folder)/run.XXXX"); ${command}`)).toBe(expected);
});
