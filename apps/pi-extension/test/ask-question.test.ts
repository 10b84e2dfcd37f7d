import { describe, expect, test } from "vitest";
import { answering, AUTO, bash, REFUSAL, setUp } from "./support.ts";
import { needTmux, openPi } from "./terminal.ts";

const ask = (...questions: object[]) => ({ name: "AskQuestion", args: { questions } });
const COLOUR = { question: "Which colour?", options: ["Red", "Blue"] };

test("asks single-choice, multiple-choice and free-text questions in order, in Don't Ask too", async () => {
  const { pi } = setUp();
  const result = await pi({
    args: ["--permission-mode", "dontAsk"],
    script: [
      ask(COLOUR, { question: "Sizes?", options: ["S", "M", "L"], multiple: true }, { question: "Name?" }, COLOUR),
    ],
    onDialog: answering("Blue", "[ ] S", "[ ] M", "[ ] L", "[x] M", "Done", "Shop", "Other", "Green"),
  });
  const answers = result.toolResults[0]?.text.match(/^Answer: .*/gm);
  expect(answers).toEqual(["Answer: Blue", "Answer: S; L", "Answer: Shop", "Answer: Green"]);
});

test("cancelling, or an answer that was not offered, ends the questions", async () => {
  const { pi } = setUp();
  const replies = ["Red", undefined, "Purple"];
  const result = await pi({ script: [ask(COLOUR, COLOUR, COLOUR), ask(COLOUR)], onDialog: () => replies.shift() });
  expect(result.toolResults.map(({ text }) => text)).toEqual([
    expect.stringMatching(/Answer: Red[^]*cancelled/),
    expect.stringContaining("cancelled"),
  ]);
  expect(result.dialogs).toHaveLength(3);
});

test("a question cannot use the terminal's control codes", async () => {
  const { pi } = setUp();
  const { dialogs } = await pi({ script: [ask({ question: "Go\u001b[8m on?\n\n", options: ["Yes\u202e"] })] });
  expect(dialogs[0]).toMatchObject({ title: "The agent asks: Go\\u{1b}[8m on?" });
  expect(dialogs[0]?.options?.[0]).toBe("Yes\\u{202e}");
});

test("the entries that Piexis adds to a session hold no secret", async () => {
  const { pi, entries } = setUp();
  const token = `ghp_${"a1B2".repeat(9)}`;
  await pi({
    prompt: [`/init Use ${token}`, "/permissions approve"],
    script: [ask({ question: `Is ${token} yours?` }), bash("test -e missing && redis-cli -a hunter2pass flushall")],
    onDialog: answering(`No, mine is ${token}`, "Allow once"),
    models: { reviewer: REFUSAL },
    ...AUTO,
  });
  const ours = entries().filter(({ customType }) => customType?.startsWith("piexis-"));
  expect(JSON.stringify(ours)).toMatch(/"typed":"\/init Use[^]*No, mine is[^]*redis-cli -a/);
  expect(JSON.stringify(ours)).not.toMatch(/a1B2|hunter2/);
});

test("says so when there is nobody to answer", async () => {
  const { pi } = setUp();
  const { toolResults } = await pi({ mode: "json", script: [ask(COLOUR)] });
  expect(toolResults[0]?.text).toContain("Nobody can answer");
});

describe("in the terminal", () => {
  needTmux();

  test("the end of a message that the user was typing does not answer a question", async () => {
    const pi = await openPi(setUp(), { script: [ask(COLOUR), "Over"], args: ["go"] });
    await pi.waitFor("→ Red");
    await pi.press("o", "Enter", "Down", "Enter");
    await pi.waitFor("Over");
    expect(pi.sent()).toContain("Answer: Blue");
  });
});
