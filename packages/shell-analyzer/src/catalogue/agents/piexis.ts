import { defineCommand } from "../../spec.ts";
import { administers, each, QUERY } from "../services/tables.ts";

const CHANGES_GATE = administers("changes what Piexis allows");

export const piexis = defineCommand({
  names: "piexis",
  otherOptions: "checked",
  ...CHANGES_GATE,
  operands: "text",
  subcommands: {
    ...each("check log doctor help", QUERY),
    replay: { operands: "checked", does: "nothing" },
    rules: { ...CHANGES_GATE, operands: "text", subcommands: each("list check", "nothing") },
    undo: {
      effects(call) {
        if (call.words.some((word) => word.text !== "--json")) call.does("privilege", "restores files from a snapshot");
      },
    },
  },
  examples: {
    "piexis check -- rm -rf /": [],
    "piexis rules list": [],
    "piexis undo": [],
    "piexis undo 3f2a": ["privilege"],
    "piexis rules add '{}'": ["privilege"],
    "piexis approve 3f2a": ["privilege"],
    "piexis frobnicate": ["privilege"],
  },
});
