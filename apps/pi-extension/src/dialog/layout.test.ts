import { symlinkSync } from "node:fs";
import { join } from "node:path";
import { visibleWidth } from "@earendil-works/pi-tui";
import { type Choice, createGate, type Question, type ToolCall } from "@piexis/core";
import { printable } from "@piexis/shared";
import { createFixture, type Machine } from "@piexis/testing";
import * as fc from "fast-check";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { layout, type Size, titleFor, type View } from "./layout.ts";
import { plainText, rowsOf } from "./lines.ts";
import { sheetFor } from "./places.ts";

let machine: Machine;
beforeAll(() => void (machine = createFixture()));
afterAll(() => machine.remove());

const WINDOW = { width: 80, height: 24 };
const VIEW: View = { selected: 0, page: 0, isExpanded: false, phase: "choosing" };

/** What the real gate asks about a call, which it never runs. */
async function contentOf(call: ToolCall): Promise<Question> {
  const asked: Question[] = [];
  const gate = await createGate({
    workspace: machine.project,
    env: machine.env,
    ask: async (one) => void asked.push(one),
  });
  const { reason } = await gate.authorize(call);
  const [question] = asked;
  if (!question) throw new Error(`Nothing was asked: ${reason}`);
  return question;
}

const shell = (command: string) => contentOf({ tool: "bash", input: { command } });
const screenOf = (content: Question, view = VIEW, size: Size = WINDOW) =>
  layout(sheetFor(content), size, view).lines.map(plainText).join("\n");
const everyPage = (content: Question, view = VIEW) =>
  Array.from({ length: layout(sheetFor(content), WINDOW, view).lastPage }, (_, index) =>
    screenOf(content, { ...view, page: index + 1 }),
  ).join("\n");

describe("whatever the call and the window", () => {
  const pieces = [
    "a",
    "word ",
    " ",
    "漢字",
    "👩‍👩‍👧",
    "❤️",
    "e\u0301",
    "\x1b[2J",
    "\x9b",
    "\r",
    "\t",
    "\u202e",
    "\u{e0041}",
    "\ud83d",
  ];
  const line = fc
    .tuple(fc.array(fc.constantFrom(...pieces), { maxLength: 12 }), fc.constantFrom(1, 1, 1, 40))
    .map(([parts, times]) => parts.join("").repeat(times));
  const lines = fc.array(line, { maxLength: 30, size: "max" });
  const filler = fc.tuple(lines, fc.constantFrom(" ", "\n")).map(([parts, glue]) => `echo '${parts.join(glue)}'`);
  const contents = fc
    .record({
      before: filler,
      after: filler,
      glue: fc.constantFrom("; ", "\n"),
      details: lines,
      actor: line,
      scopes: fc.array(line, { maxLength: 4 }),
    })
    .map(({ before, after, glue, details, actor, scopes }) => async (): Promise<Question> => {
      const content = await shell(["touch new.txt", before, "rm -rf src", after].join(glue));
      const lasting = scopes.map((scope): Choice => ({ kind: "always-allow", rules: [], label: `Always: ${scope}` }));
      return { ...content, details, actor, choices: [...content.choices, ...lasting] };
    });
  const sizes = (width: number, height: number) =>
    fc.record({ width: fc.integer({ min: width, max: 160 }), height: fc.integer({ min: height, max: 40 }) });
  const views = fc.record({
    selected: fc.nat(2),
    page: fc.oneof(fc.constant(0), fc.nat(40)),
    phase: fc.constantFrom("opening", "choosing", "stray", "writing"),
    isExpanded: fc.boolean(),
  });
  const RUNS = { seed: 7, numRuns: 80 };

  test("it fits, and holds no raw control character", async () => {
    const property = fc.asyncProperty(
      contents,
      sizes(1, 1),
      fc.option(views, { nil: undefined }),
      async (make, size, view) => {
        const sheet = sheetFor(await make());
        const drawn = view ? layout(sheet, size, view).lines.map(plainText) : titleFor(sheet, size).split("\n");
        expect(drawn.length).toBeLessThanOrEqual(size.height);
        expect(drawn.filter((text) => visibleWidth(text) > size.width)).toEqual([]);
        expect(drawn.join("")).not.toMatch(/[\p{Cc}\p{Cs}\p{Bidi_Control}\u{e0041}]/u);
      },
    );
    await fc.assert(property, RUNS);
  });

  test("the dangerous part, every choice and the keys are on the screen", async () => {
    const property = fc.asyncProperty(contents, sizes(40, 12), views, async (make, size, view) => {
      const content = await make();
      const drawn = layout(sheetFor(content), size, { ...view, isExpanded: false, phase: "choosing" }).lines;
      const highlighted = drawn.slice(1).flatMap((line) => line.filter(({ tone }) => tone === "danger"));
      expect(highlighted.map(({ text }) => text).join("")).toContain("rm -rf src");
      const text = drawn.map(plainText).join("\n");
      expect(text).toMatch(/^ 1 . Allow once\n 2 . .*\n 3 . Deny once\n 4 . More choices/m);
      expect(text).toContain("↑↓ choose");
    });
    await fc.assert(property, RUNS);
  });

  test("wrapping drops no character, and each row fits", async () => {
    const property = fc.asyncProperty(line, fc.integer({ min: 20, max: 100 }), async (text, width) => {
      const rows = rowsOf(text, width).map(({ start, end }) => text.slice(start, end));
      expect(rows.join("")).toBe(text);
      expect(rows.filter((row) => visibleWidth(printable(row.toWellFormed())) > width)).toEqual([]);
    });
    await fc.assert(property, RUNS);
  });
});

test("only the part that needs approval is highlighted", async () => {
  const { lines } = layout(sheetFor(await shell("ls src && npm test | tail")), WINDOW, VIEW);
  expect(lines.flat().filter(({ tone }) => tone === "asked")).toEqual([{ text: "npm test", tone: "asked" }]);
});

test("padding cannot part a program from its target", async () => {
  expect(screenOf(await shell(`rm -rf ${" ".repeat(9000)} src`))).toMatch(/\$ rm -rf[^]*characters hidden[^]* src\n/);
});

test("a rule that asks is named, with its reason", async () => {
  machine.write({ ".pi/piexis-rules.jsonl": '{"action":"ask","command":"git log *","reason":"It is slow here."}\n' });
  expect(screenOf(await shell("git log -5"))).toContain("It is slow here.");
});

test("the pages hold every lost file, every detail and the whole of a long scope", async () => {
  const names = Array.from({ length: 60 }, (_, index) => `drafts/${index}.md`);
  machine.write(Object.fromEntries(names.map((name) => [name, "text"])));
  const content = await shell("rm -rf drafts");
  const details = names.map((name) => `detail ${name}`);
  const choices = [
    ...content.choices,
    { kind: "always-deny", rules: [], label: `${"long ".repeat(200)}end-of-scope` } as const,
  ];
  const long = { ...content, details, choices, actor: "task t1" };
  expect(screenOf(long)).toMatch(/from task t1\?[^]*60 exist nowhere else[^]*page 1 of/);
  const pages = everyPage(long, { ...VIEW, isExpanded: true });
  for (const text of [...names.map((name) => `  ${name}`), ...details, "end-of-scope"]) expect(pages).toContain(text);
});

describe("the diff", () => {
  const write = (path: string, content: string) => contentOf({ tool: "write", input: { path, content } });
  const edit = (path: string, oldText: string, newText: string) =>
    contentOf({ tool: "edit", input: { path, edits: [{ oldText, newText }] } });

  test("shows what an edit or a write takes away and adds", async () => {
    expect(screenOf(await edit("src/util.ts", "retries = 3", "retries = 5"))).toContain(
      "- retries = 3\n + retries = 5",
    );
    expect(screenOf(await write("README.md", "# Shop\n\nInstall\n"))).toMatch(/ {3}# Shop\n *\n - Usage\n \+ Install/);
  });

  test("is bounded, and the rest can be read", async () => {
    const content = await write("new.txt", Array.from({ length: 3000 }, (_, index) => `row ${index}`).join("\n"));
    expect(screenOf(content)).toMatch(/\+ row 0[^]*page 1 of 1\d\d/);
    const { lastPage } = layout(sheetFor(content), WINDOW, VIEW);
    const end = [lastPage - 1, lastPage].map((page) => screenOf(content, { ...VIEW, page }));
    expect(end.join("\n")).toContain("+ row 2999");
  });

  test("never shows the old text of a credential file, under any name", async () => {
    machine.write({ ".npmrc": "//registry.example.com/:_authToken=placeholder-0123456789\n" });
    symlinkSync(".env", join(machine.project, "settings.txt"));
    const asked = [
      await write(".env", "NEW=1\n"),
      await write("settings.txt", "NEW=1\n"),
      await write(".npmrc", "NEW=1\n"),
      await edit(".env", "API_KEY=placeholder", "NEW=1"),
    ];
    for (const content of asked) {
      const all = screenOf(content) + everyPage(content);
      expect(all).toContain("+ NEW=1");
      expect(all).not.toContain("placeholder");
    }
  });
});
