import { administers, each, QUERY } from "../shared.ts";
import { type Call, defineCommand } from "../../spec.ts";

const CHANGES_GATE = administers("changes what Piexis allows");

/** An option could take the name of a query as its value. */
function refuseLeadingOptions(call: Call): void {
  if (call.words[0]?.prefix.startsWith("-")) call.does("privilege", CHANGES_GATE.note);
}

export const piexis = defineCommand({
  names: "piexis",
  otherOptions: "checked",
  ...CHANGES_GATE,
  operands: "text",
  before: refuseLeadingOptions,
  subcommands: {
    ...each("check log doctor help", QUERY),
    replay: { operands: "checked", does: "nothing" },
    rules: {
      ...CHANGES_GATE,
      before: refuseLeadingOptions,
      operands: "text",
      subcommands: each("list check", "nothing"),
    },
    undo: {
      effects(call) {
        if (call.words.some((word) => word.text !== "--all"))
          call.does("privilege", "restores files from an undo copy");
      },
    },
  },
  examples: {
    "piexis check -- rm -rf /": [],
    "piexis rules list": [],
    "piexis undo": [],
    "piexis undo --all": [],
    "piexis undo 3f2a": ["privilege"],
    "piexis rules add '{}'": ["privilege"],
    "piexis rules --reason list add": ["privilege", "unknown"],
    "piexis approve 3f2a": ["privilege"],
    "piexis doctor codex": [],
    "piexis hook claude": ["privilege"],
    "piexis uninstall codex": ["privilege"],
    "piexis frobnicate": ["privilege"],
  },
});
