import type * as Diff from "diff/lib/patch/parse.js";
import type * as Toml from "smol-toml";
import type * as Yaml from "yaml";

export function diff(): typeof Diff;
export function toml(): typeof Toml;
export function yaml(): typeof Yaml;
