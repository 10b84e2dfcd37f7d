/** A place in the text of a small program. It only moves forwards. */
export class Scanner {
  at = 0;
  /** Set once implementations could disagree on where something ends. */
  ambiguous = false;
  readonly text: string;
  readonly hasContinuedLine: boolean;

  constructor(text: string) {
    this.text = text;
    this.hasContinuedLine = text.includes("\\\n");
  }

  get done(): boolean {
    return this.at >= this.text.length;
  }

  peek(): string {
    return this.text.charAt(this.at);
  }

  next(): string {
    return this.text.charAt(this.at++);
  }

  /** Takes what a sticky pattern matches here. */
  take(pattern: RegExp): string | undefined {
    pattern.lastIndex = this.at;
    const match = pattern.exec(this.text)?.[0];
    this.at += match?.length ?? 0;
    return match;
  }

  /** Takes the text up to an unescaped `end`, and `end` itself. `undefined` if the line ends first. */
  until(end: string, brackets?: "posix" | "escaping"): string | undefined {
    const start = this.at;
    while (!this.done) {
      const character = this.next();
      if (character === end) return this.text.slice(start, this.at - 1);
      if (character === "\n") return undefined;
      if (character === "\\") this.at++;
      else if (character === "[" && brackets && !this.#bracket(end, brackets === "escaping")) return undefined;
    }
    return undefined;
  }

  #bracket(end: string, escapes: boolean): boolean {
    this.take(/\^?\]?/y);
    // Without escapes in brackets, `\]` would have closed them.
    let mayBeClosed = false;
    while (!this.done) {
      if (this.take(/\[:[a-z]+:\]/y)) continue;
      const character = this.next();
      if (character === "]") return true;
      if (character === "\n" || (character === "[" && /[.=:]/.test(this.peek()))) return false;
      if (mayBeClosed && (character === end || character === "[")) this.ambiguous = true;
      if (character === "\\" && escapes && this.next() === "]") mayBeClosed = true;
    }
    return false;
  }
}
