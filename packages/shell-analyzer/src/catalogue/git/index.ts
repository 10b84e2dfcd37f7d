import type { Spec } from "../../specs/spec.ts";
import { companions } from "./companions.ts";
import { git } from "./git.ts";

export const specs: readonly Spec[] = [git, ...companions];
