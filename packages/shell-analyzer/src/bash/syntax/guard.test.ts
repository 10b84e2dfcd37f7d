import * as fc from "fast-check";
import { expect, test } from "vitest";
import { hasOnlyUsualStrings } from "./guard.ts";
import { loadSecondParser } from "./second-parser.ts";

const message = (body: string) => `$(cat <<'EOF'\n${body}\nEOF\n)`;

test.for([
  'git commit -m "$(cat README.md)"',
  `git add -A && git commit -m "${message('Don\'t run `a` or "$(b" é\n\n# 1)')}"`,
  'ls "$HOME/a" "${PWD}" | head; echo "exit: $?"',
])("%j needs no second parser", (text) => {
  expect(hasOnlyUsualStrings(text)).toBe(true);
});

test.for([
  'a "$(if)"',
  'a "$(cat a; b)"',
  'a "$(cat a"',
  'a "${1a}"',
  'a "${b:-c}"',
  'a "$[b"',
  "a $b",
  'a "$b" (',
  'if a "$b"',
  `a "${message("EOF)")}"`,
  `a "${message("EOF\nb")}"`,
  `a "${message("b\\")}"`,
  `a "${message("b").replaceAll("'", "")}"`,
  `a '"' $(b) '"'`,
])("%j needs it", (text) => {
  expect(hasOnlyUsualStrings(text)).toBe(false);
});

test("the second parser accepts all that is not shown to it", async () => {
  const accepts = await loadSecondParser();
  const mark = fc.constantFrom(..."a1 \t\n\r'\"`\\$(){}[]#;|&<>!=?~é".split(""), "EOF", "if", "$a", "${a}", "$(", "<<");
  const noise = fc.string({ unit: mark, maxLength: 5 });
  const part = fc.oneof(
    mark,
    noise.map(message),
    noise.map((text) => `$(cat ${text})`),
    fc.constant("$(git log -1)"),
  );
  const places = ["a S", "S", "a=S b", "export a=S", "a >S", "a xSy | b S", "a S &&\nb", "declare S"];
  const texts = await fc.sample(fc.tuple(fc.constantFrom(...places), fc.array(part, { maxLength: 3, minLength: 1 })), {
    seed: 19,
    numRuns: 4000,
  });
  // A quote among the parts may leave plain text that is not valid, which is the first parser's to refuse.
  const skipped = texts
    .filter(([, parts]) => !parts.includes('"'))
    .map(([place, parts]) => place.replaceAll("S", () => `"${parts.join("")}"`))
    .filter(hasOnlyUsualStrings);
  expect(skipped.length).toBeGreaterThan(1000);
  const refused: string[] = [];
  for (const text of skipped) if (!(await accepts(text))) refused.push(text);
  expect(refused).toEqual([]);
});
