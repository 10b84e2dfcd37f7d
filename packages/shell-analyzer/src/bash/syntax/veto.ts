import { cannotLoad } from "../../model/lazy-module.ts";
import { type Accepts, loadSecondParser } from "./second-parser.ts";
import { forEachChild, type HereDoc, type ParsedScript, type SyntaxNode } from "./tree.ts";

/** The second parser runs out of memory on large input, so larger text goes to it in parts. */
const MAX_PART = 8 * 1024;

let loading: Promise<Accepts> | undefined;
/** A call is often analysed several times in a row: for each shell, once its scripts are read, and before it runs. */
let last: { readonly text: string; readonly answer: Promise<boolean> } | undefined;

/** Whether a second, independent parser (mvdan/sh) also takes the text for valid Bash. */
export function secondParserAccepts(text: string, script: ParsedScript): Promise<boolean> {
  if (last?.text !== text) last = { text, answer: acceptsAllParts(text, script) };
  return last.answer;
}

async function acceptsAllParts(text: string, script: ParsedScript): Promise<boolean> {
  loading ??= loadSecondParser().catch(cannotLoad("its second parser, sh-syntax"));
  const accepts = await loading;
  for (const part of text.length > MAX_PART ? parts(text, script) : [text]) {
    if (!(await accepts(part))) return false;
  }
  return true;
}

/** Cuts between statements. A cut in a wrong place leaves a quote or heredoc open, and that part is then refused. */
function parts(text: string, script: ParsedScript): string[] {
  const bodies = inertBodies(text, script).sort((a, b) => b.pos - a.pos);
  const result: string[] = [];
  let part = "";
  let at = 0;
  for (const end of [...script.commands.map((statement) => statement.pos), text.length]) {
    for (let body = bodies.at(-1); body && body.pos < end; body = bodies.at(-1)) {
      // This line is an error unless the second parser, too, is inside a heredoc here.
      part += `${text.slice(at, body.pos)})(\n`;
      at = body.end;
      bodies.pop();
    }
    part += text.slice(at, end);
    at = Math.max(at, end);
    if (part.length < MAX_PART && end < text.length) continue;
    result.push(part);
    part = "";
  }
  return result;
}

/** Heredoc bodies in which nothing expands and no line could be the end. */
function inertBodies(text: string, script: ParsedScript): HereDoc["body"][] {
  const bodies: HereDoc["body"][] = [];
  const visit = (node: SyntaxNode): void => {
    if (node.type !== "HereDoc") return forEachChild(node, visit);
    const { body, delimiter } = node;
    if (!delimiter || text.slice(body.pos, body.end) !== body.text) return;
    const inert = delimiter.quoted || !/[$`\\]/.test(body.text);
    if (inert && !body.text.split("\n").some((line) => line.trimStart().startsWith(delimiter.value))) bodies.push(body);
  };
  visit(script);
  return bodies;
}
