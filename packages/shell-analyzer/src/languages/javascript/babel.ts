// The build puts the parser itself in this file's place. See `tsdown.config.ts`.
export { parse, type ParserPlugin } from "@babel/parser";
