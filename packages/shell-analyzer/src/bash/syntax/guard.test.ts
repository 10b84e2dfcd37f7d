import { lazy } from "@piexis/shared";
import * as fc from "fast-check";
import { expect, test } from "vitest";
import { hasOnlyUsualStrings } from "./guard.ts";
import { loadSecondParser } from "./second-parser.ts";
import { parse } from "./tree.ts";

const message = (body: string) => `$(cat <<'EOF'\n${body}\nEOF\n)`;

test.for([
  'git commit -m "$(cat README.md)"',
  `git add -A && git commit -m "${message('Don\'t run `a` or "$(b" é\n\n# 1)')}"`,
  'cat "$a" /usr/local/b &>c 2>&1',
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
  'a["$b"]',
  'declare a["$b"',
  'local 2a="$b"',
  'a; >"$b" then',
  '&>"$b" esac',
  `a "${message("EOF)")}"`,
  `a "${message("EOF\nb")}"`,
  `a "${message("b\\")}"`,
  `a "${message("b").replaceAll("'", "")}"`,
  `a '"' $(b) '"'`,
])("%j needs it", (text) => {
  expect(hasOnlyUsualStrings(text)).toBe(false);
});

const loaded = lazy(loadSecondParser);

async function refusedAmong(texts: readonly string[]): Promise<string[]> {
  const accepts = await loaded();
  const refused: string[] = [];
  for (const text of texts) if (!(await accepts(text))) refused.push(text);
  return refused;
}

test("the second parser accepts all the strings that are not shown to it", async () => {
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
  expect(await refusedAmong(skipped)).toEqual([]);
});

test("and all that stands around them, if the first parser does", async () => {
  const words = "a a= a[ ] ]] 2 = ; & | < > &> >& do esac then declare export local".split(" ");
  const parts = fc.array(fc.constantFrom(" ", " ", "\n", '"$a"', ...words, ...words.map((word) => `${word} `)), {
    maxLength: 3,
  });
  const skipped = (await fc.sample(fc.tuple(parts, parts), { seed: 19, numRuns: 4000 }))
    .map(([before, after]) => `${before.join("")}"$a"${after.join("")}`)
    .filter((text) => hasOnlyUsualStrings(text) && !parse(text).errors?.length);
  expect(skipped.length).toBeGreaterThan(1000);
  expect(await refusedAmong(skipped)).toEqual([]);
});
