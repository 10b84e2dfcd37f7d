import type { Sections } from "./sections.ts";

export interface Option<T> {
  /** One line. It is made printable when it is shown. */
  readonly label: string;
  readonly value: T;
  /** Asks for a line of text with these words, once the option is picked. */
  readonly asks?: string;
  /** It makes the sheet's text the user's own word, so the terminal takes it only once every page has been shown. */
  readonly adoptsText?: boolean;
}

/** A place that is empty this time has only the words that are shown greyed. It keeps the others where they are. */
export type Place<T> = Option<T> | string;

export interface Picked<T> {
  readonly value: T;
  /** What was typed, if the option `asks`. */
  readonly text?: string;
}

/** Anything that Piexis asks. In every sheet, the first place is the plain yes and the third is the no. */
export interface Sheet<T = unknown> {
  readonly title: string;
  readonly isDangerous?: boolean;
  readonly sections: (width: number) => Partial<Sections>;
  readonly places: readonly Place<T>[];
  /** They follow the places, behind a "More" that gives way to the first of them. */
  readonly more?: readonly Place<T>[];
  /** Where the cursor starts. Default `YES`. */
  readonly start?: number;
  /** What Escape does, in a word. */
  readonly escape: string;
}

export const [YES, NARROW, NO] = [0, 1, 2];

export const MORE: Option<undefined> = { label: "More choices…", value: undefined };

export const isOption = <T>(place: Place<T> | undefined): place is Option<T> => typeof place === "object";

export const placesOf = <T>({ places, more }: Sheet<T>, isExpanded: boolean): readonly Place<T | undefined>[] =>
  more === undefined ? places : [...places, ...(isExpanded ? more : [MORE])];
