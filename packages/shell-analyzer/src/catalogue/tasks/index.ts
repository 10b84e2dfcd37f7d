import type { Spec } from "../../specs/spec.ts";
import { hookRunners } from "./hook-runners.ts";
import { just } from "./just.ts";
import { make } from "./make/make.ts";
import { mise } from "./mise.ts";
import { runners } from "./runners.ts";
import { task } from "./taskfile.ts";

export const specs: readonly Spec[] = [make, just, task, mise, ...runners, ...hookRunners];
