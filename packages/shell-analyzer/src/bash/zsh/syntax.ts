import { forEachChild, type ParameterExpansionPart, type SyntaxNode, type WordPart } from "../syntax/tree.ts";

/** Zsh calls functions of these names by itself. */
const HOOK = /^(?:chpwd|precmd|preexec|periodic|zsh\w+|command_not_found_handler|TRAP\w+)$/;
/** After `$name`: a subscript, a modifier such as `:h`, or more of the name. */
const CONTINUES_NAME = /^(?:\[|:[aAcefFghlpPqQrsStuwWx&]|[^\P{L}\0-\x7f])/u;
/** `$#x` and `$10`. */
const LONGER_NAME = /^\$(?:#[\w{(@*$?!#-]|\d\d)/;
const PLAIN_PARAMETER = /^\$\{#?(?:\w+|[@*#?$!-])(?:[[}:=?+#%/-])/;

const unbroken = (text: string): string => text.replaceAll("\\\n", "");

/** The first form in a tree that is valid Bash, and to zsh is other syntax. `text` is what the tree was parsed from. */
export function zshSyntaxIn(script: SyntaxNode, text: string): string | undefined {
  let found: string | undefined;
  const visit = (node: SyntaxNode, source: string, quoted: boolean): void => {
    if (found === undefined && differs(node, source, quoted)) found = source.slice(node.pos, node.end);
    const isScript = node.type === "Script";
    const inQuotes = !isScript && (quoted || node.type === "DoubleQuoted" || node.type === "HereDocBody");
    forEachChild(node, (part) => visit(part, (isScript ? node.source : undefined) ?? source, inQuotes));
  };
  visit(script, text, false);
  return found;
}

function differs(node: SyntaxNode, source: string, quoted: boolean): boolean {
  const from = (start: number) => unbroken(source.slice(start, start + 64));
  switch (node.type) {
    case "Redirect":
    case "HereDoc":
    case "HereString": {
      // Only one digit names a descriptor. `>!` overwrites the next word, and `<1-9>` is a glob.
      const target = node.type === "Redirect" ? node.target : undefined;
      return (
        /^\d\d/.test(from(node.pos)) ||
        (target !== undefined && (from(target.pos).startsWith("!") || /^<\d*-\d*>/.test(from(target.pos - 1))))
      );
    }
    // A glob's qualifier can run a command.
    case "ExtendedGlob":
    case "LocaleString":
      return true;
    case "AnsiCQuoted":
      return !/^(?:[^\\]|\\[\\'"abefnrtv]|\\x[1-9a-fA-F][\da-fA-F]|\\033)*$/.test(node.text);
    case "SimpleExpansion":
      return LONGER_NAME.test(from(node.pos)) || CONTINUES_NAME.test(from(node.end));
    case "ParameterExpansion":
      return parameterDiffers(node, quoted);
    case "Literal":
      return hasFlaggedName(node.text + from(node.end).charAt(0));
    case "Word":
      return (!node.parts && hasFlaggedName(node.text)) || (!quoted && endsGroup(bareText(node)));
    case "Assignment":
      return node.value.type === "Word" && /(?:^|:)=/.test(bareText(node.value));
    case "Function":
      return HOOK.test(node.name.value);
    default:
      return false;
  }
}

/** `$~x`, `$=x`, `$^x` and `$+x`. */
const hasFlaggedName = (text: string): boolean =>
  /\$[~=^+][~=^+#]*[\w{(@*$]/.test(unbroken(text).replace(/\\./gs, "_"));

/** A word with `_` for all that is quoted or expanded. */
function bareText({ text, parts }: { text: string; parts?: readonly WordPart[] | undefined }): string {
  const bare = parts?.map((part) => (/^(?:Literal|Glob|BraceExpansion)$/.test(part.type) ? part.text : "_")).join("");
  return unbroken(bare ?? text).replace(/\\./gs, "_");
}

/** A `}` ends a group wherever it stands, so that `{ a } always { b; }` runs `b`. */
const endsGroup = (word: string): boolean => word.endsWith("}") && word.split("}").length > word.split("{").length;

function parameterDiffers({ text, operation }: ParameterExpansionPart, quoted: boolean): boolean {
  if (!PLAIN_PARAMETER.test(text)) return true;
  switch (operation?.type) {
    case undefined:
      return false;
    case "Default":
      return !quoted && /^=|[(<*?[{]/.test(bareText(operation.operand));
    case "Remove":
      return /[(<|]/.test(bareText(operation.operand));
    case "Replace":
      return /[(<|]/.test(bareText(operation.pattern));
    // Anything but a number after the colon is a modifier or another operator.
    case "Slice":
      return ![operation.offset, operation.length].every((word) => !word || /^[\d $(-]/.test(word.text));
    default:
      return true;
  }
}
