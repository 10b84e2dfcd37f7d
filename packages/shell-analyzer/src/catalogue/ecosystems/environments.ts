import type { Spec } from "../../specs/spec.ts";
import { each } from "../shared.ts";
import { INSTALLS_LOCKED, INSTALLS_NEW } from "./behaviours.ts";

/** Programs that run a command among the tools that a project declares. */
export const environments: readonly Spec[] = [
  {
    names: "nix-shell",
    options: "--run|--command=shell --pure -p|--packages -A|--attr=",
    effects(call) {
      if (call.has("--packages")) return call.does("install-new");
      if (!call.has("--run")) call.unknown("starts a shell");
      call.does("run");
      for (const file of call.operands) call.use(file, "code");
      if (call.operands.some(({ text }) => text.includes(":")))
        call.unknown("evaluates an expression from the network");
    },
    examples: {
      "nix-shell --run 'rm a'": ["run", "delete a"],
      "nix-shell -p jq --run 'cat a'": ["install:new jq", "read a"],
      "nix-shell": ["run", "unknown"],
    },
  },
  {
    names: "devbox",
    subcommands: { install: INSTALLS_LOCKED, ...each("add update", INSTALLS_NEW), "list|ls": "nothing" },
    examples: { "devbox install": ["install:locked"], "devbox add jq": ["install:new jq"] },
  },
];
