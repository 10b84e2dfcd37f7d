import type { Spec } from "../../specs/spec.ts";
import { clouds } from "./clouds.ts";
import { clusters } from "./clusters.ts";
import { containers } from "./containers.ts";
import { databases } from "./databases.ts";
import { infrastructure } from "./infrastructure.ts";
import { logins } from "./logins.ts";
import { sqlite } from "./sqlite.ts";
import { vaults } from "./vaults.ts";

export const specs: readonly Spec[] = [
  ...containers,
  ...clusters,
  ...infrastructure,
  ...clouds,
  ...vaults,
  sqlite,
  ...databases,
  ...logins,
];
