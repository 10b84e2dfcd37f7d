/** The only door to the parser that gives the tree. */
export type * from "unbash";
export { forEachChild, parse } from "unbash";
