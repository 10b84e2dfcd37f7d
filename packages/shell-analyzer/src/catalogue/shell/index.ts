import type { Spec } from "../../specs/spec.ts";
import { builtins } from "./builtins.ts";
import { prompts } from "./prompts.ts";
import { repeaters } from "./repeaters.ts";
import { shells } from "./shells.ts";
import { wrappers } from "./wrappers.ts";

export const specs: readonly Spec[] = [...builtins, ...shells, ...wrappers, ...repeaters, ...prompts];
