import type { Spec } from "../../specs/spec.ts";
import { archives } from "./archives.ts";
import { copying } from "./copying.ts";
import { deleting } from "./deleting.ts";
import { fd } from "./fd.ts";
import { find } from "./find.ts";
import { listing } from "./listing.ts";
import { patch } from "./patch.ts";
import { permissions } from "./permissions.ts";
import { reading } from "./reading.ts";
import { tar } from "./tar.ts";
import { writing } from "./writing.ts";

export const specs: readonly Spec[] = [
  ...listing,
  ...reading,
  ...writing,
  ...copying,
  ...deleting,
  ...permissions,
  ...archives,
  tar,
  find,
  fd,
  patch,
];
