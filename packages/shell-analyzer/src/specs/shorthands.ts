import type { Action } from "../model/effect.ts";
import type { Call, Shorthand } from "./spec.ts";

export function actionOf(shorthand: Shorthand, { cwd, operands }: Call): Action | undefined {
  switch (shorthand) {
    case "nothing":
      return undefined;
    case "run":
      return { kind: "run", path: cwd };
    case "install-locked":
      return { kind: "install", scope: "locked", path: cwd, packages: [] };
    case "install-new":
    case "install-global": {
      const scope = shorthand === "install-new" ? "new" : "global";
      return { kind: "install", scope, path: cwd, packages: operands.map((word) => word.text) };
    }
    case "query-forge":
      return { kind: "fetch", host: undefined, source: "forge" };
    case "query-service":
      return { kind: "fetch", host: undefined, source: "service" };
    case "send":
      return { kind: "send", host: undefined };
    case "process":
      return { kind: "process", target: "other" };
    default:
      return { kind: shorthand };
  }
}
