import type { Span } from "./effect.ts";

const unquote = (text: string): string => text.replace(/["'\\]/g, "");

/** The analysed text without its quotes and backslashes, in which a piece is found however it was quoted. */
export class UnquotedText {
  readonly #text: string;
  /** For each character that is left, where it stood, and for each that stood, how many are left before it. */
  readonly #offsets: number[] = [];
  readonly #counts: number[] = [];

  constructor(text: string) {
    this.#text = unquote(text);
    for (let at = 0; at <= text.length; at += 1) {
      this.#counts.push(this.#offsets.length);
      if (this.#text[this.#offsets.length] === text[at]) this.#offsets.push(at);
    }
  }

  /** Where `part` of a piece stands, for each place within a span that spells the whole piece. */
  *find(piece: string, within: Span, part: Span = { start: 0, end: piece.length }): Generator<Span, undefined> {
    const wanted = unquote(piece);
    const [from, to] = [unquote(piece.slice(0, part.start)).length, unquote(piece.slice(0, part.end)).length];
    const last = (this.#counts[within.end] ?? this.#text.length) - wanted.length;
    let at = this.#text.indexOf(wanted, this.#counts[within.start]);
    for (; from < to && at >= 0 && at <= last; at = this.#text.indexOf(wanted, at + 1))
      yield { start: this.#offsets[at + from] ?? 0, end: (this.#offsets[at + to - 1] ?? 0) + 1 };
  }
}
