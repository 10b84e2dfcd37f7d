import { type Behaviour, type Call, defineCommand } from "../../specs/spec.ts";
import { administers, each, QUERY } from "../shared.ts";

const CHANGES_GATE = administers("changes what Piexis allows");

/** A command that only shows something, as long as it is given no words but these. */
const showsWith = (harmless: RegExp, note = CHANGES_GATE.note): Behaviour => ({
  operands: "text",
  effects(call) {
    if (call.words.some((word) => !word.literal || !harmless.test(word.text))) call.does("privilege", note);
  },
});

/** An option could take the name of a query as its value. */
function refuseLeadingOptions(call: Call): void {
  if (call.words.length > 1 && call.words[0]?.prefix.startsWith("-")) call.does("privilege", CHANGES_GATE.note);
}

export const piexis = defineCommand({
  names: "piexis",
  otherOptions: "checked",
  ...showsWith(/^-[hv]$/),
  before: refuseLeadingOptions,
  subcommands: {
    ...each("check log doctor help", QUERY),
    replay: { operands: "checked", does: "nothing" },
    rules: {
      ...showsWith(/^--json$/),
      before: refuseLeadingOptions,
      subcommands: each("list check", "nothing"),
    },
    undo: showsWith(/^--all$/, "restores files from an undo copy"),
  },
  examples: {
    "piexis check -- rm -rf /": [],
    "piexis -v": [],
    "piexis rules": [],
    "piexis rules list": [],
    "piexis undo": [],
    "piexis undo --all": [],
    "piexis undo 3f2a": ["privilege"],
    "piexis rules add '{}'": ["privilege"],
    "piexis rules --reason list add": ["privilege", "unknown"],
    "piexis approve 3f2a": ["privilege"],
    "piexis confirm ship.md": ["privilege"],
    "piexis doctor codex": [],
    "piexis hook claude": ["privilege"],
    "piexis uninstall codex": ["privilege"],
    "piexis frobnicate": ["privilege"],
  },
});
