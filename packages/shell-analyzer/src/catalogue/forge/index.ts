import type { Spec } from "../../specs/spec.ts";
import { gh } from "./gh.ts";
import { glab } from "./glab.ts";

export const specs: readonly Spec[] = [gh, glab];
