import type { Spec } from "../../specs/spec.ts";
import { codingAgents } from "./coding-agents.ts";
import { piexis } from "./piexis.ts";

export const specs: readonly Spec[] = [piexis, ...codingAgents];
