import type { Choice, Question } from "@piexis/core";
import { diffOf } from "./diff.ts";
import { headingOf, sectionsOf } from "./sections.ts";
import { NARROW, NO, type Option, type Place, type Sheet, YES } from "./sheet.ts";

export const optionOf = (choice: Choice): Option<Choice> => ({
  label: choice.label,
  value: choice,
  asks: choice.kind === "deny-and-instruct" ? "What should the agent do instead?" : undefined,
});

/** What gives a choice its place. */
export const roleOf = (choice: Choice) => (choice.kind === "allow-session" ? choice.offer.reach : choice.kind);

/** Each kind of choice has one place, whichever others there are, so that a habit never picks a wider one. */
export function sheetFor(question: Question): Sheet<Choice> {
  const { choices, dangerous, decision } = question;
  const place = (role: ReturnType<typeof roleOf>, ifEmpty = ""): Place<Choice> => {
    const choice = choices.find((one) => roleOf(one) === role);
    return choice ? optionOf(choice) : ifEmpty;
  };
  const lasting = [
    place("always-deny", "(no rule to deny it for good)"),
    place("exact", "(no narrower grant)"),
    place("folder", "(no grant for the folder)"),
    place("always-allow", "(no rule to allow it for good)"),
    place("project", "(no grant for project work fits this call)"),
    place("bash", "(no grant for all of Bash)"),
  ];
  const narrower = choices.find(({ kind }) => kind === "allow-narrower");
  // A search that opens credentials looks calm, but Enter alone must not show them.
  const isRisky = dangerous || decision.effects.some(({ facts }) => facts.credentials?.length);
  const content = { ...question, diff: diffOf(question) };
  return {
    title: headingOf(question),
    isDangerous: dangerous,
    sections: (width) => sectionsOf(content, width),
    places: [
      place("allow-once"),
      narrower ? optionOf(narrower) : place("likely", "(no narrow grant fits this call)"),
      place("deny-once"),
    ],
    more: [place("deny-and-instruct"), ...(lasting.every((one) => typeof one === "string") ? [] : lasting)],
    start: narrower ? NARROW : isRisky ? NO : YES,
    escape: "deny",
  };
}
