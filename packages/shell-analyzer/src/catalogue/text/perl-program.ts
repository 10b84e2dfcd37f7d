import { Scanner } from "./scanner.ts";

const KEYWORD = /(?:print|say|if|unless|while|next|last|exit|chomp|and|or|not|eq|ne)\b(?!')/y;
const OPERATOR = /=~|!~|[=!]=|\.\.\.?|&&|\|\||[;,(!]/y;
const VALUE = /\d+|(?:eof|close ARGV)(?![\w':])|\$(?:[.&]|\d+|[a-z_]\w*|ARGV)(?![\w':[{])|\)/y;
/** Every way in which a pattern or a string can hold code: a block, a subscript, a dereference or a package variable. */
const HOLDS_CODE = /\(\s*(?:\?\??|\*)\{|[$@]\s*(?:[{$#\\]|\w*::|\w+'|(?:\^?\w+|[^\w\s])\s*(?:[[{]|->))/;

/** Whether a Perl program is plainly nothing but substitutions, matches and prints. */
export function isPlainPerl(program: string): boolean {
  const scanner = new Scanner(program);
  let afterValue = false;
  for (scanner.take(/\s*/y); !scanner.done; scanner.take(/\s*/y)) {
    // After a value `<` compares. Anywhere else it opens a file or a glob.
    if (scanner.take(KEYWORD) ?? scanner.take(OPERATOR) ?? (afterValue ? scanner.take(/[<>]=?(?= ?\d)/y) : undefined)) {
      afterValue = false;
    } else if (!afterValue && (scanner.take(VALUE) ?? quoted(scanner))) afterValue = true;
    else if (!scanner.take(/\)/y)) return false;
  }
  return true;
}

function quoted(scanner: Scanner): boolean {
  const opening = scanner.take(/(?:s|y|tr|m)[/|#!,:~%{]|[/"]/y);
  if (!opening) return false;
  const delimiter = opening.slice(-1);
  if (!part(scanner, delimiter)) return false;
  if (/^[syt]/.test(opening) && ((delimiter === "{" && !scanner.take(/\s*\{/y)) || !part(scanner, delimiter)))
    return false;
  return delimiter === '"' || /^[gimsxradc]*$/.test(scanner.take(/\w*/y) ?? "");
}

function part(scanner: Scanner, delimiter: string): boolean {
  const end = delimiter === "{" ? "}" : delimiter;
  let text = "";
  for (let depth = 1; !scanner.done;) {
    const character = scanner.next();
    if (character === "\\") {
      const escaped = scanner.next();
      if (escaped === "c" || escaped === "N") return false;
      // Perl drops the backslash before a delimiter. Any other escape is inert.
      text += escaped === delimiter || escaped === end ? escaped : "\\";
      continue;
    }
    if (character === end && --depth === 0) return !HOLDS_CODE.test(text.replaceAll(/\$\{(\d+)\}/g, "$$$1"));
    if (character === "{" && delimiter === "{") depth++;
    text += character;
  }
  return false;
}
