import type { Spec } from "../../spec.ts";

export const specs: readonly Spec[] = [];
