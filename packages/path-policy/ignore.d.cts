import type ignore from "ignore";

export function load(): typeof ignore;
