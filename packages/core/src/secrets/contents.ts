import type { Span } from "@piexis/shell-analyzer";
import type { CallAnalysis } from "../calls/analysis.ts";

export const NOT_SHOWN = "[not shown]";

/** Puts a mark in the place of each span. */
function replaceSpans(text: string, marks: readonly { span: Span; mark: string }[]): string {
  let result = "";
  let done = 0;
  for (const { span, mark } of marks.toSorted((one, other) => one.span.start - other.span.start)) {
    if (span.start >= done && span.end > span.start) result += text.slice(done, span.start) + mark;
    if (span.end > span.start) done = Math.max(done, span.end);
  }
  return result + text.slice(done);
}

/** The shell text without what it saves to files, and with `all` without any heredoc. */
export function withoutContents({ text = "", contents }: CallAnalysis, which: "all" | "saved"): string {
  const hidden = contents.filter(({ saved }) => saved || which === "all");
  return replaceSpans(
    text,
    hidden.map(({ span }) => ({ span, mark: NOT_SHOWN })),
  );
}
