/** Finds the parts of the analysed text that are data and not commands: file contents, other input, and secrets. */
import { isCredentialName, lazy } from "@piexis/shared";
import type { Contents, Span } from "../model/effect.ts";
import type { Value } from "../model/word.ts";
import type { Frame, AnalysisRun, Step } from "./step.ts";
import type { Plumbing } from "./streams.ts";
import { forEachChild, type HereDoc, type HereString, type SyntaxNode } from "./syntax/tree.ts";

/** Each search costs the length of the text. */
const MAX_SECRETS = 256;
const ANYWHERE: Span = { start: 0, end: Infinity };

/** Where a part of the text that is being walked stands in the analysed text, which may hold it in quotes. */
function locate({ run, span, text, origin }: Frame, part: Span): Span | undefined {
  if (!span) return part;
  // Shell text stands in the command that runs it, or in that command's heredoc.
  const onwards = { start: span.start, end: Infinity };
  return origin === undefined ? run.unquoted().find(text, onwards, part).next().value : undefined;
}

/** Where an outer shell has expanded some of the text, the lines that it left alone can still be found. */
function locateLines(frame: Frame, { start, end }: Span): Span[] {
  const lines = frame.text.slice(start, end).split("\n");
  return lines.flatMap((line) => locate({ ...frame, text: `\n${line}\n` }, { start: 1, end: line.length + 1 }) ?? []);
}

/** The stretches from the first of these nodes to the last in which no command runs. */
function withoutCommands(nodes: readonly SyntaxNode[]): Span[] {
  const spans: Span[] = [];
  let start = nodes[0]?.pos ?? 0;
  const visit = (node: SyntaxNode): void => {
    if (!("script" in node)) return forEachChild(node, visit);
    spans.push({ start, end: node.pos });
    start = node.end;
  };
  nodes.forEach(visit);
  return [...spans, { start, end: nodes.at(-1)?.end ?? 0 }].filter((span) => span.start < span.end);
}

/** The spans of a heredoc's body, or of the word of a here-string. */
export function spansOfInput(frame: Frame, node: HereDoc | HereString): Span[] {
  const body = node.type === "HereDoc" ? node.body : node.target;
  const spans = body ? withoutCommands([body]) : [];
  // The line break before the delimiter stays, so that the delimiter keeps its own line.
  const last = spans.at(-1);
  if (last && frame.text[last.end - 1] === "\n") spans.splice(-1, 1, { start: last.start, end: last.end - 1 });
  return spans.flatMap((span) => (span.start < span.end ? (locate(frame, span) ?? locateLines(frame, span)) : []));
}

/** The spans of some arguments. Neighbours are joined, unless a redirection stands between them. */
function spansOfWords(frame: Frame, words: readonly SyntaxNode[]): Span[] {
  const groups: SyntaxNode[][] = [];
  for (const word of words) {
    const before = groups.at(-1)?.at(-1);
    if (before && /^[\s\\]*$/.test(frame.text.slice(before.end, word.pos))) groups.at(-1)?.push(word);
    else groups.push([word]);
  }
  return groups.flatMap(withoutCommands).flatMap((span) => locate(frame, span) ?? []);
}

/** Notes the heredocs below a node that may never be walked, as the body of a function. */
export function noteUnwalkedInput(frame: Frame, node: SyntaxNode): void {
  if (node.type === "HereDoc" || node.type === "HereString")
    frame.run.inlineInput.push({ spans: spansOfInput(frame, node), input: undefined });
  forEachChild(node, (part) => noteUnwalkedInput(frame, part));
}

const printsOnward = ({ command }: Step) =>
  command.traits.includes("prints-arguments") && command.output.kind !== "caller";

/** All file contents and other input that the text spells out. */
export function contentsOf(run: AnalysisRun, plumbing: () => Plumbing): Contents[] {
  if (run.inlineInput.length === 0 && !run.steps.some(printsOnward)) return [];
  // If the tree is in doubt, what looks like a file's text may be commands.
  const sound = !run.effects.some((effect) => effect.kind === "opaque" && effect.cause === "syntax");
  const found = new Map<number, Contents>();
  const starts = lazy(() => {
    const marks = new Uint8Array(run.text.length);
    for (const { command } of run.steps) marks[command.span.start] = 1;
    return marks;
  });
  const note = (spans: readonly Span[], { savedTo, used }: Pick<Contents, "savedTo"> & { used: boolean }) => {
    const saved = sound && !used && savedTo.length > 0 && !run.scripts.some(({ file }) => savedTo.includes(file));
    const isInterpreted = savedTo.some((file) => file !== undefined && run.interpreted.has(file));
    for (const span of spans) {
      // A function may use the same text in two ways. And text that was searched for may turn out to be a command.
      if (found.get(span.start)?.saved === false || starts().subarray(span.start, span.end).includes(1)) continue;
      found.set(span.start, { span, saved, savedTo, ...(isInterpreted && { isInterpreted }) });
    }
  };
  for (const { spans, input } of run.inlineInput) if (input) note(spans, plumbing().ofInput(input));
  for (const step of run.steps) {
    if (!printsOnward(step)) continue;
    const destination = plumbing().ofOutput(step);
    const args = step.node?.args.slice(step.command.via.length - step.node.wrappers) ?? [];
    if (destination.savedTo.length > 0) note(spansOfWords(step.frame, args), destination);
  }
  for (const span of run.inlineInput.flatMap(({ spans }) => spans))
    if (!found.has(span.start)) note([span], { savedTo: [], used: true });
  return disjoint([...found.values()].sort((a, b) => a.span.start - b.span.start));
}

/** A heredoc that a shell runs may hold others. It is cut into the stretches between them. */
function disjoint(sorted: readonly Contents[]): Contents[] {
  const result: Contents[] = [];
  const open: Contents[] = [];
  let done = 0;
  const advance = (to: number): void => {
    for (let inmost = open.at(-1); inmost && done < to; inmost = open.at(-1)) {
      const end = Math.min(inmost.span.end, to);
      if (done < end) result.push({ ...inmost, span: { start: done, end } });
      if (inmost.span.end <= to) open.pop();
      done = Math.max(done, end);
    }
    done = to;
  };
  for (const contents of sorted) {
    advance(contents.span.start);
    open.push(contents);
  }
  advance(Infinity);
  return result;
}

/** In text that could not be read to its end, all after the line that opens the first heredoc may be a file's. */
export function possibleContents(text: string): Contents[] {
  const start = text.includes("<<") ? text.indexOf("\n", text.indexOf("<<")) + 1 : 0;
  return start === 0 ? [] : [{ span: { start, end: text.length }, saved: false, savedTo: [] }];
}

/** Notes the known parts of a value as secret. `word` is the argument that holds it, unless it is assigned. */
export function noteSecret({ frame, run, node }: Step, value: Value, word?: Span): void {
  for (const { text, content } of value) {
    if (content || text === "" || run.secrets.length >= MAX_SECRETS) continue;
    // In quoted shell text, a word has only the span of the command that was given that text.
    const within = word && ((frame.span && node && locate(frame, { start: node.pos, end: node.end })) ?? word);
    const own = within && frame.origin === undefined ? [...run.unquoted().find(text, within)] : [];
    // A secret that is not spelt where it is used may have come in a variable.
    const afterEquals = { start: 1, end: text.length + 1 };
    const spans = own.length > 0 ? own : [...run.unquoted().find(`=${text}`, ANYWHERE, afterEquals)];
    for (const span of spans.length > 0 ? spans.slice(0, MAX_SECRETS) : [undefined]) {
      if (!run.secrets.some((known) => known.text === text && known.span?.start === span?.start))
        run.secrets.push({ text, span });
    }
  }
}

/** A switch such as `SKIP_AUTH=1` is no secret, and masking every `1` would spoil the rest. */
const SWITCH = /^(?:\d{1,2}|true|false|yes|no|on|off|none)$/i;

/** Notes a value as secret if its variable is named like a credential. */
export function noteIfCredential(step: Step, name: string, value: Value, word?: Span): void {
  if (isCredentialName(name))
    noteSecret(
      step,
      value.filter(({ text }) => !SWITCH.test(text)),
      word,
    );
}
