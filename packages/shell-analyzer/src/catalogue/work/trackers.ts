import type { Behaviour, Spec } from "../../specs/spec.ts";
import { changes, each, REPORTS, reveals } from "../shared.ts";

/** Reads from the tracker that the user has logged in to. */
const asks = (options: string): Behaviour => ({
  options,
  // One may name another server or settings file, to which the login would go.
  otherOptions: "unknown",
  operands: "text",
  does: "query-forge",
  note: "queries the issue tracker",
});
const CHANGES: Behaviour = { ...changes("changes something in the issue tracker"), otherOptions: "checked" };
const LOGIN: Behaviour = {
  ...reveals("handles the tracker's login"),
  otherOptions: "checked",
  options: "--token|--key=secret",
};
const group = (queries: string, query: Behaviour): Behaviour => ({ ...CHANGES, subcommands: each(queries, query) });

const BEADS_FILTERS = `-s|--status= -t|--type= -p|--priority= -a|--assignee= -l|--label|--labels= --label-any= -n|--limit= --all
  --title= --parent= --id= --sort= -r|--reverse --long --short --pretty --tree --flat --ready -u|--unassigned --days= --refs
  --children --no-pager --title-contains= --desc-contains= --priority-min= --priority-max= --direction= --max-depth=
  --exclude-label= --exclude-type= --plain --explain --thread --current --include-comments --include-dependents --query=
  --notes-contains= --no-assignee --no-labels --no-parent --overdue --deferred --created-after= --created-before=
  --updated-after= --updated-before= --closed-after= --closed-before= --by-status --by-priority --by-type --by-assignee`;
const BEADS_LOOKS: Behaviour = { ...REPORTS, options: BEADS_FILTERS };
/** The issues are files of the project. */
const BEADS_EDITS: Behaviour = {
  options: `-s|--status= -t|--type= -p|--priority= -a|--assignee= -l|--label|--labels= --title= -d|--description= --notes=
    -r|--reason= --deps= --parent= --claim --add-label= --remove-label= -e|--estimate= --due= --defer= --silent --suggest-next`,
  does: "run",
  operands: "text",
};
const beadsGroup = (queries: string): Behaviour => ({ subcommands: each(queries, BEADS_LOOKS) });

const JIRA =
  asks(`-a|--assignee= -r|--reporter= -s|--status= -t|--type= -y|--priority= -l|--label= -C|--component= -P|--parent=
  -R|--resolution= -q|--jql= -w|--watching --history --created= --updated= --created-after= --created-before= --updated-after=
  --updated-before= --order-by= --reverse --paginate= --plain --no-headers --no-truncate --columns= --delimiter= --raw --csv
  --comments= --table --current --prev --next --state=`);
const ACLI = asks(`-j|--jql= --filter= -f|--fields= -l|--limit= --paginate --count --json --csv -k|--key= --id= --recent
  --project= --board= --sprint= --name= --state= --order=`);
const LINEAR = asks(`-s|--state|--status= --all-states -a|--assignee= -A|--all-assignees -U|--unassigned --sort= --team=
  --all-teams --project= --cycle= --label= -l|--limit= -j|--json --no-pager --no-comments --no-download --with-comments`);
const TEA =
  asks(`--state= -k|--keyword= -L|--labels= -m|--milestones= -A|--author= -a|--assignee= -p|--page= --limit|--lm=
  -f|--fields= -o|--output= -r|--repo= -R|--remote= -l|--login= --comments`);
const BACKLOG: Behaviour = {
  ...REPORTS,
  options: "--plain -s|--status= -a|--assignee= -p|--parent= --priority= --sort= --type= --limit=",
};

/** `tea issues` lists, and `tea issues 4` shows. */
const byNumber = (query: Behaviour, queries: string): Behaviour => ({
  ...(query.options === undefined ? {} : { options: query.options }),
  subcommands: each(queries, query),
  effects(call) {
    const other = call.operands.find(({ text }) => !/^(?:task-)?\d[\d.]*$/.test(text));
    if (other) call.does("remote", CHANGES.note);
    else call.does(query.does ?? "nothing", query.note);
  },
});

export const trackers: readonly Spec[] = [
  {
    names: "bd br beads",
    options: "--json -q|--quiet -v|--verbose --no-daemon --readonly --no-color",
    subcommands: {
      ...each(
        "ready list show blocked search stats status count stale info where prime version quickstart",
        BEADS_LOOKS,
      ),
      ...each("children graph history lint types statuses", BEADS_LOOKS),
      ...each("create update close", BEADS_EDITS),
      dep: beadsGroup("tree list cycles"),
      label: beadsGroup("list list-all"),
      epic: beadsGroup("status"),
      comments: {
        effects(call) {
          if (call.operands.length !== 1) call.unknown("changes an issue's comments");
        },
      },
    },
    examples: {
      "bd ready --json": [],
      "bd dep tree bd-1": [],
      "bd close bd-1": ["run"],
      "bd delete bd-1": ["unknown"],
      "bd comments add bd-1 done": ["unknown"],
      "bd sync": ["unknown"],
    },
  },
  {
    names: "backlog",
    subcommands: {
      "task|tasks": byNumber(BACKLOG, "list view"),
      ...each("doc draft decision milestone sequence", { subcommands: each("list view", BACKLOG) }),
      ...each("search overview", BACKLOG),
      board: byNumber(BACKLOG, "view"),
    },
    examples: { "backlog task list --plain": [], "backlog task 7 --plain": [], "backlog task archive 7": ["remote"] },
  },
  {
    names: "jira",
    options: "-p|--project=",
    subcommands: {
      "issue|issues": group("list|ls|search view|show", JIRA),
      ...each("epic|epics sprint|sprints board|boards project|projects release|releases", group("list|ls", JIRA)),
      ...each("me serverinfo version", JIRA),
    },
    examples: {
      "jira issue view SHOP-1 --plain": ["fetch:forge"],
      "jira issue list --config=other": ["fetch:forge", "unknown"],
      "jira issue move SHOP-1 Done": ["remote"],
    },
  },
  {
    names: "acli",
    subcommands: {
      jira: {
        subcommands: {
          workitem: {
            ...CHANGES,
            subcommands: { ...each("view search", ACLI), ...each("comment link attachment", group("list", ACLI)) },
          },
          ...each("project board sprint filter dashboard", group("list view search list-sprints list-workitems", ACLI)),
          auth: { ...LOGIN, subcommands: { status: ACLI } },
        },
      },
    },
    examples: {
      "acli jira workitem view SHOP-1": ["fetch:forge"],
      "acli jira workitem delete --key SHOP-1": ["remote"],
    },
  },
  {
    names: "linear linearis linear-cli",
    subcommands: {
      "issue|issues|i": {
        ...CHANGES,
        subcommands: {
          ...each("list mine query view read get search id title url describe", LINEAR),
          comment: group("list", LINEAR),
        },
      },
      ...each(
        "team|teams project|projects cycle|cycles label|labels milestone document|documents users comments",
        group("list view read members", LINEAR),
      ),
      auth: { ...LOGIN, subcommands: { whoami: LINEAR } },
    },
    examples: {
      "linear issue view ENG-1": ["fetch:forge"],
      "linear issue start ENG-1": ["remote"],
      "linear auth token": ["secret"],
    },
  },
  {
    names: "tea",
    subcommands: {
      ...each("issues|issue|i pulls|pull|pr labels|label milestones|ms releases|release", byNumber(TEA, "list|ls")),
      whoami: TEA,
      "logins|login": LOGIN,
    },
    examples: { "tea issues 4": ["fetch:forge"], "tea pr merge 4": ["remote"] },
  },
];
