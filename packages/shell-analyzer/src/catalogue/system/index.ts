import type { Spec } from "../../specs/spec.ts";
import { administration } from "./administration.ts";
import { desktop } from "./desktop.ts";
import { media } from "./media.ts";
import { packages } from "./packages.ts";
import { processes } from "./processes.ts";
import { queries } from "./queries.ts";
import { tracers } from "./tracers.ts";

export const specs: readonly Spec[] = [
  ...queries,
  ...processes,
  ...administration,
  ...desktop,
  ...tracers,
  ...packages,
  ...media,
];
