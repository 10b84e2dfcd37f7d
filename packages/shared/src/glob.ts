import { load } from "../picomatch.cjs";
import { memoise } from "./memo.ts";

export interface GlobOptions {
  readonly ignoreCase?: boolean;
  /** `false` if a wildcard does not match a leading dot. */
  readonly hidden?: boolean;
  /** `false` if `{a,b}` means itself. */
  readonly braces?: boolean;
  /** `false` if `[id]` is only a set of characters, as in a shell, and never also a folder of that name. */
  readonly literalBrackets?: false;
}

const MAX_COMPILED = 500;
const compiled = memoise((): { expression?: RegExp } => ({}), MAX_COMPILED);

/** Only `*`, `**`, `?`, `[]` and `{}` are special, and `\` escapes: a folder such as `(auth)` means itself. */
export function globTest(glob: string, options: GlobOptions = {}): (path: string) => boolean {
  if (glob === "") return () => false;
  const expression = (compiled(JSON.stringify([glob, options])).expression ??= compile(glob, options));
  return (path) => (path === glob && options.literalBrackets !== false) || expression.test(path);
}

function compile(glob: string, { ignoreCase, hidden = true, braces = true, literalBrackets }: GlobOptions): RegExp {
  const plain = glob.replace(/\\.|[()|+"]/gs, (found) => (found.length > 1 ? found : `\\${found}`));
  return load().makeRe(plain, {
    dot: hidden,
    nobrace: !braces,
    literalBrackets,
    nonegate: true,
    noextglob: true,
    posix: true,
    fastpaths: false,
    // Without `s`, a line break in a name would slip past `**`.
    flags: ignoreCase ? "is" : "s",
  });
}
