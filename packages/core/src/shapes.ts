// Checks of what a host hands in. Zod would do, but takes longer to load than a hook takes to answer.
import { fieldsOf, isFields } from "@piexis/shared";
import leven from "leven";

/** What is wrong with the value of this name, in words that finish "It ...". */
export type Shape = (value: unknown, name: string) => string | undefined;

/** A shape for each field of `T`, so that the compiler asks for a new field's. */
export type ShapesOf<T> = { readonly [Field in keyof T]-?: Shape };

const lettersOf = (name: string) => name.split("").toSorted().join("");

/** Two letters apart is a slip in a long name, and often another word in a short one, unless they are swapped. */
const isSlipFor = (field: string) => (given: string) =>
  leven(given, field) <= (field.length > 7 || lettersOf(given) === lettersOf(field) ? 2 : 1);

export const shape =
  (words: string, test: (value: unknown) => boolean): Shape =>
  (value, name) =>
    test(value) ? undefined : `needs ${name ? `"${name}"` : "its argument"} as ${words}`;

export const anyText = shape("a string", (value) => typeof value === "string");
export const text = shape("a string", (value) => typeof value === "string" && value !== "");
export const flag = shape("true or false", (value) => typeof value === "boolean");
export const amount = shape("a number from 0 up", (value) => typeof value === "number" && value >= 0);
export const callback = shape("a function", (value) => typeof value === "function");
export const object = shape("an object", isFields);
const array = shape("an array", Array.isArray);

export const oneOf = (values: readonly unknown[]): Shape =>
  shape(`one of ${values.join(", ")}`, (value) => values.includes(value));

export const optional =
  (inner: Shape): Shape =>
  (value, name) =>
    value === undefined || value === null ? undefined : inner(value, name);

export const listOf =
  (item: Shape): Shape =>
  (value, name) =>
    array(value, name) ?? (value as unknown[]).map((one, at) => item(one, `${name}[${at}]`)).find(Boolean);

/** Other fields are the host's own, unless they look like a slip for one that is missing. */
export const fields =
  (shapes: Readonly<Record<string, Shape>>, { findsSlips = false } = {}): Shape =>
  (value, name) => {
    if (!isFields(value)) return object(value, name);
    const inside = (field: string) => (name ? `${name}.${field}` : field);
    const strangers = findsSlips ? Object.keys(value).filter((field) => !Object.hasOwn(shapes, field)) : [];
    for (const field in shapes) {
      const slip = field in value ? undefined : strangers.find(isSlipFor(field));
      const fault = slip
        ? `takes "${inside(field)}", not "${inside(slip)}"`
        : shapes[field]?.(value[field], inside(field));
      if (fault) return fault;
    }
    return undefined;
  };

export const settings = <T>(shapes: ShapesOf<T>): Shape => fields(shapes, { findsSlips: true });

/** For settings that restrict: one that is ignored would leave the host less safe than it believes. */
export const only =
  <T>(shapes: ShapesOf<T>): Shape =>
  (value, name) => {
    const stranger = Object.keys(fieldsOf(value)).find((field) => !Object.hasOwn(shapes, field));
    const unknown = stranger && `knows no "${name}.${stranger}", only ${Object.keys(shapes).join(", ")}`;
    return settings(shapes)(value, name) ?? unknown;
  };

/** Like `settings`, and a stranger whose name fits a pattern of `homes` is taken to mean the restriction listed there. */
export const settingsWith =
  <T>(homes: Readonly<Record<string, RegExp>>, shapes: ShapesOf<T>): Shape =>
  (value, name) => {
    for (const stranger of Object.keys(fieldsOf(value)).filter((field) => !Object.hasOwn(shapes, field))) {
      const [home] = Object.entries(homes).find(([, pattern]) => pattern.test(stranger)) ?? [];
      if (home) return `takes "${home}", not "${name ? `${name}.` : ""}${stranger}"`;
    }
    return settings(shapes)(value, name);
  };

/** A union whose members are told apart by the field `tag`. */
export const taggedBy =
  (tag: string, members: Readonly<Record<string, Shape>>): Shape =>
  (value, name) =>
    fields({ [tag]: oneOf(Object.keys(members)) })(value, name) ?? members[String(fieldsOf(value)[tag])]?.(value, name);

/** Throws unless `value` is what `taker` takes. */
export function demand(taker: string, expected: Shape, value: unknown): void {
  const fault = expected(value, "");
  if (fault) throw new TypeError(`${taker} ${fault}.`);
}
