import type { Spec } from "../../../specs/spec.ts";
import { interpreter } from "./interpreter.ts";
import { managers } from "./managers.ts";
import { pip } from "./pip.ts";
import { tools } from "./tools.ts";

export const python: readonly Spec[] = [...interpreter, ...pip, ...managers, ...tools];
