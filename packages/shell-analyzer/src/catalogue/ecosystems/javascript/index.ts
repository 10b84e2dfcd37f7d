import type { Spec } from "../../../specs/spec.ts";
import { builders } from "./builders.ts";
import { managers } from "./managers.ts";
import { monorepo } from "./monorepo.ts";
import { npm } from "./npm.ts";
import { runtimes } from "./runtimes.ts";
import { tools } from "./tools.ts";

export const javascript: readonly Spec[] = [...npm, ...managers, ...monorepo, ...runtimes, ...tools, ...builders];
